// The Pac-Man page's input, and what follows from it.

import { computed } from "@preact/signals";
import classic from "../../../../pacman-engine/maps/classic.txt";
import { Engine } from "../core/engine";
import { fingerprint, Input } from "../core/input";
import { Job, LongJob } from "../core/jobs";
import type { Cell } from "../parts/cells";
import { within } from "../parts/timeline";

export interface Frame {
  pacman: Cell;
  ghost: Cell;
  pill: Cell | null;
  power: number;
  score: number;
  why: string | null;
}

export interface Rules {
  turns: number;
  power_turns: number;
  square_points: number;
  ghost_points: number;
  cut_corners: boolean;
}

/** A game so far. Its first frame is before any move. */
export interface Film {
  record: string;
  rows: string[];
  agent: string;
  ghost: string;
  rules: Rules;
  design: object | null;
  frames: Frame[];
  end: "caught" | "turns" | "stopped";
  bound: number | null;
}

interface Names {
  agents: string[];
  ghosts: string[];
  maps: [name: string, text: string][];
  rules: Rules;
}

export const input = new Input({
  map: classic,
  fit: false,
  agent: "behavior-tree",
  ghost: "chaser",
  seed: "0",
  told: false,
  shield: true,
  /** Those that a record had. */
  rules: {} as Partial<Rules>,
  mode: "watch",
  brush: "#",
  /** The user's own game. */
  moves: [] as string[],
  /** The fingerprint of the game that those were made in. Without it, that is the present one. */
  movesOn: "",
  /** A game that was opened, which is watched in place of the agent's. */
  record: "",
  at: 0,
  author: "",
  notes: "",
});
export type State = typeof input.now;

export interface Opened {
  film: Film;
  /** The fields as they were for that game. */
  settings: Partial<State>;
}

export const engine = new Engine("pacman", "short");

export const names = new Job<Names>(engine, () => "names");

export const board = new Job<{ rows: string[]; start: Frame; remarks: string[] }>(engine, () => {
  const { map, fit } = input.now;
  return { board: { map, fit } };
});

export const setup = computed(() => {
  const { map, fit, ghost, seed, told, shield, rules } = input.now;
  return { map, ghost, seed, options: { ...rules, fit, know_ghost: told, shield } };
});

/** All that the user's own game depends on. */
export const stage = computed(() => {
  const { map, fit, ghost, seed, rules } = input.now;
  return fingerprint([map, fit, ghost, seed, rules]);
});

/** They are back when the settings are. */
export const ownMoves = computed(() => {
  const { moves, movesOn } = input.now;
  return movesOn === "" || movesOn === stage.value ? moves : [];
});

export const opening = new LongJob<Opened>("pacman", input, "Checking the record", () => {
  const { mode, record } = input.now;
  return mode === "watch" && record && { open: record };
});

export const watching = new LongJob<Film, string>("pacman", input, "Playing the game", () => {
  const { mode, record, agent } = input.now;
  return mode === "watch" && !record && { watch: { setup: setup.value, agent } };
});

/** A game of known moves: the user's own, or the agent's so far. */
export const steered = new Job<Film>(engine, () => {
  const moves = input.now.mode === "play" ? ownMoves.value : watching.progress?.moves;
  return moves && { steer: { setup: setup.value, moves } };
});

export const film = computed(() => opening.value?.film ?? watching.value ?? steered.value);

export const turn = computed(() => within(input.now.at, (film.value?.frames.length ?? 1) - 1));

/** The agent's design as SVG, with the parts that chose this turn's move outlined. */
export const decision = new Job<string | null>(engine, () => {
  const { design, frames } = film.value ?? {};
  return design && { decision: { design, why: frames?.[turn.value]?.why ?? "" } };
});
