import { type Cell, CellPicker, painted } from "../cells.js";
import { find, onClicks } from "../dom.js";
import { Queue } from "../engine.js";
import { clearFaults } from "../faults.js";
import { Store } from "../store.js";
import { Timeline } from "../timeline.js";
import { describe, drawMap, type Search, size, type World } from "./map.js";

const AT_THE_END = Number.MAX_SAFE_INTEGER;

const store = new Store({
  map: `........................
........................
...............#........
......55555....#........
.....5555555...#........
.....5555555...#........
.....5555555...#........
.....5555555...#........
.....5555555...#........
.....5555555...#........
......55555....#........
..........######........
........................
........................
........................
........................`,
  start: [2, 7] as Cell,
  goal: [20, 6] as Cell,
  diagonals: true,
  left: "dijkstra",
  right: "astar",
  brush: "#",
  at: AT_THE_END,
});

const queue = new Queue("search");
const timeline = new Timeline("Step", 25, (at) => {
  store.set({ at });
  draw();
});
const sides = (["left", "right"] as const).map((name) => {
  const picture = find<SVGSVGElement>(`#${name}`);
  return { name, picture, picker: new CellPicker(picture, 1, paint) };
});
let shown: { world: World; searches: Search[] } | undefined;

function draw(): void {
  if (!shown) return;
  const { world, searches } = shown;
  const at = timeline.show(store.state.at, Math.max(...searches.map((it) => it.expanded.length)));
  sides.forEach(({ name, picture, picker }, side) => {
    const search = searches[side] as Search;
    picture.setAttribute("viewBox", `0 0 ${size(world.rows).join(" ")}`);
    picture.replaceChildren(...drawMap(world, search, at), picker.cursor);
    picker.enable(size(world.rows));
    const ariaLive = at < search.expanded.length ? "off" : "polite";
    Object.assign(find(`#${name}-says`), { ariaLive, textContent: describe(search, at) });
  });
}

function run(): void {
  const { state } = store;
  queue.add(async (engine) => {
    const { map, start, goal, diagonals } = state;
    const searches: Search[] = [];
    for (const { name } of sides) {
      searches.push(
        await engine.ask<Search>({
          search: { map, start, goal, diagonals, algorithm: state[name] },
        }),
      );
    }
    shown = { world: { rows: map.split("\n"), start, goal }, searches };
    clearFaults();
    draw();
  });
}

function change(changes: Partial<typeof store.state>): void {
  timeline.pause();
  store.set({ ...changes, at: AT_THE_END });
  run();
}

/** The start and the goal are never on a wall. */
function paint(cell: Cell): void {
  const { brush, map, start, goal } = store.state;
  const rows = map.split("\n");
  if (brush === "start" || brush === "goal") {
    if (rows[cell[1]]?.[cell[0]] !== "#") change({ [brush]: cell });
  } else if (brush !== "#" || ![`${start}`, `${goal}`].includes(`${cell}`)) {
    change({ map: painted(rows, cell, brush).join("\n") });
  }
}

onClicks({ clear: () => change({ map: store.state.map.replace(/[^\n]/g, ".") }) });

find("[name=right]").append(...find("[name=left]").cloneNode(true).childNodes);
await store.open((name) => name === "brush" || change({}));
run();
