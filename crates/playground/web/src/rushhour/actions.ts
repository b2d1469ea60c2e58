// What the Rush Hour page's controls do to its input.

import { Engine } from "../core/engine";
import { fingerprint } from "../core/input";
import { errand, whenCurrent } from "../core/jobs";
import { announce, remark, sentence } from "../core/notice";
import { revealBoard } from "../parts/fields";
import { THE_END } from "../parts/timeline";
import {
  about,
  comparing,
  engine,
  input,
  judging,
  NO_SETTINGS,
  played,
  puzzle,
  reading,
  replayed,
  replaying,
  solving,
  source,
  view,
} from "./model";
import { emptyBoard, type Move, offset, type Puzzle, slide } from "./puzzle";

/** Of a random puzzle. Every size of board that the page offers has such puzzles. */
const FEWEST_MOVES = 10;
const NO_MOVES = { moves: [], movesOn: "", at: 0 };
const POSITION = [reading, replayed, view];

type State = typeof input.now;

const generator = new Engine("rushhour", "long");

/** The change that makes these the user's moves, and shows the position after them. */
function after(moves: Move[]): Partial<State> {
  return { moves, movesOn: fingerprint(puzzle.value), at: moves.length, tool: "play", asked: "" };
}

/** A change that may give another puzzle. */
export function reread(changes: Partial<State>, gesture?: object): void {
  const movesOn = input.now.movesOn || (puzzle.value ? fingerprint(puzzle.value) : "");
  input.change({ movesOn, ...changes }, gesture);
}

/** Another text in place of the old one does not inherit its file's name or its settings. */
export function type(text: string, gesture?: object): void {
  const old = input.now.text;
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === text[start]) start++;
  while (start + end < Math.min(old.length, text.length) && old.at(-1 - end) === text.at(-1 - end))
    end++;
  const removed = old.slice(start, old.length - end);
  const added = text.slice(start, text.length - end);
  const isPastedOver = removed !== "" && added.trim().includes("\n");
  const isReplaced =
    isPastedOver || removed.split("\n").length > 2 || 2 * removed.length > old.length;
  reread(isReplaced ? { text, ...NO_SETTINGS, number: "1" } : { text }, gesture);
}

export function load(text: string, file = "", tool = "play"): void {
  input.change({ text, ...NO_SETTINGS, file, number: "1", ...NO_MOVES, tool });
  revealBoard();
}

export function loadEmpty(): void {
  whenCurrent([], async () =>
    load(await engine.ask({ write: emptyBoard(Number(input.now.size)) }), "", "car"),
  );
}

export function generate(): void {
  const before = input.now;
  const seed = String(crypto.getRandomValues(new Uint32Array(1)));
  const request = {
    generate: { generator: { size: Number(before.size), min_moves: FEWEST_MOVES }, seed },
  };
  errand(async (abort) => {
    const text = await generator.ask<string>(request, { abort });
    abort.throwIfAborted();
    if (input.now === before) load(text);
    else announce("The random puzzle was not put in, as you have changed something meanwhile.");
  }, "Making a puzzle");
}

/** Moves of one car in a row are one slide. */
export function move(label: string, cells: number): void {
  whenCurrent(POSITION, () => {
    const car = view.value?.puzzle.cars.find((it) => it.label === label);
    if (!car || !view.value?.legal.some((it) => it.car === label && offset(it) === cells)) return;
    const moves = [...played.value];
    const last = moves.at(-1)?.car === label ? moves.pop() : undefined;
    const total = cells + (last ? offset(last) : 0);
    input.change(after(total === 0 ? moves : [...moves, slide(car, total)]));
  });
}

/** Changes one puzzle of the text, and says what else had to change with it. */
export function edit(change: (puzzle: Puzzle) => Puzzle): void {
  whenCurrent([reading], async () => {
    const before = source.value;
    const edited = puzzle.value && change(puzzle.value);
    if (edited === puzzle.value) return;
    type Edited = { text: string; isRewritten: boolean; remarks: string[] };
    const { text, isRewritten, remarks } = await engine.ask<Edited>({
      edit: { source: before, puzzle: edited },
    });
    if (JSON.stringify(before) !== JSON.stringify(source.value)) return;
    input.change({ text, ...NO_MOVES, ...(isRewritten ? NO_SETTINGS : {}) });
    if (remarks.length > 0)
      remark(
        `The text cannot hold this puzzle as it was written. ${remarks.map(sentence).join(" ")}`,
      );
  });
}

/** Asks about the position that is shown. */
export function ask(what: "solve" | "hint" | "compare"): void {
  whenCurrent(POSITION, () => {
    const moves = played.value;
    const [kind, job] =
      what === "compare" ? (["compare", comparing] as const) : (["solve", solving] as const);
    const gesture = {};
    input.change(
      { ...after(moves), asked: fingerprint(about(kind, moves)), isHint: what === "hint" },
      gesture,
    );
    input.change(job.again(), gesture);
  });
}

/** The solution is played as far as it is legal. */
export function check(): void {
  whenCurrent([reading], () => {
    input.change({
      asked: fingerprint(replaying.value),
      at: THE_END,
      tool: "play",
      ...judging.again(),
    });
  });
}
