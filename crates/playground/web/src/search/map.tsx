// Draws the map with its start and its goal, and takes strokes.

import type { ComponentChildren } from "preact";
import { type Cell, Cells, cellsOf, clamp, Ruled, sizeOf } from "../parts/cells";
import { Surface } from "../parts/surface";
import { HEXAGONS, SQUARES, type Tiling } from "../parts/tiling";
import { grab, input } from "./model";

const GROUNDS: Record<string, string> = { "#": "Wall", ".": "Ground" };
const WIDEST_UNIT = 3;

/** A crowd has only squares, and units of one cell. */
export function tilingNow(): Tiling {
  return input.now.hexagons && input.now.mode !== "crowd" ? HEXAGONS : SQUARES;
}

/** The cells of a rectangle. */
function block([left, top]: Cell, [width, height]: Cell): Cell[] {
  return Array.from({ length: width * height }, (_, at) => [
    left + (at % width),
    top + Math.floor(at / width),
  ]);
}

/** A unit's place is its top left cell, and its path is drawn through its middle. */
export function middle([x, y]: Cell): [number, number] {
  const half = (unitSize() - 1) / 2;
  return tilingNow().centre([x + half, y + half]);
}

function unitSize(): number {
  return input.now.mode === "crowd" ? 1 : clamp(Number(input.now.size) || 1, 1, WIDEST_UNIT);
}

function End({ cell, name }: { cell: Cell; name: string }) {
  const tiling = tilingNow();
  return (
    <>
      <Cells kind="body" tiling={tiling} cells={block(cell, [unitSize(), unitSize()])} />
      <g transform={`translate(${tiling.centre(cell).join(" ")})`}>
        <circle class="end" r={0.65} />
        <text class="end-name" transform="scale(0.05)">
          {name}
        </text>
      </g>
    </>
  );
}

function Floor({ size }: { size: Cell }) {
  if (tilingNow() === SQUARES) return <Ruled size={size} />;
  return <Cells kind="honeycomb" tiling={HEXAGONS} cells={block([0, 0], size)} />;
}

export function Ground({ id, children }: { id: string; children: ComponentChildren }) {
  const { map, start, goal } = input.now;
  const tiling = tilingNow();
  const rows = map.split("\n");
  const hatch = (cell: Cell): string =>
    `M${tiling.centre(cell).join(" ")}m-.5 0l.5 -.5m-.4 .9l.8 -.8m-.4 .9l.5 -.5`;
  return (
    <Surface
      id={id}
      label={`The ${id} map`}
      size={sizeOf(rows)}
      tiling={tiling}
      grab={grab}
      describe={([x, y]) => GROUNDS[rows[y]?.[x] ?? ""] ?? "Mud"}
    >
      <Floor size={sizeOf(rows)} />
      <path
        class="mud"
        d={cellsOf(rows, (symbol) => symbol > "1")
          .map(hatch)
          .join("")}
      />
      <Cells kind="wall" tiling={tiling} cells={cellsOf(rows, (symbol) => symbol === "#")} />
      {children}
      <End cell={start} name="S" />
      <End cell={goal} name="G" />
    </Surface>
  );
}
