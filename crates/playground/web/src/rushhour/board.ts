// Draws a position, and lets its cars be dragged or moved by the arrow keys.

import { ARROWS, type Cell, CellPicker, clamp, pointAt, ruled, squares } from "../cells.js";
import { find, svg } from "../dom.js";
import { type Car, extent, offset, type Puzzle, type View } from "./puzzle.js";

const UNIT = 100;
const MARGIN = 45;
const EXIT_ANGLES = { right: 0, down: 90, left: 180, up: 270 };

export class Board {
  readonly #picture = find<SVGSVGElement>("#board");
  readonly #ground = svg("g");
  readonly #cars = svg("g");
  readonly #picker: CellPicker;
  readonly #slide: (label: string, cells: number) => void;
  #view: View | undefined;

  constructor(slide: (label: string, cells: number) => void, pick: (cell: Cell) => void) {
    this.#slide = slide;
    this.#picker = new CellPicker(this.#picture, UNIT, (cell, isDrag) => isDrag || pick(cell));
    this.#picture.append(this.#ground, this.#cars, this.#picker.cursor);
  }

  /** `anchor` is the first end of a car that is being added. */
  draw(view: View, isEditing: boolean, anchor?: Cell): void {
    const { width, height, cars, walls } = view.puzzle;
    const cells = [
      ...ruled(width, height),
      squares(
        walls.map(({ x, y }) => [x, y]),
        "wall",
        0.9,
      ),
      squares(anchor ? [anchor] : [], "anchor", 0.8),
    ];
    this.#picture.setAttribute(
      "viewBox",
      `${-MARGIN} ${-MARGIN} ${width * UNIT + 2 * MARGIN} ${height * UNIT + 2 * MARGIN}`,
    );
    const fence = svg("rect", {
      class: "fence",
      x: -7,
      y: -7,
      width: width * UNIT + 14,
      height: height * UNIT + 14,
    });
    this.#ground.replaceChildren(
      fence,
      svg("g", { transform: `scale(${UNIT})` }, ...cells),
      exit(view.puzzle),
    );
    // Cars that are kept slide to their new places, and keep the focus.
    const shapes = (puzzle?: Puzzle): string =>
      JSON.stringify([puzzle?.target, puzzle?.cars.map((car) => [car.label, extent(car)])]);
    if (shapes(view.puzzle) !== shapes(this.#view?.puzzle)) {
      this.#cars.replaceChildren(
        ...cars.map((car, at) => this.#make(car, at, at === view.puzzle.target)),
      );
    }
    this.#view = view;
    cars.forEach((car, at) => {
      const element = this.#cars.children[at] as SVGGElement;
      place(element, car, 0);
      element.classList.remove("hinted");
      element.tabIndex = isEditing ? -1 : 0;
      element.ariaLabel = `${at === view.puzzle.target ? "Target car" : "Car"} ${car.label}, ${car.axis}, at column ${car.x}, row ${car.y}`;
    });
    this.#picker.enable(isEditing ? [width, height] : undefined);
  }

  hint(label: string): void {
    this.#cars.children[
      this.#view?.puzzle.cars.findIndex((car) => car.label === label) ?? -1
    ]?.classList.add("hinted");
  }

  #make(car: Car, index: number, isTarget: boolean): SVGGElement {
    const [width, height] = extent(car);
    const letters = [...car.label];
    const label =
      (isTarget ? "★" : "") + (letters.length > 6 ? `${letters.slice(0, 5).join("")}…` : car.label);
    const element = svg(
      "g",
      { class: isTarget ? "car target" : "car", role: "application", "data-car": car.label },
      svg("rect", { x: 7, y: 7, width: width * UNIT - 14, height: height * UNIT - 14, rx: 18 }),
      svg(
        "text",
        {
          x: (width * UNIT) / 2,
          y: (height * UNIT) / 2,
          "font-size": Math.min(40, (width * UNIT) / label.length),
        },
        label,
      ),
    );
    element.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#slide(car.label, step[car.axis === "horizontal" ? 0 : 1]);
    };
    element.onpointerdown = (event) => this.#drag(element, index, event);
    return element;
  }

  #drag(element: SVGGElement, index: number, grab: PointerEvent): void {
    const car = this.#view?.puzzle.cars[index];
    if (!car || grab.button !== 0) return;
    const reach = this.#view?.legal.filter((move) => move.car === car.label).map(offset) ?? [];
    const along = (event: PointerEvent): number =>
      pointAt(this.#picture, event)[car.axis === "horizontal" ? "x" : "y"] / UNIT;
    const start = along(grab);
    let cells = 0;
    element.setPointerCapture(grab.pointerId);
    element.classList.add("dragged");
    element.onpointermove = (event) => {
      cells = clamp(along(event) - start, Math.min(0, ...reach), Math.max(0, ...reach));
      place(element, car, cells);
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      element.classList.remove("dragged");
      place(element, car, Math.round(cells));
      this.#slide(car.label, Math.round(cells));
    };
  }
}

function place(element: SVGGElement, car: Car, cells: number): void {
  const [x, y] = car.axis === "horizontal" ? [car.x + cells, car.y] : [car.x, car.y + cells];
  element.style.transform = `translate(${x * UNIT}px, ${y * UNIT}px)`;
}

/** A gap in the fence, with an arrow. */
function exit({ cars, target, width, height, exit = "right" }: Puzzle): SVGGElement {
  const { x = 0, y = 0 } = cars[target] ?? {};
  const [across, down] = (
    {
      right: [width, y + 0.5],
      left: [0, y + 0.5],
      up: [x + 0.5, 0],
      down: [x + 0.5, height],
    } as const
  )[exit];
  return svg(
    "g",
    { transform: `translate(${across * UNIT} ${down * UNIT}) rotate(${EXIT_ANGLES[exit]})` },
    svg("rect", { class: "floor", x: -2, y: -UNIT / 2, width: 17, height: UNIT }),
    svg("path", { class: "exit", d: "M12 -22L40 0L12 22z" }),
  );
}
