// The Rush Hour page's input, and what follows from it.

import { computed } from "@preact/signals";
import { Engine } from "../core/engine";
import { fingerprint, Input } from "../core/input";
import { ifAsked, Job, LongJob } from "../core/jobs";
import type { Fault } from "../core/notice";
import { within } from "../parts/timeline";
import type { Move, Puzzle, View } from "./puzzle";

export interface Solved {
  moves: Move[] | null;
  count: number | null;
  text: string;
  /** What a stopped search had proven. */
  shortfall: string | null;
}

export interface Trial {
  algorithm: string;
  status: "solved" | "unsolvable" | "limit";
  count: number | null;
  stats: { expanded: number; generated: number; seconds: number };
}

interface Replayed {
  verdict: string;
  /** As far as they are legal. */
  moves: Move[];
  flaw: Fault | null;
}

/** What chooses among the readings of a text, and belongs to that text alone. */
export const NO_SETTINGS = { file: "", target: "", side: "", format: "" };

export const input = new Input({
  text: "6\nv 2 2 0 0\nh 2 4 0 0\nv 3 3 1 0\nv 2 4 1 0\nh 2 1 2 1\nh 2 4 3 0\n",
  ...NO_SETTINGS,
  number: "1",
  moves: [] as Move[],
  /** The fingerprint of the puzzle that the moves were made on. Without it, that is the present one. */
  movesOn: "",
  at: 0,
  tool: "play",
  algorithm: "auto",
  metric: "slides",
  megabytes: "1024",
  size: "6",
  solution: "",
  /** Whether the solver is asked only for the next move. */
  isHint: false,
});

export const engine = new Engine("rushhour", "short");

export const formats = new Job<string[]>(engine, () => "formats");

export const source = computed(() => {
  const { text, file, target, side, format, number } = input.now;
  return {
    text,
    reader: { file, target: target.trim() || null, format: format || null },
    side,
    number,
  };
});

export const reading = new Job<{ count: number; puzzle?: Puzzle; fault?: Fault }>(engine, () => ({
  read: source.value,
}));

/** The puzzle before any move. */
export const puzzle = computed(() => reading.value?.puzzle);

/** The user's own. They outlast any change to the text that keeps the puzzle. */
export const moves = computed(() => {
  const { moves, movesOn } = input.now;
  return movesOn === "" || movesOn === fingerprint(puzzle.value) ? moves : [];
});

const search = computed(() => {
  const { algorithm, metric, megabytes } = input.now;
  return { options: { algorithm, metric }, megabytes: Number(megabytes) };
});

/** A request about the position after some moves. */
export function about(job: "solve" | "compare", moves: Move[]): object | undefined {
  return (
    puzzle.value && { [job]: { position: { puzzle: puzzle.value, moves }, search: search.value } }
  );
}

export const replaying = computed(() => {
  const { solution, metric } = input.now;
  return puzzle.value && { replay: { puzzle: puzzle.value, solution, metric } };
});

export const solving = new LongJob<Solved, Move>("rushhour", input, "Solving", () =>
  ifAsked(input, about("solve", moves.value)),
);
export const comparing = new LongJob<{ trials: Trial[] }>("rushhour", input, "Comparing", () =>
  ifAsked(input, about("compare", moves.value)),
);

/** A solution is replayed at once, and compared with the shortest afterwards. */
export const replayed = new Job<Replayed>(engine, () => ifAsked(input, replaying.value));
export const judging = new LongJob<string>(
  "rushhour",
  input,
  "Looking for a shorter solution",
  () => {
    const { solution } = input.now;
    return (
      replayed.value &&
      !replayed.value.flaw && { judge: { puzzle: puzzle.value, solution, search: search.value } }
    );
  },
);

/** The solver's moves, or its best so far. */
export const found = computed(() => solving.value?.moves ?? solving.progress?.moves ?? []);

/** The moves on the timeline. A board is edited as it starts, so then there are none. */
export const line = computed(() => {
  if (input.now.tool !== "play") return [];
  return (
    replayed.value?.moves ?? (input.now.isHint ? moves.value : [...moves.value, ...found.value])
  );
});

export const played = computed(() => line.value.slice(0, within(input.now.at, line.value.length)));

export const view = new Job<View>(engine, () => {
  return (
    puzzle.value && {
      view: { position: { puzzle: puzzle.value, moves: played.value }, metric: input.now.metric },
    }
  );
});

/** The optimum, to set beside a solution in which the user has a part. */
export const rating = new LongJob<Solved>(
  "rushhour",
  input,
  "Looking for the shortest solution",
  () => {
    return view.value?.solved && !replayed.value && moves.value.length > 0 && about("solve", []);
  },
);
