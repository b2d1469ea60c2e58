import { Cells } from "../parts/cells";
import { Button, binder, type Choices, Menu, Message, Modes, Tick } from "../parts/fields";
import { start } from "../parts/page";
import { HowToDraw } from "../parts/surface";
import { THE_END, Timeline, within } from "../parts/timeline";
import { Ground, middle, tilingNow } from "./map";
import { clear, input, plan, type Search, searches } from "./model";

const MODES: Choices = [
  ["searches", "Two searches"],
  ["crowd", "A crowd"],
];
const CROWDS: Choices = [
  ["5", "10 units"],
  ["20", "40 units"],
  ["50", "100 units"],
];
const BRUSHES: Choices = [
  ["#", "Wall"],
  ["5", "Mud"],
  [".", "Ground"],
  ["start", "Start"],
  ["goal", "Goal"],
];
const ALGORITHMS: Choices = [
  ["bfs", "Breadth-first"],
  ["dfs", "Depth-first"],
  ["dijkstra", "Dijkstra"],
  ["astar", "A*"],
  ["weighted", "A* with weight 3"],
  ["greedy", "Greedy best-first"],
];
const SIZES: Choices = [
  ["1", "Unit of 1 cell"],
  ["2", "Unit of 2 by 2"],
  ["3", "Unit of 3 by 3"],
];
const SEARCH_HELP =
  "A step costs 1 on the ground, 5 in the hatched mud, and 3 between the two. A diagonal step costs 1.41 times as much. " +
  "A wide unit pays for the dearest ground that it covers. A small shape marks each cell that was expanded, and the line is the path.";
const CROWD_HELP =
  "The units round S and those round G change places. On each tick a unit waits or steps to one of its four neighbours, " +
  "on any ground. No two ever share a cell or pass through each other.";

const field = binder(input);

function describe({ expanded, generated, cost, cheapest }: Search, count: number): string {
  if (count < expanded.length) return `${count} expanded so far.`;
  const work = `${expanded.length} expanded, ${generated} generated.`;
  if (cost === null || cheapest === null) return `There is no path. ${work}`;
  const [found, least] = [cost, cheapest].map((it) => Number(it.toFixed(2)));
  return `Cost ${found}, ${found === least ? "the cheapest" : `where ${least} is possible`}. ${work}`;
}

function Side({ side }: { side: "left" | "right" }) {
  const { at } = input.now;
  const search = searches[side].value;
  const isOver = search !== undefined && at >= search.expanded.length;
  const path = (isOver && search.path) || [];
  return (
    <section class="side" aria-label={`The ${side} search`}>
      <Menu label="Algorithm" choices={ALGORITHMS} {...field(side)} />
      <p id={`${side}-says`} class="says" aria-live={isOver ? "polite" : "off"}>
        {search && describe(search, at)}
      </p>
      <Ground id={side}>
        <Cells
          kind="expanded"
          tiling={tilingNow()}
          side={0.56}
          cells={search?.expanded.slice(0, at) ?? []}
        />
        <polyline class="route" points={path.map(middle).join(" ")} />
      </Ground>
    </section>
  );
}

function ticks(): number {
  return Math.max(1, ...(plan.value?.paths.map((path) => path.length) ?? [])) - 1;
}

function Crowd() {
  const { paths = [], cost, bound } = plan.value ?? {};
  const tick = within(input.now.at, ticks());
  const places = paths.map((path) => path[tick] ?? path.at(-1) ?? input.now.start);
  return (
    <section class="side" aria-label="The crowd">
      <Menu label="Crowd" choices={CROWDS} {...field("pairs")} />
      <p id="crowd-says" class="says">
        {plan.value &&
          `${paths.length} units take ${cost} ticks in all. With nobody in their way they would take ${bound}.`}
      </p>
      <Ground id="crowd">
        {places.map(([x, y], unit) => (
          <circle
            key={unit}
            class={unit % 2 === 0 ? "unit" : "unit back"}
            r={0.36}
            style={{ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }}
          />
        ))}
      </Ground>
    </section>
  );
}

function Page() {
  const { left, right } = searches;
  const { mode, hexagons } = input.now;
  const isCrowd = mode === "crowd";
  const steps = Math.max(...[left, right].map((job) => job.value?.expanded.length ?? 0));
  const setMode = (to: string): void => {
    if (to !== mode) input.change({ mode: to, at: to === "crowd" ? 0 : THE_END });
  };
  return (
    <>
      <div class="tools">
        <Modes label="Draw" choices={BRUSHES} {...field("brush")} />
      </div>
      <div class="board">
        {isCrowd && <Crowd />}
        {!isCrowd && <Side side="left" />}
        {!isCrowd && <Side side="right" />}
      </div>
      <div class="controls">
        <Message fault={left.fault ?? right.fault ?? plan.fault} />
        <Timeline
          input={input}
          noun={isCrowd ? "Tick" : "Step"}
          length={isCrowd ? ticks() : steps}
          intervalMs={isCrowd ? 250 : 25}
        />
      </div>
      <div class="more">
        <div class="row">
          <Modes label="Show" choices={MODES} name="mode" value={mode} set={setMode} />
          <Button act={clear}>Clear the map</Button>
          {!isCrowd && <Menu label="Unit" choices={SIZES} {...field("size")} />}
          {!isCrowd && <Tick label="Hexagons" {...field("hexagons")} />}
          {!isCrowd && !hexagons && <Tick label="Diagonal steps" {...field("diagonals")} />}
        </div>
        <p id="help" class="help">
          <HowToDraw verb="Draw" /> S and G can be dragged too. {isCrowd ? CROWD_HELP : SEARCH_HELP}
        </p>
      </div>
    </>
  );
}

await start("Pathfinding", input, Page);
