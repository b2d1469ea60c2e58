// Square cells in a drawing, and picking them by pointer or by keyboard.

import { html, svg } from "./dom.js";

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

export function pointAt(picture: SVGSVGElement, event: PointerEvent): DOMPoint {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(
    picture.getScreenCTM()?.inverse(),
  );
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

/** One path with a square in the middle of each cell. */
export function squares(cells: Cell[], kind: string, side = 1): SVGPathElement {
  const margin = (1 - side) / 2;
  const outline = ([x, y]: Cell): string =>
    `M${x + margin} ${y + margin}h${side}v${side}h${-side}z`;
  return svg("path", { class: kind, d: cells.map(outline).join("") });
}

/** The floor, with a line round each cell. */
export function ruled(width: number, height: number): SVGElement[] {
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  return [
    svg("rect", { class: "floor", width, height }),
    svg("path", { class: "rule", d: [...across, ...down].join("") }),
  ];
}

export class CellPicker {
  /** The drawing must include this. */
  readonly cursor: SVGRectElement;
  readonly #picture: SVGSVGElement;
  #size: Cell | undefined;
  #at: Cell = [0, 0];

  /** A cell is `unit` long in the drawing. A drag picks every cell on its way. */
  constructor(picture: SVGSVGElement, unit: number, pick: (cell: Cell, isDrag: boolean) => void) {
    const voice = html("span", { class: "unseen", "aria-live": "polite" });
    this.#picture = picture;
    this.cursor = svg("rect", { class: "cursor", width: unit, height: unit });
    picture.after(voice);
    const inside = ([x, y]: Cell, [width, height]: Cell): Cell => [
      clamp(x, 0, width - 1),
      clamp(y, 0, height - 1),
    ];
    const moveTo = (cell: Cell): void => {
      this.#at = cell;
      this.cursor.setAttribute("transform", `translate(${cell[0] * unit} ${cell[1] * unit})`);
    };
    const under = (event: PointerEvent): Cell => {
      const { x, y } = pointAt(picture, event);
      return [Math.floor(x / unit), Math.floor(y / unit)];
    };
    picture.addEventListener("pointerdown", (event) => {
      if (
        !this.#size ||
        event.button !== 0 ||
        `${inside(under(event), this.#size)}` !== `${under(event)}`
      )
        return;
      picture.setPointerCapture(event.pointerId);
      moveTo(under(event));
      pick(this.#at, false);
    });
    picture.addEventListener("pointermove", (event) => {
      if (!this.#size || !picture.hasPointerCapture(event.pointerId)) return;
      const [x, y] = inside(under(event), this.#size);
      while (this.#at[0] !== x || this.#at[1] !== y) {
        const [right, down] = [x - this.#at[0], y - this.#at[1]];
        const isAcross = Math.abs(right) >= Math.abs(down);
        moveTo([
          this.#at[0] + (isAcross ? Math.sign(right) : 0),
          this.#at[1] + (isAcross ? 0 : Math.sign(down)),
        ]);
        pick(this.#at, true);
      }
    });
    picture.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!this.#size || !(step || event.key === " " || event.key === "Enter")) return;
      event.preventDefault();
      moveTo(inside([this.#at[0] + (step?.[0] ?? 0), this.#at[1] + (step?.[1] ?? 0)], this.#size));
      voice.textContent = `Column ${this.#at[0]}, row ${this.#at[1]}`;
      if (!step) pick(this.#at, false);
    });
  }

  /** Cells can be picked only while it has the size of a board. */
  enable(size: Cell | undefined): void {
    this.#size = size;
    this.#picture.classList.toggle("painting", size !== undefined);
    this.#picture.tabIndex = size ? 0 : -1;
  }
}
