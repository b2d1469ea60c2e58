import { find, onClicks } from "../dom.js";
import { Queue } from "../engine.js";
import { clearFaults, showRemarks } from "../faults.js";
import { openFile } from "../files.js";
import { Store } from "../store.js";
import { Timeline } from "../timeline.js";
import { drawQuestion, drawSearch, pointOut, type Trace, type Working } from "./drawing.js";

const SHAPES = "▲ is MAX, ▼ is MIN and ● is chance.";
/** Plain alpha-beta goes by the rule that the text asks for. */
const CUTOFFS: Record<string, string> = { strict: "strict", minimax: "never" };
const AT_THE_END = Number.MAX_SAFE_INTEGER;
const NO_WORKING: Working = { written: {}, cuts: [] };

const store = new Store({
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
  at: AT_THE_END,
  ...NO_WORKING,
  height: "3",
  children: "2",
  seed: "",
});

const queue = new Queue("gametree");
const timeline = new Timeline("Step", 700, (at) => {
  store.set({ at });
  draw();
});
let trace: Trace | undefined;

function optional(number: string): number | null {
  return number === "" ? null : Number(number);
}

function question(): object {
  const { text, search, levels, players, branching, depth } = store.state;
  // Under `root`, unlike under levels, a chance node uses up no turn.
  const turns =
    levels === "min,max" && !players
      ? { root: "min" }
      : { levels: levels && levels !== "min,max" ? levels.split(",") : null };
  const numbers = {
    players: optional(players),
    branching: optional(branching),
    depth: optional(depth),
  };
  return { text, reader: { ...turns, ...numbers, cutoff: CUTOFFS[search] } };
}

function draw(): void {
  if (!trace) return;
  const isPractice = store.state.mode === "practise";
  timeline.element.hidden = find("#summary").hidden = isPractice;
  find("#practice").hidden = !isPractice;
  find("#summary").textContent = trace.summary;
  if (isPractice) {
    drawQuestion(
      trace,
      () => store.state,
      (change) => store.set(change),
    );
    const cuts = trace.prunes
      ? " Tick the edge above each pruned subtree. A node returns its best value so far, even at a cut-off."
      : "";
    find("#help").textContent =
      `${SHAPES} Beside each node that is visited, write the value that it returns.${cuts}`;
    find("#says").textContent = "";
  } else {
    const at = timeline.show(store.state.at, trace.steps.length);
    drawSearch(trace, at);
    find("#help").textContent =
      `${SHAPES} A ✕ marks a cut-off, and at the end the heavy line is the best play.`;
    find("#says").textContent = trace.steps[at - 1]?.text ?? "Go forward to begin at the root.";
  }
}

function read(): void {
  queue.add(async (engine) => {
    trace = await engine.ask<Trace>({ trace: question() });
    clearFaults();
    showRemarks("text", trace.remarks);
    draw();
  });
}

/** The working and the place in the search were about the last tree. */
function load(change: Partial<typeof store.state>): void {
  timeline.pause();
  store.set({ ...NO_WORKING, at: AT_THE_END, ...change });
  read();
}

onClicks({
  open: () => openFile("text", (text) => load({ text })),
  clear: () => load({}),
  generate: () =>
    queue.add(async (engine) => {
      const { height, children, players } = store.state;
      const seed = store.state.seed || String(crypto.getRandomValues(new Uint32Array(1)));
      const exam = { depth: Number(height), branching: Number(children) };
      const reader = { players: optional(players) };
      load({
        text: await engine.ask<string>({ generate: { exam, reader, seed } }),
        branching: "",
        depth: "",
      });
    }),
  mark: () =>
    queue.add(async (engine) => {
      const { written, cuts } = store.state;
      const mistake = await engine.ask<{ node: number; why: string } | null>({
        mark: { question: question(), written, cuts },
      });
      pointOut(mistake?.node);
      find("#says").textContent = mistake ? `First mistake: ${mistake.why}` : "All correct.";
    }),
});

await store.open((name) => {
  timeline.pause();
  if (name === "mode") draw();
  else if (name === "text") load({});
  else if (!["height", "children", "seed"].includes(name)) read();
});
read();
