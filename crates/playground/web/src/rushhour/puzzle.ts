// The shapes of the library's JSON, and edits to a board. The library says whether an edit is sound.

import type { Cell } from "../cells.js";

export interface Car {
  label: string;
  axis: "horizontal" | "vertical";
  length: number;
  x: number;
  y: number;
}

export interface Puzzle {
  size: number;
  width: number;
  height: number;
  exit?: "left" | "right" | "up" | "down";
  target: number;
  cars: Car[];
  walls: { x: number; y: number }[];
}

export interface Move {
  car: string;
  direction: string;
  distance: number;
}

export interface View {
  puzzle: Puzzle;
  legal: Move[];
  solved: boolean;
  count: number;
  puzzles: number;
}

/** A move's cells, counted to the right or downwards. */
export function offset(move: Move): number {
  return "LU".includes(move.direction) ? -move.distance : move.distance;
}

export function slide(car: Car, cells: number): Move {
  const [back, forth] = car.axis === "horizontal" ? ["L", "R"] : ["U", "D"];
  return { car: car.label, direction: cells < 0 ? back : forth, distance: Math.abs(cells) };
}

export function extent(car: Car): Cell {
  return car.axis === "horizontal" ? [car.length, 1] : [1, car.length];
}

export function emptyBoard(size: number): Puzzle {
  const car: Car = { label: "A", axis: "horizontal", length: 2, x: 0, y: (size - 1) >> 1 };
  return { size, width: size, height: size, target: 0, cars: [car], walls: [] };
}

export function withCar(puzzle: Puzzle, [x, y]: Cell, [endX, endY]: Cell): Puzzle {
  if (x !== endX && y !== endY)
    throw new Error("The two ends of a car must be in one row or one column.");
  let label = "new";
  while (puzzle.cars.some((car) => car.label === label)) label += "er";
  const length = Math.abs(endX - x) + Math.abs(endY - y) + 1;
  const car: Car = {
    label,
    axis: y === endY ? "horizontal" : "vertical",
    length,
    x: Math.min(x, endX),
    y: Math.min(y, endY),
  };
  return { ...puzzle, cars: [...puzzle.cars, car] };
}

export function edited(puzzle: Puzzle, tool: string, [x, y]: Cell): Puzzle {
  const under = puzzle.cars.findIndex((car) => {
    const [width, height] = extent(car);
    return car.x <= x && x < car.x + width && car.y <= y && y < car.y + height;
  });
  const walls = puzzle.walls.filter((wall) => wall.x !== x || wall.y !== y);
  if (tool === "wall")
    return { ...puzzle, walls: walls.length < puzzle.walls.length ? walls : [...walls, { x, y }] };
  if (tool === "target") return under < 0 ? puzzle : { ...puzzle, target: under, exit: undefined };
  if (under === puzzle.target)
    throw new Error("Make another car the target before you erase this one.");
  const target = puzzle.target - (under >= 0 && under < puzzle.target ? 1 : 0);
  return { ...puzzle, walls, target, cars: puzzle.cars.filter((_, at) => at !== under) };
}
