// The graph search page's input, and what follows from it.

import { computed } from "@preact/signals";
import SMALL from "../../../../../fixtures/graph/example.txt";
import ROMANIA from "../../../../../fixtures/graph/romania.txt";
import { Engine } from "../core/engine";
import { fingerprint, Input } from "../core/input";
import { ifAsked, Job, whenCurrent } from "../core/jobs";
import { revealBoard } from "../parts/fields";
import { THE_END } from "../parts/timeline";

export const EXAMPLES = { "Small graph": SMALL, Romania: ROMANIA };

export type Point = [number, number];

export interface Figure {
  at: Point;
  width: number;
  name: string;
  note: string;
  badge: string;
  is_goal: boolean;
  is_on_path: boolean;
}

export interface Arrow {
  ends: [number, number] | null;
  curve: [Point, Point, Point];
  head: Point[] | null;
  label: string;
  label_at: Point;
  is_on_path: boolean;
}

export interface Picture {
  figures: Figure[];
  arrows: Arrow[];
  frame: [number, number, number, number];
}

/** A node is its place among the figures. The path ends in the step's own node. */
export interface Step {
  text: string;
  fate: string;
  path: number[];
  frontier: number[];
}

export interface Solved {
  names: string[];
  picture: Picture;
  tree: Picture | null;
  steps: Step[];
  table: string[][];
  isWhole: boolean;
  summary: string;
  rules: string;
  result: string;
  lesson: string | null;
  verdict: string | null;
}

/** These say how to read a text, and go with it. */
const AS_THE_TEXT_SAYS = { directed: "", start: "", goal: "" };

export const input = new Input({
  text: SMALL,
  ...AS_THE_TEXT_SAYS,
  algorithm: "astar",
  depth: "3",
  preset: "",
  search: "",
  goalTest: "",
  ties: "",
  repeats: "",
  reopen: "",
  mode: "step",
  at: THE_END,
  order: "",
  tool: "node",
  number: "1",
  nodes: "8",
  seed: "",
});
type State = typeof input.now;

const engine = new Engine("graph", "short");

const question = computed(() => {
  const { text, directed, start, goal, algorithm, depth, preset, search } = input.now;
  const { goalTest, ties, repeats, reopen } = input.now;
  const yesOrNo = (choice: string): boolean | null => (choice ? choice === "yes" : null);
  const named = Object.entries({ preset, search, goal_test: goalTest, ties, repeats });
  return {
    text,
    depth: algorithm === "depth-limited" ? depth : "",
    reader: {
      directed: yesOrNo(directed),
      start: start.trim() || null,
      goal: goal.trim() ? [goal] : [],
    },
    options: {
      algorithms: [algorithm],
      reopen: yesOrNo(reopen),
      ...Object.fromEntries(named.filter(([, choice]) => choice)),
    },
  };
});

export const solved = new Job<Solved>(engine, () => ({ solve: question.value }));

/** A change that may give another search. */
export function edit(changes: Partial<State>, gesture?: object): void {
  input.change({ at: THE_END, ...changes }, gesture);
}

export function load(text: string): void {
  revealBoard();
  edit({ text, ...AS_THE_TEXT_SAYS, order: "" });
}

export function generate(): void {
  whenCurrent([], async () => {
    const seed = input.now.seed.trim() || String(crypto.getRandomValues(new Uint32Array(1)));
    const exam = { nodes: Number(input.now.nodes) };
    load(await engine.ask<string>({ generate: { exam, seed } }));
  });
}

/** The library makes the change, and writes the whole graph out again. */
export function draw(change: object): void {
  whenCurrent([solved], async () => {
    const text = await engine.ask<string>({ edit: { question: question.value, edit: change } });
    edit({ text, ...AS_THE_TEXT_SAYS });
  });
}

export function append(name: string): void {
  input.change({ order: [input.now.order.trim(), name].filter(Boolean).join(", ") });
}

const checking = computed(() => ({ check: { question: question.value, order: input.now.order } }));

/** It is null if there is none. */
export const mistake = new Job<string | null>(engine, () => ifAsked(input, checking.value));

export function check(): void {
  input.change({ asked: fingerprint(checking.value) });
}
