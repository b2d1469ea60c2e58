// A drawing of cells on which things are dragged and drawn, by mouse, touch, pen or keyboard.
//
// A finger must also be able to scroll the page. So it drags a piece at once, but a brush waits until the
// finger lifts, moves sideways or has rested for a moment. If the page scrolls first, nothing is drawn.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { ARROWS, type Cell, clamp, isSame } from "./cells";
import { SQUARES, type Tiling } from "./tiling";

const HOLD_MS = 300;
const SIDEWAYS_PIXELS = 12;

/** What happens from pressing on a cell until letting go. */
export interface Stroke {
  /** Whether it moves a piece, and does not draw. */
  isPiece?: boolean;
  /** It is given each cell on the way, from the first. */
  enter?(cell: Cell): void;
  /** It is given how far the pointer has come, in cells and parts of them. */
  move?(offset: [number, number]): void;
  /** `cell` is missing if the stroke was broken off. */
  end?(cell?: Cell): void;
}

interface Props {
  id: string;
  label: string;
  size: Cell;
  tiling?: Tiling;
  /** Room round the cells, in cells. */
  margin?: number;
  /** Without it, the drawing is only looked at. */
  grab?: ((cell: Cell) => Stroke | undefined) | undefined;
  /** With it, the keys are a game's, and move no cursor. */
  onGameKey?: ((event: KeyboardEvent) => void) | undefined;
  /** What is on a cell, for a screen reader. */
  describe?(cell: Cell): string;
  children: ComponentChildren;
}

/** A stroke that is under way. */
class Drag {
  readonly #stroke: Stroke;
  #at: Cell;
  hasBegun = false;

  constructor(stroke: Stroke, start: Cell) {
    this.#stroke = stroke;
    this.#at = start;
  }

  begin(): void {
    if (!this.hasBegun) this.#stroke.enter?.(this.#at);
    this.hasBegun = true;
  }

  moveTo([x, y]: Cell, offset: [number, number]): void {
    this.#stroke.move?.(offset);
    while (!isSame(this.#at, [x, y])) {
      const [right, down] = [x - this.#at[0], y - this.#at[1]];
      const isAcross = Math.abs(right) >= Math.abs(down);
      this.#at = [
        this.#at[0] + (isAcross ? Math.sign(right) : 0),
        this.#at[1] + (isAcross ? 0 : Math.sign(down)),
      ];
      this.#stroke.enter?.(this.#at);
    }
  }

  end(isWhole: boolean): void {
    if (isWhole) this.begin();
    if (this.hasBegun) this.#stroke.end?.(isWhole ? this.#at : undefined);
  }
}

export function Surface({
  id,
  label,
  size,
  tiling = SQUARES,
  margin = 0,
  grab,
  onGameKey,
  describe,
  children,
}: Props) {
  const inside = ([x, y]: Cell): Cell => [clamp(x, 0, size[0] - 1), clamp(y, 0, size[1] - 1)];
  const cursor = useSignal<Cell>([0, 0]);
  const spoken = useSignal("");
  const held = useRef<
    { drag: Drag; from: Cell; pointer?: PointerEvent; timer?: number } | undefined
  >(undefined);
  const letGo = (isWhole: boolean): void => {
    const last = held.current;
    held.current = undefined;
    clearTimeout(last?.timer);
    last?.drag.end(isWhole);
  };

  const onPointerDown = (event: PointerEvent): void => {
    const from = pointAt(event);
    const cell = tiling.cellAt(from);
    const stroke =
      event.button === 0 && !held.current && isSame(cell, inside(cell)) && grab?.(cell);
    if (!stroke) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    cursor.value = cell;
    const drag = new Drag(stroke, cell);
    const waits = event.pointerType === "touch" && !stroke.isPiece;
    held.current = {
      drag,
      from,
      pointer: event,
      timer: waits ? setTimeout(() => drag.begin(), HOLD_MS) : undefined,
    };
    if (!waits) drag.begin();
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (held.current?.pointer?.pointerId !== event.pointerId) return;
    const { drag, from, pointer } = held.current;
    const [across, down] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
    if (Math.abs(across) > Math.max(SIDEWAYS_PIXELS, Math.abs(down))) drag.begin();
    if (!drag.hasBegun) return;
    const to = pointAt(event);
    cursor.value = inside(tiling.cellAt(to));
    drag.moveTo(cursor.value, [to[0] - from[0], to[1] - from[1]]);
  };
  const onPointerEnd = (event: PointerEvent): void => {
    if (held.current?.pointer?.pointerId === event.pointerId) letGo(event.type === "pointerup");
  };
  const keepFromScrolling = (event: Event): void => {
    if (held.current?.drag.hasBegun && event.cancelable) event.preventDefault();
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    const isPress = event.key === " " || event.key === "Enter";
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey)
      return;
    onGameKey?.(event);
    if (onGameKey || !grab || !(step || isPress)) return;
    event.preventDefault();
    const from = inside(cursor.value);
    const stroke = (isPress || event.shiftKey) && !held.current && grab(from);
    if (stroke) held.current = { drag: new Drag(stroke, from), from };
    held.current?.drag.begin();
    if (!step) {
      letGo(true);
      return;
    }
    const [x, y] = inside([from[0] + step[0], from[1] + step[1]]);
    cursor.value = [x, y];
    spoken.value = `Column ${x}, row ${y}. ${describe?.([x, y]) ?? ""}`;
    held.current?.drag.moveTo([x, y], [x - held.current.from[0], y - held.current.from[1]]);
  };

  const [width, height] = tiling.extent(size);
  return (
    <>
      <svg
        id={id}
        class={grab ? "surface open" : "surface"}
        viewBox={`${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`}
        role={grab || onGameKey ? "application" : "img"}
        aria-label={label}
        tabindex={grab || onGameKey ? 0 : undefined}
        data-game-keys={onGameKey ? "" : undefined}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        onTouchStart={keepFromScrolling}
        onTouchMove={keepFromScrolling}
        onContextMenu={keepFromScrolling}
        onKeyDown={onKeyDown}
        onKeyUp={(event) => event.key === "Shift" && letGo(true)}
        onBlur={() => held.current?.pointer || letGo(true)}
      >
        {children}
        {grab && <path class="cursor" d={tiling.outline(inside(cursor.value))} />}
      </svg>
      <span class="unseen" aria-live="polite">
        {spoken.value}
      </span>
    </>
  );
}

/** How to use a surface, in the words for the kind of device. */
export function HowToDraw({ verb }: { verb: string }) {
  return (
    <>
      <span class="for-mouse">
        {verb} by dragging. Or move with the arrow keys, press Space, and hold Shift to drag.
      </span>
      <span class="for-touch">
        {verb} by tapping, or rest your finger for a moment and then drag.
      </span>
    </>
  );
}

function pointAt({ clientX, clientY, currentTarget }: PointerEvent): [number, number] {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    (currentTarget as SVGSVGElement).getScreenCTM()?.inverse(),
  );
  return [x, y];
}
