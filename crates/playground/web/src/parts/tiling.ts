// Where cells lie in a drawing. Neighbours are one unit apart.

import type { Cell } from "./cells";

type Point = [number, number];

export interface Tiling {
  /** It also takes a place between cells. */
  centre(cell: Cell): Point;
  cellAt(point: Point): Cell;
  /** A closed path round a cell, or round this share of its width. */
  outline(cell: Cell, share?: number): string;
  /** The width and the height of a map that has so many columns and rows. */
  extent(size: Cell): Point;
}

export const SQUARES: Tiling = {
  centre: ([x, y]) => [x + 0.5, y + 0.5],
  cellAt: ([x, y]) => [Math.floor(x), Math.floor(y)],
  outline([x, y], side = 1) {
    const margin = (1 - side) / 2;
    return `M${x + margin} ${y + margin}h${side}v${side}h${-side}z`;
  },
  extent: (size) => size,
};

/** From a hexagon's centre to a corner. */
const RADIUS = 1 / Math.sqrt(3);
const ROW = 1.5 * RADIUS;

/** The cells are axial coordinates, so each row lies half a cell further right. */
export const HEXAGONS: Tiling = {
  centre: ([x, y]) => [x + y / 2 + 0.5, y * ROW + RADIUS],
  cellAt([across, down]) {
    const above = Math.floor((down - RADIUS) / ROW);
    const inRow = (y: number): Cell => [Math.floor(across - y / 2), y];
    const gap = (cell: Cell): number => {
      const [x, y] = this.centre(cell);
      return Math.hypot(x - across, y - down);
    };
    return gap(inRow(above)) <= gap(inRow(above + 1)) ? inRow(above) : inRow(above + 1);
  },
  outline(cell, share = 1) {
    const [x, y] = this.centre(cell);
    const corner = (turn: number): string => {
      const angle = (turn * Math.PI) / 3;
      const point = [x + share * RADIUS * Math.sin(angle), y + share * RADIUS * Math.cos(angle)];
      return point.map((it) => it.toFixed(2)).join(" ");
    };
    return `M${[0, 1, 2, 3, 4, 5].map(corner).join("L")}z`;
  },
  extent: ([width, height]) => [width + (height - 1) / 2, (height - 1) * ROW + 2 * RADIUS],
};
