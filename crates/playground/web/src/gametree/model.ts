// The game tree page's input, and what follows from it.

import { computed } from "@preact/signals";
import { Engine } from "../core/engine";
import { fingerprint, Input } from "../core/input";
import { ifAsked, Job, whenCurrent } from "../core/jobs";
import { revealBoard } from "../parts/fields";
import { THE_END } from "../parts/timeline";

/** Nodes are listed in pre-order, and named by their place in that list. */
export interface Node {
  name: string;
  mover: string;
  value: string | null;
  probability: number | null;
  children: number[];
}

export interface Step {
  node: number;
  text: string;
  value?: string;
  alpha?: string | null;
  beta?: string | null;
  pruned?: number[];
}

export interface Trace {
  nodes: Node[];
  steps: Step[];
  prunes: boolean;
  line: number[];
  summary: string;
  remarks: string[];
}

interface Working {
  written: Record<number, string>;
  cuts: number[];
}

/** Plain alpha-beta goes by the rule that the text asks for. */
const CUTOFFS: Record<string, string> = { strict: "strict", minimax: "never" };
const NO_WORKING: Working = { written: {}, cuts: [] };

export const input = new Input({
  text: `['A',
  ['B', ['E', ('K', 4), ('L', 6)], ['F', ('M', 7), ('N', 9)]],
  ['C', ['G', ('O', 1), ('P', 2)], ['H', ('Q', 8), ('R', 5)]],
  ['D', ['I', ('S', 9), ('T', 3)], ['J', ('U', 5), ('V', 8)]]]`,
  search: "alpha-beta",
  levels: "",
  players: "",
  branching: "",
  depth: "",
  mode: "step",
  at: THE_END,
  ...NO_WORKING,
  /** The fingerprint of the shape that the working was written on. Without it, that is the present one. */
  workingOn: "",
  height: "3",
  children: "2",
  seed: "",
});
type State = typeof input.now;

const engine = new Engine("gametree", "short");

const question = computed(() => {
  const { text, search, levels, players, branching, depth } = input.now;
  // Under `root`, unlike under levels, a chance node uses up no turn.
  const isMinFirst = levels === "min,max";
  const turns = isMinFirst
    ? { root: players ? null : "min" }
    : { levels: levels ? levels.split(",") : null };
  return {
    text,
    settings: { reader: { ...turns, cutoff: CUTOFFS[search] }, players, branching, depth },
  };
});

export const trace = new Job<Trace>(engine, () => ({ trace: question.value }));

const shape = computed(() => fingerprint(trace.value?.nodes.map((node) => node.children)));

/** Whether the edge into a node has a box to tick. */
export function canCut({ prunes, nodes }: Trace, at: number): boolean {
  return prunes && at > 0 && nodes[at]?.probability === null;
}

/** It outlasts any change to the text that keeps the tree's shape, and is back when the shape is. */
export const working = computed((): Working => {
  const { written, cuts, workingOn } = input.now;
  return workingOn === "" || workingOn === shape.value ? { written, cuts } : NO_WORKING;
});

export function write(changes: Partial<Working>, gesture?: object): void {
  input.change({ ...working.value, ...changes, workingOn: shape.value }, gesture);
}

/** A change that may give another tree. */
export function edit(changes: Partial<State>, gesture?: object): void {
  const workingOn = input.now.workingOn || (trace.value ? shape.value : "");
  input.change({ workingOn, at: THE_END, ...changes }, gesture);
}

/** The settings that said how to read the old text go with it. */
export function load(text: string, players: string): void {
  revealBoard();
  input.change({
    text,
    players,
    ...NO_WORKING,
    workingOn: "",
    at: THE_END,
    branching: "",
    depth: "",
  });
}

export function generate(): void {
  whenCurrent([], async () => {
    const { height, children, players } = input.now;
    const seed = input.now.seed.trim() || String(crypto.getRandomValues(new Uint32Array(1)));
    const exam = { depth: Number(height), branching: Number(children) };
    const settings = { reader: {}, players, branching: "", depth: "" };
    load(await engine.ask<string>({ generate: { exam, settings, seed } }), players);
  });
}

/** Only the ticks that can be seen are marked. */
const marking = computed(() => {
  const tree = trace.value;
  const { written, cuts } = working.value;
  return (
    tree && {
      mark: { question: question.value, written, cuts: cuts.filter((at) => canCut(tree, at)) },
    }
  );
});

/** It is null if there is none. */
export const mistake = new Job<{ node: number; why: string } | null>(engine, () =>
  ifAsked(input, marking.value),
);

export function check(): void {
  whenCurrent([trace], () => input.change({ asked: fingerprint(marking.value) }));
}
