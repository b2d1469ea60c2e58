import type { Cell } from "../cells.js";
import { find, html, offer, onClicks } from "../dom.js";
import { type Engine, Queue, Task } from "../engine.js";
import { clearFaults, type Fault, showFault } from "../faults.js";
import { openFile, saveFile } from "../files.js";
import { Store } from "../store.js";
import { Timeline } from "../timeline.js";
import { Board } from "./board.js";
import {
  edited,
  emptyBoard,
  type Move,
  offset,
  type Puzzle,
  slide,
  type View,
  withCar,
} from "./puzzle.js";

interface Answer {
  status: "solved" | "unsolvable" | "limit";
  count: number | null;
  moves: Move[] | null;
}
interface Trial extends Answer {
  algorithm: string;
  stats: { expanded: number; generated: number; seconds: number };
}
interface Verdict {
  verdict: string;
  /** As far as they are legal. */
  moves: Move[];
  flaw: Fault | null;
}
interface Solved {
  answer: Answer;
  text: string;
  /** What a stopped search had proven. */
  shortfall: string | null;
}

const HELP: Record<string, string> = {
  play: "Get the starred car to the arrow. Drag a car, or reach it with Tab and use the arrow keys.",
  car: "Pick one end of the new car and then the other, by pointer or with the arrow keys and Space.",
  wall: "Pick a cell to put a wall there, or to take it away.",
  target: "Pick the car that must reach the exit.",
  erase: "Pick a car or a wall to take it away.",
};
const WAYS: Record<string, string> = { L: "left", R: "right", U: "up", D: "down" };
/** Of a random puzzle. Every size of board that the page offers has such puzzles. */
const FEWEST_MOVES = 10;
/** The fields that choose among the readings of a text. */
const NO_SETTINGS = { target: "", side: "", format: "" };

const store = new Store({
  text: "6\nv 2 2 0 0\nh 2 4 0 0\nv 3 3 1 0\nv 2 4 1 0\nh 2 1 2 1\nh 2 4 3 0\n",
  file: "",
  ...NO_SETTINGS,
  number: "1",
  /** Those after `at` have been undone, or are a solution that is yet to be played. */
  moves: [] as Move[],
  at: 0,
  tool: "play",
  algorithm: "auto",
  metric: "slides",
  megabytes: "1024",
  size: "6",
  solution: "",
});
type State = typeof store.state;

const queue = new Queue("rushhour");
const task = new Task("rushhour");
const board = new Board(move, pick);
const timeline = new Timeline("Move", 600, (at) => change({ at }));
let view: View | undefined;
let anchor: Cell | undefined;

function position(at = store.state.at): object {
  const { text, file, target, side, format, number, moves, algorithm, metric, megabytes } =
    store.state;
  return {
    text,
    reader: {
      file,
      target: target.trim() || null,
      size: Number(side) || null,
      format: format || null,
    },
    number: Number(number) || 1,
    moves: moves.slice(0, at),
    options: { algorithm, metric },
    megabytes: Number(megabytes),
  };
}

function say(words: string): void {
  find("#says").textContent = words;
}

function counted(count: number | null): string {
  return `${count} ${count === 1 ? store.state.metric.slice(0, -1) : store.state.metric}`;
}

async function draw(engine: Engine): Promise<void> {
  view = undefined;
  timeline.show(store.state.at, store.state.moves.length);
  view = await engine.ask<View>({ view: position() });
  clearFaults();
  board.draw(view, store.state.tool !== "play", anchor);
  find("#help").textContent = HELP[store.state.tool] ?? "";
  find("#picker").hidden = view.puzzles < 2;
  find<HTMLInputElement>("#picker input").max = String(view.puzzles);
  say(view.solved ? `Solved in ${counted(view.count)}.` : `${counted(view.count)} so far.`);
}

/** Any long work was about the position that is now gone. */
function change(changes: Partial<State>): void {
  task.cancel();
  store.set(changes);
  queue.add(draw);
}

/** Forgets all that was about the last puzzle. */
function fresh(): Partial<State> {
  timeline.pause();
  find("#answer").hidden = find("#trials").hidden = true;
  find("#verdict").textContent = "";
  return { moves: [], at: 0 };
}

function load(text: string, file = ""): void {
  change({ ...fresh(), ...NO_SETTINGS, text, file, number: "1" });
}

/** Moves of one car in a row are one slide. */
function move(label: string, cells: number): void {
  queue.add(async (engine) => {
    const car = view?.puzzle.cars.find((it) => it.label === label);
    if (!car || !view?.legal.some((it) => it.car === label && offset(it) === cells)) return;
    const moves = store.state.moves.slice(0, store.state.at);
    const last = moves.at(-1)?.car === label ? moves.pop() : undefined;
    const total = cells + (last ? offset(last) : 0);
    if (total !== 0) moves.push(slide(car, total));
    task.cancel();
    timeline.pause();
    store.set({ moves, at: moves.length });
    await draw(engine);
  });
}

function write(puzzle: (current: Puzzle) => Puzzle): (engine: Engine) => Promise<void> {
  return async (engine) => {
    const text = await engine.ask<string>({ write: puzzle(view?.puzzle ?? emptyBoard(6)) });
    task.cancel();
    store.set({ ...fresh(), ...NO_SETTINGS, text, file: "", number: "1" });
    await draw(engine);
  };
}

function pick(cell: Cell): void {
  const { tool } = store.state;
  const first = anchor;
  anchor = tool === "car" && !first ? cell : undefined;
  queue.add(draw);
  if (anchor || `${first}` === `${cell}`) return;
  const edit = write((puzzle) =>
    first ? withCar(puzzle, first, cell) : edited(puzzle, tool, cell),
  );
  // A text that cannot be read is left for the user to mend.
  queue.add(async (engine) => view && edit(engine));
}

function showProgress(words: string): void {
  task.show(words);
}

function describe({ answer: { count }, shortfall }: Solved): string {
  if (shortfall) return `Not settled, as ${shortfall}.`;
  if (count === null) return "There is no solution.";
  return `The shortest solution from here takes ${counted(count)}.`;
}

function solve(label: string, then: (solved: Solved) => void): void {
  timeline.pause();
  task.run(label, async (engine) => {
    const solved = await engine.ask<Solved, string>({ solve: position() }, showProgress);
    say(describe(solved));
    then(solved);
  });
}

function compare(): void {
  timeline.pause();
  task.run("Comparing", async (engine) => {
    const { trials } = await engine.ask<{ trials: Trial[] }>({ compare: position() });
    const rows = trials.map(({ algorithm, status, count, stats }, mode) => {
      const moves = { solved: count, unsolvable: "none", limit: "out of memory" }[status];
      const cells = [
        `${mode}: ${algorithm}`,
        moves,
        stats.expanded,
        stats.generated,
        Math.round(stats.seconds * 1000),
      ];
      return html(
        "tr",
        {},
        ...cells.map((cell) => html("td", {}, cell?.toLocaleString("en") ?? "")),
      );
    });
    find("#trials tbody").replaceChildren(...rows);
    find("#trials").hidden = false;
  });
}

function verify(): void {
  timeline.pause();
  find("#verdict").textContent = "";
  task.run("Looking for a shorter solution", async (engine) => {
    const request = { verify: { position: position(0), solution: store.state.solution } };
    const { verdict, moves, flaw } = await engine.ask<Verdict, string>(request, showProgress);
    store.set({ moves, at: 0 });
    queue.add(async (engine) => {
      await draw(engine);
      if (flaw) showFault(flaw);
      else find("#verdict").textContent = verdict;
    });
  });
}

onClicks({
  solve: () =>
    solve("Solving", ({ answer: { moves }, text }) => {
      const { at } = store.state;
      store.set({ moves: [...store.state.moves.slice(0, at), ...(moves ?? [])] });
      timeline.show(at, store.state.moves.length);
      Object.assign(find("#answer"), { hidden: !moves, textContent: text });
    }),
  hint: () =>
    solve("Thinking", (solved) => {
      const next = solved.answer.moves?.[0];
      if (!next) return;
      board.hint(next.car);
      say(`Move ${next.car} ${WAYS[next.direction]} by ${next.distance}. ${describe(solved)}`);
    }),
  undo: () => {
    timeline.pause();
    change({ at: Math.max(0, store.state.at - 1) });
  },
  compare,
  verify,
  open: () => openFile("text", load),
  save: () => saveFile(store.state.file || "puzzle.txt", store.state.text),
  empty: () => {
    store.set({ tool: "car" });
    queue.add(write(() => emptyBoard(Number(store.state.size))));
  },
  generate: () =>
    task.run("Making a puzzle", async (engine) => {
      const seed = String(crypto.getRandomValues(new Uint32Array(1)));
      const generator = { size: Number(store.state.size), min_moves: FEWEST_MOVES };
      load(await engine.ask<string>({ generate: { generator, seed } }));
    }),
});

await store.open((name) => {
  const { moves, at } = store.state;
  anchor = undefined;
  if (name === "text") change({ ...fresh(), number: "1" });
  else if (name === "number") change(fresh());
  // The moves stay, as a link may have been made before its text needed a setting.
  else if (name in NO_SETTINGS) change({ ...fresh(), moves, at });
  else if (name === "tool" || name === "metric") change({});
});
queue.add(async (engine) => {
  offer("[name=format]", await engine.ask<string[]>("formats"), store.state.format);
  await draw(engine);
});
