import { type Cell, cellsOf, Ruled, Squares, sizeOf } from "../parts/cells";
import { Button, binder, type Choices, Menu, Message, Modes, Tick } from "../parts/fields";
import { start } from "../parts/page";
import { HowToDraw, Surface } from "../parts/surface";
import { Timeline } from "../parts/timeline";
import { clear, grab, input, type Search, searches } from "./model";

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
const GROUNDS: Record<string, string> = { "#": "Wall", ".": "Ground" };

const field = binder(input);

function describe({ expanded, generated, cost, cheapest }: Search, count: number): string {
  if (count < expanded.length) return `${count} expanded so far.`;
  const work = `${expanded.length} expanded, ${generated} generated.`;
  if (cost === null || cheapest === null) return `There is no path. ${work}`;
  const [found, least] = [cost, cheapest].map((it) => Number(it.toFixed(2)));
  return `Cost ${found}, ${found === least ? "the cheapest" : `where ${least} is possible`}. ${work}`;
}

function End({ cell: [x, y], name }: { cell: Cell; name: string }) {
  return (
    <g transform={`translate(${x + 0.5} ${y + 0.5})`}>
      <circle class="end" r={0.65} />
      <text class="end-name" transform="scale(0.05)">
        {name}
      </text>
    </g>
  );
}

function Side({ side }: { side: "left" | "right" }) {
  const { map, start, goal, at } = input.now;
  const rows = map.split("\n");
  const search = searches[side].value;
  const isOver = search !== undefined && at >= search.expanded.length;
  const path = (isOver && search.path) || [];
  const hatch = ([x, y]: Cell): string =>
    `M${x} ${y + 0.5}l.5 -.5M${x} ${y + 1}l1 -1M${x + 0.5} ${y + 1}l.5 -.5`;
  return (
    <section class="side" aria-label={`The ${side} search`}>
      <Menu label="Algorithm" choices={ALGORITHMS} {...field(side)} />
      <p id={`${side}-says`} class="says" aria-live={isOver ? "polite" : "off"}>
        {search && describe(search, at)}
      </p>
      <Surface
        id={side}
        label={`The ${side} map`}
        size={sizeOf(rows)}
        grab={grab}
        describe={([x, y]) => GROUNDS[rows[y]?.[x] ?? ""] ?? "Mud"}
      >
        <Ruled size={sizeOf(rows)} />
        <path
          class="mud"
          d={cellsOf(rows, (symbol) => symbol > "1")
            .map(hatch)
            .join("")}
        />
        <Squares kind="wall" cells={cellsOf(rows, (symbol) => symbol === "#")} />
        <Squares kind="expanded" side={0.56} cells={search?.expanded.slice(0, at) ?? []} />
        <polyline class="route" points={path.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ")} />
        <End cell={start} name="S" />
        <End cell={goal} name="G" />
      </Surface>
    </section>
  );
}

function Page() {
  const { left, right } = searches;
  const length = Math.max(...[left, right].map((job) => job.value?.expanded.length ?? 0));
  return (
    <>
      <div class="tools">
        <Modes label="Draw" choices={BRUSHES} {...field("brush")} />
      </div>
      <div class="board">
        <Side side="left" />
        <Side side="right" />
      </div>
      <div class="controls">
        <Message fault={left.fault ?? right.fault} />
        <Timeline input={input} noun="Step" length={length} intervalMs={25} />
        <div class="row">
          <Tick label="Diagonal steps" {...field("diagonals")} />
          <Button act={clear}>Clear the map</Button>
        </div>
      </div>
      <p id="help" class="more help">
        <HowToDraw verb="Draw on either map" /> S and G can be dragged too. A step costs 1 on the
        ground, 5 in the hatched mud, and 3 between the two. A diagonal step costs 1.41 times as
        much. A small square marks each cell that was expanded, and the line is the path.
      </p>
    </>
  );
}

await start("Pathfinding", input, Page);
