// Draws a position. Its cars are dragged, or moved by the arrow keys, and the other tools edit it.

import { signal } from "@preact/signals";
import { announce } from "../core/notice";
import { ARROWS, type Cell, Cells, clamp, Ruled } from "../parts/cells";
import { type Stroke, Surface } from "../parts/surface";
import { edit, move } from "./actions";
import { input, view } from "./model";
import {
  type Car,
  carAt,
  edited,
  extent,
  lineOf,
  occupant,
  offset,
  type Puzzle,
  type View,
  withCar,
} from "./puzzle";

const EXIT_ANGLES = { right: 0, down: 90, left: 180, up: 270 };
/** Browsers round very small letters, so they are drawn large and shrunk. */
const LETTER_SCALE = 100;

/** The car under the pointer and how far it has come, until the position that follows is there. */
const dragged = signal<{ car: Car; cells: number; isHeld: boolean }>();
/** The cells of the car that is being drawn. */
const sketch = signal<Cell[]>([]);

function drive({ puzzle, legal }: View, cell: Cell): Stroke | undefined {
  const car = puzzle.cars[carAt(puzzle, cell)];
  if (!car) return undefined;
  const reach = legal.filter((it) => it.car === car.label).map(offset);
  let cells = 0;
  return {
    isPiece: true,
    move([across, down]) {
      cells = clamp(
        car.axis === "horizontal" ? across : down,
        Math.min(0, ...reach),
        Math.max(0, ...reach),
      );
      dragged.value = { car, cells, isHeld: true };
    },
    end(last) {
      const whole = last ? Math.round(cells) : 0;
      dragged.value = { car, cells: whole, isHeld: false };
      if (whole !== 0) move(car.label, whole);
    },
  };
}

function drawCar(first: Cell): Stroke {
  return {
    isPiece: true,
    enter(cell) {
      sketch.value = lineOf(first, cell);
    },
    end(last) {
      const cells = sketch.value;
      sketch.value = [];
      if (last && cells.length > 1) edit((puzzle) => withCar(puzzle, cells));
      else if (last) announce("Drag from one end of the new car to the other.");
    },
  };
}

function grab(cell: Cell): Stroke | undefined {
  const { tool } = input.now;
  if (tool === "play") return view.value && drive(view.value, cell);
  if (tool === "car") return drawCar(cell);
  return { end: (last) => `${last}` === `${cell}` && edit((puzzle) => edited(puzzle, tool, cell)) };
}

function Vehicle({ car, isTarget, isHinted }: { car: Car; isTarget: boolean; isHinted: boolean }) {
  const [width, height] = extent(car);
  const letters = [...car.label];
  const label =
    (isTarget ? "★" : "") + (letters.length > 6 ? `${letters.slice(0, 5).join("")}…` : car.label);
  const drag = dragged.value?.car === car ? dragged.value : undefined;
  const isAcross = car.axis === "horizontal";
  const [x, y] = isAcross
    ? [car.x + (drag?.cells ?? 0), car.y]
    : [car.x, car.y + (drag?.cells ?? 0)];
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    move(car.label, step[isAcross ? 0 : 1]);
  };
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: This role lets a screen reader pass it the arrow keys.
    <g
      class={["car", isTarget && "target", isHinted && "hinted", drag?.isHeld && "dragged"]
        .filter(Boolean)
        .join(" ")}
      role="application"
      aria-label={`${isTarget ? "Target car" : "Car"} ${car.label}, ${car.axis}, at column ${car.x}, row ${car.y}`}
      data-car={car.label}
      tabindex={input.now.tool === "play" ? 0 : undefined}
      style={{ transform: `translate(${x}px, ${y}px)` }}
      onKeyDown={onKeyDown}
    >
      <rect x={0.07} y={0.07} width={width - 0.14} height={height - 0.14} rx={0.18} />
      <text
        transform={`translate(${width / 2} ${height / 2}) scale(${1 / LETTER_SCALE})`}
        font-size={LETTER_SCALE * Math.min(0.4, width / label.length)}
      >
        {label}
      </text>
    </g>
  );
}

/** A gap in the fence, with an arrow. */
function Exit({ puzzle: { cars, target, width, height, exit = "right" } }: { puzzle: Puzzle }) {
  const { x = 0, y = 0 } = cars[target] ?? {};
  const place = {
    right: [width, y + 0.5],
    left: [0, y + 0.5],
    up: [x + 0.5, 0],
    down: [x + 0.5, height],
  }[exit];
  return (
    <g transform={`translate(${place.join(" ")}) rotate(${EXIT_ANGLES[exit]})`}>
      <rect class="floor" x={-0.02} y={-0.5} width={0.17} height={1} />
      <path class="exit" d="M.12 -.22L.4 0L.12 .22z" />
    </g>
  );
}

export function Board({ puzzle, hinted }: { puzzle: Puzzle; hinted?: string }) {
  const { width, height, cars, walls, target } = puzzle;
  return (
    <Surface
      id="board"
      label="The board"
      size={[width, height]}
      margin={0.45}
      grab={grab}
      describe={(cell) => occupant(puzzle, cell) ?? "Empty"}
    >
      <rect class="fence" x={-0.07} y={-0.07} width={width + 0.14} height={height + 0.14} />
      <Ruled size={[width, height]} />
      <Cells kind="wall" side={0.9} cells={walls.map(({ x, y }) => [x, y])} />
      <Exit puzzle={puzzle} />
      {cars.map((car, at) => (
        <Vehicle
          key={car.label}
          car={car}
          isTarget={at === target}
          isHinted={car.label === hinted}
        />
      ))}
      <Cells kind="sketch" side={0.8} cells={sketch.value} />
    </Surface>
  );
}
