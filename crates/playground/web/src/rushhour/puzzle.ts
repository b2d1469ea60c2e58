// The shapes of the library's JSON, and edits to a board. The library says whether an edit is sound.

import type { Cell } from "../parts/cells";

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

/** The index of the car on a cell, or -1. */
export function carAt({ cars }: Puzzle, [x, y]: Cell): number {
  return cars.findIndex((car) => {
    const [width, height] = extent(car);
    return car.x <= x && x < car.x + width && car.y <= y && y < car.y + height;
  });
}

/** What stands on a cell, in words. */
export function occupant(puzzle: Puzzle, cell: Cell): string | undefined {
  const car = puzzle.cars[carAt(puzzle, cell)];
  const hasWall = puzzle.walls.some(({ x, y }) => x === cell[0] && y === cell[1]);
  return car ? `Car ${car.label}` : hasWall ? "A wall" : undefined;
}

/** The cells from one to another, along the row or the column that comes nearer. */
export function lineOf([x, y]: Cell, [endX, endY]: Cell): Cell[] {
  const isAcross = Math.abs(endX - x) >= Math.abs(endY - y);
  const [from, to] = isAcross ? [x, endX] : [y, endY];
  const cell = (_: unknown, at: number): Cell =>
    isAcross ? [Math.min(from, to) + at, y] : [x, Math.min(from, to) + at];
  return Array.from({ length: Math.abs(to - from) + 1 }, cell);
}

export function withCar(puzzle: Puzzle, cells: Cell[]): Puzzle {
  const obstacle = cells.map((cell) => occupant(puzzle, cell)).find(Boolean);
  if (obstacle) throw new Error(`${obstacle} is in the way of the new car.`);
  const [[x, y] = [0, 0], [nextX] = [x]] = cells;
  const spare = [..."BCDEFGHIJKLMNOQRSTUVWYZ", ...Array.from(puzzle.cars, (_, at) => `N${at}`)];
  const label = spare.find((it) => puzzle.cars.every((car) => car.label !== it)) ?? "new";
  const car: Car = {
    label,
    axis: nextX === x ? "vertical" : "horizontal",
    length: cells.length,
    x,
    y,
  };
  return { ...puzzle, cars: [...puzzle.cars, car] };
}

/** It is the same object if the tool has nothing to do there. */
export function edited(puzzle: Puzzle, tool: string, [x, y]: Cell): Puzzle {
  const under = carAt(puzzle, [x, y]);
  const car = puzzle.cars[under];
  const walls = puzzle.walls.filter((wall) => wall.x !== x || wall.y !== y);
  const hasWall = walls.length < puzzle.walls.length;
  if (tool === "wall") {
    if (car) throw new Error(`Car ${car.label} is in the way of the wall.`);
    return { ...puzzle, walls: hasWall ? walls : [...walls, { x, y }] };
  }
  if (tool === "target") {
    if (!car || under === puzzle.target) return puzzle;
    const keepsExit = car.axis === puzzle.cars[puzzle.target]?.axis;
    return { ...puzzle, target: under, exit: keepsExit ? puzzle.exit : undefined };
  }
  if (!car) return hasWall ? { ...puzzle, walls } : puzzle;
  if (under === puzzle.target)
    throw new Error("Make another car the target before you erase this one.");
  const target = puzzle.target - (under < puzzle.target ? 1 : 0);
  return { ...puzzle, target, cars: puzzle.cars.filter((it) => it !== car) };
}
