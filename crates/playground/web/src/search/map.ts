// Draws a map, and one search of it so far.

import { type Cell, cellsOf, ruled, squares } from "../cells.js";
import { svg } from "../dom.js";

export interface Search {
  expanded: Cell[];
  generated: number;
  path: Cell[] | null;
  cost: number | null;
  cheapest: number | null;
}

export interface World {
  rows: string[];
  start: Cell;
  goal: Cell;
}

export function size(rows: string[]): Cell {
  return [rows[0]?.length ?? 0, rows.length];
}

function end([x, y]: Cell, name: string): SVGGElement {
  return svg(
    "g",
    { transform: `translate(${x + 0.5} ${y + 0.5})` },
    svg("circle", { class: "end", r: 0.65 }),
    svg("text", { class: "end-name" }, name),
  );
}

export function drawMap({ rows, start, goal }: World, search: Search, count: number): SVGElement[] {
  const hatch = ([x, y]: Cell): string =>
    `M${x} ${y + 0.5}l.5 -.5M${x} ${y + 1}l1 -1M${x + 0.5} ${y + 1}l.5 -.5`;
  const path = count >= search.expanded.length ? (search.path ?? []) : [];
  return [
    ...ruled(...size(rows)),
    svg("path", {
      class: "mud",
      d: cellsOf(rows, (symbol) => symbol > "1")
        .map(hatch)
        .join(""),
    }),
    squares(
      cellsOf(rows, (symbol) => symbol === "#"),
      "wall",
    ),
    squares(search.expanded.slice(0, count), "expanded", 0.56),
    svg("polyline", {
      class: "route",
      points: path.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" "),
    }),
    end(start, "S"),
    end(goal, "G"),
  ];
}

export function describe({ expanded, generated, cost, cheapest }: Search, count: number): string {
  if (count < expanded.length) return `${count} expanded so far.`;
  const work = `${expanded.length} expanded, ${generated} generated.`;
  if (cost === null || cheapest === null) return `There is no path. ${work}`;
  const [found, least] = [cost, cheapest].map((it) => Number(it.toFixed(2)));
  return `Cost ${found}, ${found === least ? "the cheapest" : `where ${least} is possible`}. ${work}`;
}
