// The Pathfinding page's input, what follows from it, and what a stroke does to it.

import { Engine } from "../core/engine";
import { Input } from "../core/input";
import { Job } from "../core/jobs";
import { type Cell, isSame, painted } from "../parts/cells";
import type { Stroke } from "../parts/surface";
import { THE_END } from "../parts/timeline";

export interface Search {
  expanded: Cell[];
  generated: number;
  path: Cell[] | null;
  cost: number | null;
  cheapest: number | null;
}

export const input = new Input({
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
  hexagons: false,
  size: "1",
  left: "dijkstra",
  right: "astar",
  mode: "searches",
  pairs: "20",
  brush: "#",
  at: THE_END,
});

const engine = new Engine("search", "short");

function searchBy(side: "left" | "right"): Job<Search> {
  return new Job(engine, () => {
    const { map, start, goal, diagonals, hexagons, size } = input.now;
    const squares = diagonals ? "eight" : "four";
    const steps = hexagons ? "hex" : squares;
    return (
      input.now.mode !== "crowd" && {
        search: { map, start, goal, steps, size: Number(size), algorithm: input.now[side] },
      }
    );
  });
}

export const searches = { left: searchBy("left"), right: searchBy("right") };

export interface Plan {
  paths: Cell[][];
  cost: number;
  bound: number;
}

export const plan = new Job<Plan>(engine, () => {
  const { mode, map, start, goal, pairs } = input.now;
  return mode === "crowd" && { crowd: { map, start, goal, pairs: Number(pairs) } };
});

/** The start and the goal can be dragged with any brush, and are never on a wall. */
export function grab(pressed: Cell): Stroke {
  const { brush } = input.now;
  const ends = ["start", "goal"] as const;
  const held = ends.find((end) => isSame(input.now[end], pressed));
  const piece = held ?? ends.find((end) => end === brush);
  const gesture = {};
  const enter = (cell: Cell): void => {
    const { map, start, goal } = input.now;
    const rows = map.split("\n");
    const symbol = rows[cell[1]]?.[cell[0]];
    const isEnd = isSame(cell, start) || isSame(cell, goal);
    if (piece) {
      if (symbol !== "#" && !isEnd) input.change({ [piece]: cell, at: THE_END }, gesture);
    } else if (symbol !== brush && !(isEnd && brush === "#")) {
      input.change({ map: painted(rows, cell, brush).join("\n"), at: THE_END }, gesture);
    }
  };
  return { isPiece: held !== undefined, enter };
}

export function clear(): void {
  input.change({ map: input.now.map.replace(/[^\n]/g, "."), at: THE_END });
}
