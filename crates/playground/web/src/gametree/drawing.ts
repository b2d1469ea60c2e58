// Draws a tree, with either the search so far or the boxes for a student's working.

import { find, html, svg } from "../dom.js";

/** Nodes are listed in pre-order, and named by their place in that list. */
export interface Node {
  name: string;
  mover: string;
  value: string | null;
  probability: number | null;
  children: number[];
}

export interface Step {
  node: number;
  text: string;
  value?: string;
  alpha?: string | null;
  beta?: string | null;
  pruned?: number[];
}

export interface Trace {
  nodes: Node[];
  steps: Step[];
  prunes: boolean;
  line: number[];
  summary: string;
  remarks: string[];
}

export interface Working {
  written: Record<number, string>;
  cuts: number[];
}

interface Place {
  x: number;
  y: number;
  parent?: Place;
}

const LEVEL = 104;
const LETTER = 8.5;
const LONGEST_LABEL = 14;
/** Below this share of its size, a tree scrolls and does not shrink. */
const LEAST_SCALE = 0.7;
const SHAPES: Record<string, string> = {
  max: "M0 -24L23 15H-23z",
  min: "M0 24L23 -15H-23z",
  chance: "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0 -36 0",
};

const picture = find<SVGSVGElement>("#tree");

function short(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : text;
}

/** Leaves stand side by side, and each parent over the middle of its children. */
function layOut(nodes: Node[]): Place[] {
  const labels = nodes.flatMap((node) => [short(node.name).length, short(node.value ?? "").length]);
  const column = Math.max(66, Math.max(...labels) * LETTER + 26);
  const places: Place[] = nodes.map(() => ({ x: 0, y: 48 }));
  let leaves = 0;
  for (const [at, place] of places.entries()) {
    const children = nodes[at]?.children ?? [];
    if (children.length === 0) place.x = ++leaves * column - column / 4;
    for (const child of children) places[child] = { x: 0, y: place.y + LEVEL, parent: place };
  }
  for (const [at, place] of [...places.entries()].reverse()) {
    const xs = nodes[at]?.children.map((child) => places[child]?.x ?? 0) ?? [];
    if (xs.length > 0) place.x = (Math.min(...xs) + Math.max(...xs)) / 2;
  }
  const width = (leaves + 0.5) * column + 40;
  picture.setAttribute("viewBox", `0 0 ${width} ${Math.max(...places.map((it) => it.y)) + 48}`);
  Object.assign(picture.style, {
    maxWidth: `${width * 1.15}px`,
    minWidth: `${width * LEAST_SCALE}px`,
  });
  return places;
}

function note(kind: string, x: number, y: number, words: string): SVGTextElement {
  return svg("text", { class: `note-text ${kind}`, x, y }, words);
}

/** Small words on a backing that hides the edges behind them. */
function tag(x: number, y: number, words: string): SVGElement[] {
  const width = words.length * LETTER * 0.9 + 10;
  return [
    svg("rect", { class: "backing", x: x - width / 2, y: y - 9, width, height: 18, rx: 9 }),
    svg("text", { class: "window", x, y }, words),
  ];
}

function figure(node: Node, { x, y }: Place): SVGElement[] {
  const title = svg("title", {}, `${node.name}: ${node.value ?? node.mover}`);
  if (node.value !== null) {
    const width = Math.max(36, short(node.value).length * LETTER + 14);
    const box = svg("rect", {
      class: "shape",
      x: x - width / 2,
      y: y - 15,
      width,
      height: 30,
      rx: 6,
    });
    return [
      title,
      box,
      svg("text", { x, y, "font-weight": 700 }, short(node.value)),
      note("", x, y + 29, short(node.name)),
    ];
  }
  const outline = svg("path", {
    class: "shape",
    transform: `translate(${x} ${y})`,
    d: SHAPES[node.mover] ?? "M-18 -18h36v36h-36z",
  });
  const player = SHAPES[node.mover] ? [] : tag(x, y + 31, node.mover);
  const fits = node.name.length <= 2;
  return [
    title,
    outline,
    fits ? svg("text", { x, y }, node.name) : note("", x, y - 33, short(node.name)),
    ...player,
  ];
}

/** A point on the edge into a node, clear of both its ends. */
function onEdge({ x, y, parent }: Place, share = 0.36): { x: number; y: number } {
  return { x: x + ((parent?.x ?? x) - x) * share, y: y - LEVEL * share };
}

/** `decorate` gives a node's classes, and what else is drawn with it. */
function draw(nodes: Node[], decorate: (at: number, place: Place) => [string, SVGElement[]]): void {
  const [edges, figures] = [svg("g"), svg("g")];
  layOut(nodes).forEach((place, at) => {
    const node = nodes[at] as Node;
    const [kind, extras] = decorate(at, place);
    if (place.parent)
      edges.append(
        svg(
          "g",
          { class: kind },
          svg("line", { x1: place.parent.x, y1: place.parent.y, x2: place.x, y2: place.y }),
        ),
      );
    const { x, y } = onEdge(place);
    if (node.probability !== null)
      extras.unshift(note("chance-of", x, y, String(Number(node.probability.toPrecision(3)))));
    figures.append(svg("g", { class: kind, "data-node": at }, ...figure(node, place), ...extras));
  });
  picture.replaceChildren(edges, figures);
}

/** Outlines a node, and scrolls the tree but not the page to it. */
export function pointOut(at: number | undefined): void {
  picture.querySelector(".current")?.classList.remove("current");
  const group = picture.querySelector(`[data-node="${at}"]`);
  group?.classList.add("current");
  const [node, frame] = [group?.getBoundingClientRect(), find("#window").getBoundingClientRect()];
  if (!node) return;
  const beyond = (before: number, after: number): number =>
    Math.min(0, before - 30) + Math.max(0, after + 30);
  find("#window").scrollBy(
    beyond(node.left - frame.left, node.right - frame.right),
    beyond(node.top - frame.top, node.bottom - frame.bottom),
  );
}

export function drawSearch({ nodes, steps, prunes, line }: Trace, count: number): void {
  const known = new Map<number, Step>();
  const pruned = new Set<number>();
  const crossed = new Set<number>();
  for (const step of steps.slice(0, count)) {
    const before = known.get(step.node);
    known.set(step.node, {
      ...before,
      ...step,
      alpha: step.alpha ?? before?.alpha,
      beta: step.beta ?? before?.beta,
    });
    for (const node of step.pruned ?? []) pruned.add(node);
    for (const child of nodes[step.node]?.children ?? []) if (pruned.has(child)) crossed.add(child);
  }
  draw(nodes, (at, place) => {
    const { x, y } = place;
    const seen = known.get(at);
    if (!seen)
      return [
        pruned.has(at) ? "pruned" : "",
        crossed.has(at) ? [note("cross", onEdge(place).x, onEdge(place).y, "✕")] : [],
      ];
    const bounds = `α=${seen.alpha} β=${seen.beta}`.replaceAll("inf", "∞");
    const notes = [
      note("value", x + 25, y - 4, short(seen.value ?? "")),
      ...(prunes && seen.alpha ? tag(x, y + 35, bounds) : []),
    ];
    return [
      count === steps.length && line.includes(at) ? "visited best" : "visited",
      nodes[at]?.value === null ? notes : [],
    ];
  });
  pointOut(count < steps.length ? steps[count - 1]?.node : undefined);
}

export function drawQuestion(
  { nodes, prunes }: Trace,
  working: () => Working,
  changed: (change: Partial<Working>) => void,
): void {
  draw(nodes, (at, place) => {
    const { name, value, probability } = nodes[at] as Node;
    const extras: SVGElement[] = [];
    if (prunes && place.parent && probability === null) {
      const { x, y } = onEdge(place);
      const box = svg("rect", {
        class: "cutter",
        x: x - 12,
        y: y - 12,
        width: 24,
        height: 24,
        rx: 3,
        tabindex: 0,
        role: "checkbox",
        "aria-label": `Cut above ${name}`,
      });
      const cross = svg("text", { class: "cross", x, y });
      const show = (isCut: boolean): void => {
        box.ariaChecked = String(isCut);
        cross.textContent = isCut ? "✕" : "";
      };
      const toggle = (event: Event): void => {
        event.preventDefault();
        const { cuts } = working();
        changed({ cuts: cuts.includes(at) ? cuts.filter((it) => it !== at) : [...cuts, at] });
        show(!cuts.includes(at));
      };
      box.onclick = toggle;
      box.onkeydown = (event) => {
        if (event.key === " " || event.key === "Enter") toggle(event);
      };
      show(working().cuts.includes(at));
      extras.push(box, cross);
    }
    if (value === null) {
      const input = html("input", {
        "aria-label": `Value of ${name}`,
        value: working().written[at] ?? "",
        autocomplete: "off",
      });
      input.oninput = () => changed({ written: { ...working().written, [at]: input.value } });
      const width = Math.max(60, (nodes.at(-1)?.value ?? "").length * LETTER + 28);
      extras.push(
        svg("foreignObject", { x: place.x + 22, y: place.y - 22, width, height: 38 }, input),
      );
    }
    return ["visited", extras];
  });
}
