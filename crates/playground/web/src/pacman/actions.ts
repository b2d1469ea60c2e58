// What the Pac-Man page's controls do to its input.

import { Engine } from "../core/engine";
import { saveFile } from "../core/files";
import { errand, whenCurrent } from "../core/jobs";
import { remark, sentence } from "../core/notice";
import { type Cell, painted, sizeOf } from "../parts/cells";
import { revealBoard } from "../parts/fields";
import type { Stroke } from "../parts/surface";
import { THE_END } from "../parts/timeline";
import {
  board,
  input,
  type Opened,
  ownMoves,
  type State,
  setup,
  stage,
  steered,
  turn,
} from "./model";

const PIECES = ["P", "G", "o"];

const engine = new Engine("pacman", "long");

/** A change after which the games so far belong to something else. */
export function changeGame(changes: Partial<State>, gesture?: object): void {
  const isSame = Object.entries(changes).every(
    ([name, value]) => input.now[name as keyof State] === value,
  );
  if (isSame) return;
  const { mode, movesOn } = input.now;
  const hadGame = ownMoves.value.length > 0;
  const at = mode === "play" ? THE_END : 0;
  input.change({ record: "", movesOn: movesOn || stage.value, at, ...changes }, gesture);
  if (hadGame)
    remark("The game that you steered belongs to the old settings. Undo brings it back.");
}

export function loadMap(map: string): void {
  changeGame({ map });
  revealBoard();
}

/** The user's own game does not depend on the agent. */
export function changeAgent(changes: Partial<State>): void {
  input.change({ record: "", ...changes, at: input.now.mode === "play" ? input.now.at : 0 });
}

export function setMode(mode: string): void {
  if (mode !== input.now.mode) input.change({ mode, at: mode === "play" ? THE_END : 0 });
}

/** While an earlier turn is shown, a key only goes to the last, so that no turn is cut off or played unseen. */
export function steer(move: string): void {
  whenCurrent([steered], () => {
    const game = steered.value;
    if (input.now.mode !== "play" || !game) return;
    const canMove = game.end === "stopped" && turn.value === game.frames.length - 1;
    const moved = { moves: [...ownMoves.value, move], movesOn: stage.value };
    input.change({ ...(canMove ? moved : {}), at: THE_END });
  });
}

/** A piece can be dragged with any brush, and passes over walls. The outer wall stays. */
export function grab([x, y]: Cell): Stroke | undefined {
  const first = board.value?.rows;
  if (!first || board.isBusy) return undefined;
  const { brush } = input.now;
  const pressed = first[y]?.[x] ?? "";
  const isPiece = PIECES.includes(pressed) && !(pressed === "o" && brush === " ");
  const piece = isPiece ? pressed : PIECES.find((it) => it === brush);
  const [width, height] = sizeOf(first);
  const gesture = {};
  let rows = first;
  const enter = ([x, y]: Cell): void => {
    const base = piece ? first.map((row) => row.replace(piece, " ")) : rows;
    const symbol = base[y]?.[x] ?? "";
    const isInside = x > 0 && y > 0 && x < width - 1 && y < height - 1;
    const isFree = piece ? symbol === " " : !["P", "G"].includes(symbol);
    const next = painted(base, [x, y], piece ?? brush);
    if (!isInside || !isFree || `${next}` === `${rows}`) return;
    rows = next;
    changeGame({ map: `${rows.join("\n")}\n` }, gesture);
  };
  return { isPiece, enter };
}

/** A record that is refused changes nothing. One that opens brings its own map, players and rules. */
export function openRecord(record: string): void {
  errand(async (abort) => {
    const { settings } = await engine.ask<Opened>({ open: record }, { abort });
    abort.throwIfAborted();
    input.change({ ...settings, record, fit: false, moves: [], mode: "watch", at: 0 });
    revealBoard();
  }, "Reading the record");
}

const printer = new Engine("pacman", "long");

/** It is of the settings as they are now, whatever is changed while it is made. */
export function report(): void {
  const { agent, author, notes } = input.now;
  const request = { report: { setup: setup.value, agent, report: { author }, notes } };
  errand(async (abort, onProgress) => {
    const [pdf, remarks] = await printer.ask<[Uint8Array<ArrayBuffer>, string[]]>(request, {
      abort,
      onProgress,
    });
    abort.throwIfAborted();
    saveFile("report.pdf", pdf);
    if (remarks.length > 0) remark(remarks.map(sentence).join(" "));
  }, "Making the report");
}
