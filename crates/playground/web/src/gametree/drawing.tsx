// Draws a tree, with either the search so far or the boxes for a student's working.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useTyping } from "../parts/fields";
import { Viewport } from "../parts/viewport";
import {
  BESIDE,
  bounds,
  type Layout,
  LEVEL,
  layOut,
  leafWidth,
  type Place,
  short,
  tagWidth,
} from "./layout";
import { canCut, input, type Node, type Step, type Trace, working, write } from "./model";

const SHAPES: Record<string, string> = {
  max: "M0 -24L23 15H-23z",
  min: "M0 24L23 -15H-23z",
  chance: "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0 -36 0",
};
const SQUARE = "M-18 -18h36v36h-36z";
/** At this scale, names are 9 pixels high. */
const LEGIBLE = 0.65;
/** At this scale, a box to tick is 24 pixels wide. */
const TOUCHABLE = 0.87;

/** A node's classes, and what else is drawn with it. */
type Decorate = (at: number, place: Place, layout: Layout) => [string, ComponentChildren];

/** A point on the edge into a node, clear of both its ends. */
function onEdge({ x, y, parent }: Place, share = 0.36): { x: number; y: number } {
  return { x: x + ((parent?.x ?? x) - x) * share, y: y - LEVEL * share };
}

/** Small words on a backing that hides the edges behind them. */
function Tag({ x, y, words }: { x: number; y: number; words: string }) {
  return (
    <>
      <rect
        class="backing"
        x={x - tagWidth(words) / 2}
        y={y - 9}
        width={tagWidth(words)}
        height={18}
        rx={9}
      />
      <text class="small" x={x} y={y}>
        {words}
      </text>
    </>
  );
}

function Figure({ node: { name, value, mover }, place: { x, y } }: { node: Node; place: Place }) {
  if (value !== null) {
    return (
      <>
        <rect
          class="shape"
          x={x - leafWidth(value) / 2}
          y={y - 15}
          width={leafWidth(value)}
          height={30}
          rx={6}
        />
        <text class="strong" x={x} y={y}>
          {short(value)}
        </text>
        <text class="haloed" x={x} y={y + 29}>
          {short(name)}
        </text>
      </>
    );
  }
  const fits = name.length <= 2;
  return (
    <>
      <path class="shape" transform={`translate(${x} ${y})`} d={SHAPES[mover] ?? SQUARE} />
      <text class={fits ? "" : "haloed"} x={x} y={fits ? y : y - 33}>
        {short(name)}
      </text>
      {!SHAPES[mover] && <Tag x={x} y={y + 31} words={mover} />}
    </>
  );
}

/** `current` is outlined, and kept in view. */
function Tree({
  trace,
  decorate,
  current,
  cause,
}: {
  trace: Trace;
  decorate: Decorate;
  current?: number;
  cause?: unknown;
}) {
  const layout = useMemo(() => layOut(trace), [trace]);
  const parts = layout.places.map((place, at) => {
    const [kind, extras] = decorate(at, place, layout);
    return { at, place, kind, extras, node: trace.nodes[at] as Node };
  });
  const { x, y } = layout.places[current ?? 0] ?? { x: 0, y: 0 };
  return (
    <Viewport
      id="window"
      label="The tree"
      size={layout.size}
      legible={input.now.mode === "practise" ? TOUCHABLE : LEGIBLE}
      focus={[x, y]}
      cause={cause}
    >
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: Its window has the name. */}
      <svg id="tree" viewBox={`0 0 ${layout.size.join(" ")}`}>
        {parts.map(
          ({ at, kind, place: { x, y, parent } }) =>
            parent && <line key={at} class={kind} x1={parent.x} y1={parent.y} x2={x} y2={y} />,
        )}
        {parts.map(({ at, kind, place, node, extras }) => (
          <g key={`node ${at}`} class={at === current ? `${kind} current` : kind} data-node={at}>
            <title>{`${node.name}: ${node.value ?? node.mover}`}</title>
            <Figure node={node} place={place} />
            {node.probability !== null && (
              <text class="haloed small" {...onEdge(place)}>
                {Number(node.probability.toPrecision(3))}
              </text>
            )}
            {extras}
          </g>
        ))}
      </svg>
    </Viewport>
  );
}

/** The tree after this many steps. */
export function SearchSoFar({ trace, count }: { trace: Trace; count: number }) {
  const { nodes, steps, prunes, line } = trace;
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
  const isOver = count === steps.length;
  const decorate: Decorate = (at, place) => {
    const { x, y } = place;
    const seen = known.get(at);
    if (!seen)
      return [
        pruned.has(at) ? "pruned" : "",
        crossed.has(at) && (
          <text key="cut" class="haloed cross" {...onEdge(place)}>
            ✕
          </text>
        ),
      ];
    const notes = (
      <>
        <text class="haloed value" x={x + BESIDE} y={y - 4}>
          {short(seen.value ?? "")}
        </text>
        {prunes && seen.alpha && seen.beta && (
          <Tag x={x} y={y + 35} words={bounds(seen.alpha, seen.beta)} />
        )}
      </>
    );
    return [
      isOver && line.includes(at) ? "visited best" : "visited",
      nodes[at]?.value === null && notes,
    ];
  };
  return (
    <Tree trace={trace} decorate={decorate} current={isOver ? undefined : steps[count - 1]?.node} />
  );
}

function Cutter({ at, name, place }: { at: number; name: string; place: Place }) {
  const { cuts } = working.value;
  const { x, y } = onEdge(place);
  const toggle = (): void =>
    write({ cuts: cuts.includes(at) ? cuts.filter((it) => it !== at) : [...cuts, at] });
  return (
    <foreignObject x={x - 18} y={y - 18} width={36} height={36}>
      <input
        type="checkbox"
        class="cutter"
        aria-label={`Cut above ${name}`}
        checked={cuts.includes(at)}
        onChange={toggle}
      />
    </foreignObject>
  );
}

function Blank({
  at,
  name,
  place,
  width,
}: {
  at: number;
  name: string;
  place: Place;
  width: number;
}) {
  const { written } = working.value;
  const typing = useTyping(written[at] ?? "", (text, gesture) =>
    write({ written: { ...written, [at]: text } }, gesture),
  );
  return (
    <foreignObject x={place.x + BESIDE - 4} y={place.y - 22} width={width + 4} height={38}>
      <input aria-label={`Value of ${name}`} {...typing} />
    </foreignObject>
  );
}

/** The tree with boxes to fill in. `mistake` is the node to point out. */
export function Question({ trace, mistake }: { trace: Trace; mistake?: { node: number } | null }) {
  const decorate: Decorate = (at, place, { valueWidth }) => {
    const { name, value } = trace.nodes[at] as Node;
    const boxes = (
      <>
        {canCut(trace, at) && <Cutter at={at} name={name} place={place} />}
        {value === null && <Blank at={at} name={name} place={place} width={valueWidth} />}
      </>
    );
    return ["visited", boxes];
  };
  return <Tree trace={trace} decorate={decorate} current={mistake?.node} cause={mistake} />;
}
