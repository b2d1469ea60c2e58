// Draws one moment of a game.

import { type Cell, cellsOf, squares } from "../cells.js";
import { svg } from "../dom.js";

export interface Frame {
  pacman: Cell;
  ghost: Cell;
  pill: Cell | null;
  power: number;
  score: number;
  why: string | null;
}

/** A whole game. Its first frame is before any move. */
export interface Film {
  record: string;
  rows: string[];
  agent: string;
  ghost: string;
  design: object | null;
  frames: Frame[];
  end: "caught" | "turns" | "stopped";
  bound: number | null;
  remarks: string[];
}

const PACMAN = "M0 0L.5 -.36A.62 .62 0 1 0 .5 .36z";
const GHOST = "M-.48 .52V-.06a.48 .48 0 0 1 .96 0V.52l-.24 -.2l-.24 .2l-.24 -.2z";

export function size({ rows }: Film): Cell {
  return [rows[0]?.length ?? 0, rows.length];
}

export function drawMaze(
  picture: SVGSVGElement,
  film: Film,
  turn: number,
  cursor: SVGElement,
): void {
  const { pacman, ghost, pill, power } = film.frames[turn] as Frame;
  const [width, height] = size(film);
  const visited = new Set(film.frames.slice(0, turn + 1).map((frame) => `${frame.pacman}`));
  const unvisited = cellsOf(film.rows, (symbol) => symbol !== "#").filter(
    (cell) => !visited.has(`${cell}`),
  );
  const [fromX, fromY] = film.frames[turn - 1]?.pacman ?? pacman;
  const facing = (Math.atan2(pacman[1] - fromY, pacman[0] - fromX) * 180) / Math.PI;
  const at = ([x, y]: Cell): string => `translate(${x + 0.5} ${y + 0.5})`;
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.replaceChildren(
    svg("rect", { class: "floor", width, height }),
    squares(
      cellsOf(film.rows, (symbol) => symbol === "#"),
      "wall",
    ),
    squares(unvisited, "dots", 0.2),
    ...(pill ? [svg("circle", { class: "pill", r: 0.36, transform: at(pill) })] : []),
    svg("path", { class: "hero", d: PACMAN, transform: `${at(pacman)} rotate(${facing})` }),
    svg("path", { class: power > 0 ? "ghost afraid" : "ghost", d: GHOST, transform: at(ghost) }),
    cursor,
  );
}
