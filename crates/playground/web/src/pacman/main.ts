import { type Cell, CellPicker, painted } from "../cells.js";
import { find, offer, onClicks } from "../dom.js";
import { type Engine, Queue, Task } from "../engine.js";
import { clearFaults, showRemarks } from "../faults.js";
import { openFile, saveFile } from "../files.js";
import { Store } from "../store.js";
import { Timeline } from "../timeline.js";
import { onSteer } from "./keys.js";
import { drawMaze, type Film, type Frame, size } from "./maze.js";

interface Progress {
  done: number;
  of: number;
}

const RULES = "Each new square scores 1. After the pill, eating the ghost scores 100.";
const HELP: Record<string, string> = {
  watch: RULES,
  play: `${RULES} Move with the arrow keys or W A S D, go diagonally with Q E Z C, and wait with Space.`,
  edit: "Draw by dragging, or with the arrow keys and Space.",
};

const store = new Store({
  map: "",
  fit: false,
  agent: "behavior-tree",
  ghost: "chaser",
  seed: "0",
  told: false,
  shield: true,
  mode: "watch",
  brush: "#",
  /** The user's own game. */
  moves: [] as string[],
  /** A game that was opened, which is watched in place of the agent's. */
  record: "",
  at: 0,
  author: "",
  notes: "",
});

const queue = new Queue("pacman");
const task = new Task("pacman");
const maze = find<SVGSVGElement>("#maze");
const picker = new CellPicker(maze, 1, paint);
const timeline = new Timeline("Turn", 160, (at) => {
  store.set({ at });
  draw();
});
let film: Film | undefined;

function setup(): object {
  const { map, fit, ghost, seed, told, shield } = store.state;
  return { map, ghost, seed, options: { fit, know_ghost: told, shield } };
}

function draw(): void {
  if (!film) return;
  const { mode } = store.state;
  const last = film.frames.length - 1;
  const turn = timeline.show(store.state.at, last);
  const { score, power, why } = film.frames[turn] as Frame;
  drawMaze(maze, film, turn, picker.cursor);
  picker.enable(mode === "edit" ? size(film) : undefined);
  const ending =
    turn < last ? "" : { caught: " Caught.", turns: " Time is up.", stopped: "" }[film.end];
  const words = `Score ${score}${film.bound === null ? "" : ` of at most ${film.bound}`}.${power > 0 ? ` Power for ${power}.` : ""}${ending}`;
  Object.assign(find("#says"), {
    textContent: words,
    ariaLive: mode === "play" ? "polite" : "off",
  });
  find("#why").textContent = `${film.agent} against ${film.ghost}${why ? `: ${why}` : ""}`;
  const { design } = film;
  queue.add(async (engine) => {
    // Turns may pass faster than they are drawn.
    if (design !== film?.design || turn !== Math.min(store.state.at, last)) return;
    const picture =
      design && (await engine.ask<string | null>({ decision: { design, why: why ?? "" } }));
    Object.assign(find("#decision"), {
      hidden: !picture,
      src: `data:image/svg+xml,${encodeURIComponent(picture ?? "")}`,
    });
  });
}

function show(next: Film): void {
  film = next;
  clearFaults();
  showRemarks("map", next.remarks);
  draw();
}

async function steer(engine: Engine): Promise<void> {
  const { mode, moves } = store.state;
  const next = await engine.ask<Film>({
    steer: { setup: setup(), moves: mode === "play" ? moves : [] },
  });
  if (mode === store.state.mode) show(next);
}

function refresh(): void {
  const { mode, agent, record } = store.state;
  task.cancel();
  timeline.pause();
  find("#help").textContent = HELP[mode] ?? "";
  find("#pad").hidden = mode !== "play";
  find("#thinking").hidden = mode !== "watch";
  find("#brushes").hidden = mode !== "edit";
  timeline.element.hidden = mode === "edit";
  if (mode === "watch") {
    task.run("Playing the game", async (engine) => {
      const request = record ? { open: record } : { watch: { setup: setup(), agent } };
      show(
        await engine.ask<Film, Progress>(request, ({ done, of }) =>
          task.show(`Turn ${done}.`, done / of),
        ),
      );
    });
  } else {
    queue.add(steer);
  }
}

function restart(change: Partial<typeof store.state> = {}): void {
  store.set({ record: "", moves: [], at: 0, ...change });
  refresh();
}

/** The outer wall stays, and so do the two players until they are put elsewhere. */
function paint([x, y]: Cell): void {
  const { brush } = store.state;
  queue.add(async (engine) => {
    await steer(engine);
    if (!film) return;
    const [width, height] = size(film);
    if (x < 1 || y < 1 || x > width - 2 || y > height - 2 || "PG".includes(film.rows[y]?.[x] ?? ""))
      return;
    const rows = "PGo".includes(brush)
      ? film.rows.map((row) => row.replace(brush, " "))
      : film.rows;
    store.set({ map: painted(rows, [x, y], brush).join("\n"), record: "", moves: [], at: 0 });
    await steer(engine);
  });
}

function useBuiltIn(name: string): void {
  queue.add(async (engine) => restart({ map: await engine.ask<string>({ builtin: name }) }));
}

onSteer(
  () => store.state.mode === "play",
  (move) => {
    const { at } = store.state;
    if (film && film.end !== "stopped" && at >= film.frames.length - 1) return;
    timeline.pause();
    store.set({ moves: [...store.state.moves.slice(0, at), move], at: at + 1 });
    queue.add(steer);
  },
);

onClicks({
  again: () => restart(),
  save: () => film && saveFile("game.json", `${film.record}\n`),
  open: () =>
    openFile("record", (record) =>
      task.run("Checking the record", async (engine) => {
        await engine.ask<Film>({ open: record });
        store.set({ record, mode: "watch", at: 0 });
        refresh();
      }),
    ),
  "open-map": () => openFile("map", (map) => restart({ map })),
  report: () =>
    task.run("Making the report", async (engine) => {
      const { agent, author, notes } = store.state;
      const request = { report: { setup: setup(), agent, report: { author }, notes } };
      const [pdf, remarks] = await engine.ask<[Uint8Array<ArrayBuffer>, string[]], Progress>(
        request,
        ({ done, of }) => task.show(`Game ${done} of ${of}.`, done / of),
      );
      saveFile("report.pdf", pdf);
      showRemarks("report", remarks);
    }),
});

const builtIn = find<HTMLSelectElement>("#builtin");
builtIn.onchange = () => builtIn.value && useBuiltIn(builtIn.value);
// Space and the arrows then steer, and do not work the row of modes.
find("[name=mode][value=play]").addEventListener("click", (event) => {
  if (event.detail > 0) maze.focus();
});

await store.open((name) => {
  if (name === "mode") {
    store.set({ at: store.state.mode === "play" ? store.state.moves.length : 0 });
    refresh();
  } else if (["agent", "told", "shield"].includes(name)) {
    restart({ mode: "watch", moves: store.state.moves });
  } else if (!["brush", "author", "notes"].includes(name)) {
    restart();
  }
});
queue.add(async (engine) => {
  const names = await engine.ask<Record<"agents" | "ghosts" | "maps", string[]>>("names");
  offer("[name=agent]", names.agents, store.state.agent);
  offer("[name=ghost]", names.ghosts, store.state.ghost);
  offer("#builtin", names.maps, "");
});
if (store.state.map) refresh();
else useBuiltIn("classic");
