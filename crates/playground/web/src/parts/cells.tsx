// Cells in a drawing, each one unit wide.

import { SQUARES, type Tiling } from "./tiling";

/** A column and a row. */
export type Cell = [number, number];

export const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function isSame(a: Cell | null | undefined, b: Cell | null | undefined): boolean {
  return `${a}` === `${b}`;
}

export function sizeOf(rows: string[]): Cell {
  return [rows[0]?.length ?? 0, rows.length];
}

/** The cells of a text map whose character passes a test. */
export function cellsOf(rows: string[], test: (symbol: string) => boolean): Cell[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x): Cell[] => (test(symbol) ? [[x, y]] : [])),
  );
}

export function painted(rows: string[], [x, y]: Cell, symbol: string): string[] {
  return rows.map((row, at) => (at === y ? row.slice(0, x) + symbol + row.slice(x + 1) : row));
}

/** One path with a shape in the middle of each cell. */
export function Cells(props: { cells: Cell[]; kind: string; side?: number; tiling?: Tiling }) {
  const { cells, kind, side, tiling = SQUARES } = props;
  return <path class={kind} d={cells.map((cell) => tiling.outline(cell, side)).join("")} />;
}

/** The floor, with a line round each cell. */
export function Ruled({ size: [width, height] }: { size: Cell }) {
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  return (
    <>
      <rect class="floor" width={width} height={height} />
      <path class="rule" d={[...across, ...down].join("")} />
    </>
  );
}
