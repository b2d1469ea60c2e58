// Draws the library's pictures: to look at, to pick nodes from, or to draw on.

import { useSignal } from "@preact/signals";
import { type Cell, isSame } from "../parts/cells";
import { type Stroke, Surface } from "../parts/surface";
import { Viewport } from "../parts/viewport";
import { append, draw, type Figure, input, type Picture, type Solved } from "./model";

/** The height of a figure, and the width of a cell, in a picture's pixels. */
const HEIGHT = 48;
const CELL = 40;
/** At this scale, names are 8 pixels high. */
const LEGIBLE = 0.6;
/** The cells that there are to draw on, at least, and to spare beyond the graph. */
const LEAST_CELLS: Cell = [15, 11];
const SPARE_CELLS = 3;

function Pill({ at: [x, y], size, kind }: { at: Cell; size: Cell; kind: string }) {
  const [width, height] = size;
  return (
    <rect
      class={kind}
      x={x - width / 2}
      y={y - height / 2}
      width={width}
      height={height}
      rx={height / 2}
    />
  );
}

function Tag({ at, words, kind }: { at: Cell; words: string; kind: string }) {
  return words ? (
    <g class={kind}>
      <Pill at={at} size={[8 * words.length + 9, 17]} kind="backing" />
      <text x={at[0]} y={at[1]}>
        {words}
      </text>
    </g>
  ) : null;
}

interface Looks {
  /** A node's classes. */
  classes?(node: number): string;
  /** The nodes of the path to show, if the picture has none. */
  path?: number[];
  pick?(node: number): void;
}

function Shapes({ picture, classes, path = [], pick }: Looks & { picture: Picture }) {
  const follows = (from: number, to: number): boolean =>
    path.some((node, at) => node === from && path[at + 1] === to);
  const figure = ({ at, width, name, note, badge, is_goal, is_on_path }: Figure, node: number) => (
    // biome-ignore lint/a11y/noStaticElementInteractions: A keyboard types the names instead.
    <g
      class={["node", classes?.(node), badge && "closed", is_on_path && "on-path"]
        .filter(Boolean)
        .join(" ")}
      onClick={pick && (() => pick(node))}
    >
      {is_goal && <Pill at={at} size={[width + 9, HEIGHT + 9]} kind="ring" />}
      <Pill at={at} size={[width, HEIGHT]} kind="shape" />
      <text class="strong" x={at[0]} y={at[1] - (note ? 8 : 0)}>
        {name}
      </text>
      <text class="small" x={at[0]} y={at[1] + 9}>
        {note}
      </text>
      <Tag at={[at[0] + width / 2 - 6, at[1] - 22]} words={badge} kind="badge" />
    </g>
  );
  return (
    <g class="graph-shapes">
      {picture.arrows.map(({ ends, curve: [from, control, to], head, is_on_path }) => {
        const isTaken = ends && (follows(...ends) || (!head && follows(ends[1], ends[0])));
        return (
          <g class={is_on_path || isTaken ? "edge on-path" : "edge"}>
            <path d={`M${from}Q${control} ${to}`} />
            {head && <polygon points={head.join(" ")} />}
          </g>
        );
      })}
      {picture.arrows.map(({ label, label_at }) => (
        <Tag at={label_at} words={label} kind="cost" />
      ))}
      {picture.figures.map(figure)}
    </g>
  );
}

function Framed({ picture, label, ...looks }: Looks & { picture: Picture; label: string }) {
  const [left, top, width, height] = picture.frame;
  const [x, y] = picture.figures[looks.path?.at(-1) ?? 0]?.at ?? [0, 0];
  return (
    <Viewport
      id="window"
      label={label}
      size={[width, height]}
      legible={LEGIBLE}
      focus={[x - left, y - top]}
    >
      <svg id="graph" viewBox={picture.frame.join(" ")} role="img" aria-label={label}>
        <Shapes picture={picture} {...looks} />
      </svg>
    </Viewport>
  );
}

export function SearchSoFar({ solved, count }: { solved: Solved; count: number }) {
  const steps = solved.steps.slice(0, count);
  const last = steps.at(-1);
  const round = steps.slice(steps.findLastIndex((step) => step.path.length === 1));
  const expanded = round.filter((step) => step.fate === "expanded").map((it) => it.path.at(-1));
  const classes = (node: number): string =>
    [
      expanded.includes(node) && "closed",
      last?.frontier.includes(node) && "waiting",
      last?.path.at(-1) === node && "current",
    ]
      .filter(Boolean)
      .join(" ");
  return (
    <Framed picture={solved.picture} label={solved.summary} classes={classes} path={last?.path} />
  );
}

export function SearchTree({ solved: { tree } }: { solved: Solved }) {
  if (!tree) return <p class="blank">This search tree has too many nodes to draw.</p>;
  return <Framed picture={tree} label="The search tree" />;
}

export function Question({ solved: { picture, summary, names } }: { solved: Solved }) {
  return (
    <Framed
      picture={picture}
      label={summary}
      classes={() => "pickable"}
      pick={(node) => append(names[node] ?? "")}
    />
  );
}

/** What a stroke from one cell to another does, with the node at each, if anything. */
function change(tool: string, [from, to]: (number | undefined)[], cell: Cell): object | undefined {
  const { number } = input.now;
  if (from === undefined) return tool === "node" ? { add: cell } : undefined;
  if (tool === "node") return { move: [from, cell] };
  if (to === undefined) return undefined;
  if (tool === "erase") return from === to ? { remove: from } : { part: [from, to] };
  if (tool === "estimate") return { estimate: [to, number] };
  if (tool === "start" || tool === "goal") return { [tool]: to };
  return from === to ? undefined : { join: [[from, to], number, tool === "two-way"] };
}

export function Canvas({ solved: { picture, names } }: { solved: Solved }) {
  const [left, top, width, height] = picture.frame;
  const cells = (end: number, least: number): number =>
    Math.max(Math.ceil(end / CELL) + SPARE_CELLS, least);
  const sketch = useSignal<[Cell, Cell]>();
  const nodeAt = ([x, y]: Cell): number | undefined => {
    const gaps = picture.figures.map(({ at, width }) =>
      Math.hypot(Math.max(Math.abs(x * CELL - at[0]) - (width - HEIGHT) / 2, 0), y * CELL - at[1]),
    );
    return Math.min(...gaps) < 1.5 * CELL ? gaps.indexOf(Math.min(...gaps)) : undefined;
  };
  const grab = (from: Cell): Stroke => ({
    isPiece: nodeAt(from) !== undefined,
    enter: (cell) => {
      sketch.value = [from, cell];
    },
    end: (to) => {
      sketch.value = undefined;
      const isTapOnNode =
        to && isSame(from, to) && input.now.tool === "node" && nodeAt(from) !== undefined;
      const wanted = to && !isTapOnNode && change(input.now.tool, [from, to].map(nodeAt), to);
      if (wanted) draw(wanted);
    },
  });
  const size: Cell = [cells(left + width, LEAST_CELLS[0]), cells(top + height, LEAST_CELLS[1])];
  return (
    <Surface
      id="canvas"
      label="The graph, to draw on"
      size={size}
      margin={0.6}
      grab={grab}
      describe={(cell) => names[nodeAt(cell) ?? -1] ?? ""}
    >
      <rect class="floor" x={-0.6} y={-0.6} width={size[0] + 1.2} height={size[1] + 1.2} rx={0.3} />
      <g transform="translate(0.5 0.5)">
        <g transform={`scale(${1 / CELL})`}>
          <Shapes picture={picture} />
        </g>
        {sketch.value && <path class="sketch" d={`M${sketch.value.join("L")}`} />}
      </g>
    </Surface>
  );
}
