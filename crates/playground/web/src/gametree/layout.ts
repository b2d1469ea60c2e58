// Where each node of a tree stands. Every subtree has a column of its own, so no two can overlap.

import type { Node, Trace } from "./model";

export const LEVEL = 104;
export const LETTER = 8.5;
/** From the middle of an inner node to where its value begins. */
export const BESIDE = 24;
const LONGEST_LABEL = 14;
const GAP = 8;
const MARGIN = 48;

export interface Place {
  x: number;
  y: number;
  parent?: Place;
}

export interface Layout {
  places: Place[];
  size: [number, number];
  /** The room beside an inner node. It is the same for all, so that it gives no answer away. */
  valueWidth: number;
}

export function short(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : text;
}

export function bounds(alpha: string, beta: string): string {
  return `α=${short(alpha)} β=${short(beta)}`.replaceAll("inf", "∞");
}

export function tagWidth(words: string): number {
  return words.length * LETTER * 0.9 + 10;
}

export function leafWidth(value: string): number {
  return Math.max(36, short(value).length * LETTER + 14);
}

export function layOut({ nodes, steps, prunes }: Trace): Layout {
  const longest = (texts: (string | null | undefined)[]): string =>
    texts.reduce<string>((best, text) => (text && text.length > best.length ? text : best), "");
  const valueWidth = Math.max(54, short(longest(steps.map((it) => it.value))).length * LETTER + 16);
  const bound = longest(
    steps.flatMap((it) => [it.alpha, it.beta]).map((it) => it?.replace("inf", "∞")),
  );
  const halfTag = tagWidth(prunes ? bounds(bound, bound) : "player 1") / 2;
  /** The room that a node itself needs to its left and to its right. */
  const reach = ({ name, value }: Node): [number, number] => {
    const halfName = (short(name).length * LETTER) / 2;
    const half = Math.max(halfName, value === null ? halfTag : leafWidth(value) / 2) + GAP / 2;
    return [half, value === null ? Math.max(half, BESIDE + valueWidth) : half];
  };

  // From the leaves up, each column's width, and where its node stands in it.
  const columns = nodes.map(() => ({ width: 0, x: 0, indent: 0 }));
  for (const [at, node] of [...nodes.entries()].reverse()) {
    let width = 0;
    const xs = node.children.map((child) => {
      const column = columns[child] ?? { width: 0, x: 0 };
      width += column.width;
      return width - column.width + column.x;
    });
    const middle = ((xs[0] ?? 0) + (xs.at(-1) ?? 0)) / 2;
    const [left, right] = reach(node);
    const indent = Math.max(0, left - middle);
    columns[at] = { width: indent + Math.max(width, middle + right), x: indent + middle, indent };
  }

  const places: Place[] = [{ x: GAP + (columns[0]?.x ?? 0), y: MARGIN }];
  for (const [at, node] of nodes.entries()) {
    const parent = places[at] as Place;
    let left = parent.x - (columns[at]?.x ?? 0) + (columns[at]?.indent ?? 0);
    for (const child of node.children) {
      places[child] = { x: left + (columns[child]?.x ?? 0), y: parent.y + LEVEL, parent };
      left += columns[child]?.width ?? 0;
    }
  }
  const height = Math.max(...places.map((it) => it.y)) + MARGIN;
  return { places, size: [(columns[0]?.width ?? 0) + 2 * GAP, height], valueWidth };
}
