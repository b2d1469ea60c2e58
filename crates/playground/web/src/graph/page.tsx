import { openFile } from "../core/files";
import {
  Button,
  binder,
  type Choices,
  Line,
  Lines,
  Listing,
  Menu,
  Message,
  Modes,
  Panel,
} from "../parts/fields";
import { start } from "../parts/page";
import { HowToDraw } from "../parts/surface";
import { Timeline, within } from "../parts/timeline";
import { Canvas, Question, SearchSoFar, SearchTree } from "./drawing";
import {
  check,
  EXAMPLES,
  edit,
  generate,
  input,
  load,
  mistake,
  type Solved,
  solved,
} from "./model";

const MODES: Choices = [
  ["step", "Step through"],
  ["tree", "Tree"],
  ["practise", "Practise"],
  ["draw", "Draw"],
];
const ALGORITHMS: Choices = [
  ["breadth-first", "Breadth-first"],
  ["depth-first", "Depth-first"],
  ["depth-limited", "Depth-limited"],
  ["iterative-deepening", "Iterative deepening"],
  ["uniform-cost", "Uniform cost"],
  ["greedy", "Greedy"],
  ["astar", "A*"],
  ["idastar", "IDA*"],
];
const PRESETS: Choices = [
  ["", "Usual for the text"],
  ["russell-norvig", "Russell and Norvig"],
  ["cs188", "CS 188"],
];
const DIRECTIONS: Choices = [
  ["", "as the text says"],
  ["yes", "yes"],
  ["no", "no"],
];
const TOOLS: [value: string, words: string, help: string][] = [
  ["node", "Add or move a node", "Press on empty ground to add a node, or drag one."],
  ["one-way", "One-way edge", "Drag from one node to another. The edge costs the number."],
  ["two-way", "Two-way edge", "Drag from one node to another. The edge costs the number."],
  ["estimate", "Estimate", "Press on a node, to give it the number as its estimate."],
  ["start", "Start", "Press on the node to start from."],
  ["goal", "Goal", "Press on a node to make it a goal, or no longer one."],
  ["erase", "Erase", "Press on a node to erase it, or drag between two to erase their edge."],
];

const field = binder(input);
const searchField = binder(input, edit);
const orPreset = (...choices: string[]): Choices => [["", "as the preset"], ...choices];

function Algorithm() {
  return (
    <div class="row">
      <Menu label="Algorithm" choices={ALGORITHMS} {...searchField("algorithm")} />
      {input.now.algorithm === "depth-limited" && (
        <Line label="Depth" isNumber {...searchField("depth")} />
      )}
      <Menu label="Preset" choices={PRESETS} {...searchField("preset")} />
    </div>
  );
}

function Stepping({
  solved: { steps, table, result, isWhole, rules, lesson },
}: {
  solved: Solved;
}) {
  const at = within(input.now.at, steps.length);
  const [titles = [], ...rows] = table;
  const frontier = steps[at - 1]?.fate === "goal" ? "" : ` Frontier: ${rows[at - 1]?.at(-1)}`;
  const step = at === 0 ? "Go forward to begin at the start." : `${steps[at - 1]?.text}${frontier}`;
  return (
    <div class="controls">
      <p id="says" class="says" role="status">
        {at === steps.length ? `Path: ${result}.` : step}
      </p>
      {input.now.mode === "step" && (
        <Timeline input={input} noun="Step" length={steps.length} intervalMs={900} />
      )}
      <Algorithm />
      <p id="help" class="help">
        {rules} {lesson}{" "}
        {input.now.mode === "step"
          ? "Expanded nodes are filled, and the frontier's are dashed."
          : "Small numbers give the order of expansion."}
        {!isWhole && ` Only the first ${steps.length} steps are shown.`}
      </p>
      <Listing id="steps" label="The steps so far">
        <table>
          <thead>
            <tr>
              {titles.map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, at).map((row) => (
              <tr key={row[0]}>
                {titles.map((title, column) => (
                  <td key={title}>{row[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Listing>
    </div>
  );
}

function Practising({ solved: { rules } }: { solved: Solved }) {
  const found = mistake.value;
  return (
    <div class="controls">
      <p id="says" class="says" role="status">
        {found === null ? "All correct." : found && `First mistake: ${found}`}
      </p>
      <div class="row">
        <Line label="The nodes that are expanded, in order" {...field("order")} />
        <Button isMain act={check}>
          Check my order
        </Button>
        <Button act={() => input.change({ order: "" })}>Clear it</Button>
      </div>
      <Algorithm />
      <p id="help" class="help">
        Press on the nodes, or type their names. {rules} Children come in the order of the text's
        edges.
      </p>
    </div>
  );
}

function Drawing({ solved: { summary } }: { solved: Solved }) {
  return (
    <div class="controls">
      <div class="row">
        <Menu
          label="Tool"
          choices={TOOLS.map(([value, words]) => [value, words])}
          {...field("tool")}
        />
        <Line label="Number" {...field("number")} />
      </div>
      <p id="says" class="says" role="status">
        {summary}
      </p>
      <p id="help" class="help">
        {TOOLS.find(([value]) => value === input.now.tool)?.[2]} <HowToDraw verb="Draw" /> Each
        change writes the text afresh.
      </p>
    </div>
  );
}

function Settings() {
  const { fault, value } = solved;
  return (
    <div class="more">
      <Panel title="Graph">
        <Lines
          label="Lines such as S -> A 3, Python dicts, DOT or a CS 188 test file"
          rows={7}
          {...searchField("text")}
        />
        <Message fault={fault?.field === "rules" ? undefined : fault} />
        <div class="row">
          <Menu label="Directed" choices={DIRECTIONS} {...searchField("directed")} />
          <Line label="Start" hint="the text's" {...searchField("start")} />
          <Line label="Goal" hint="the text's" {...searchField("goal")} />
        </div>
        <div class="row">
          {Object.entries(EXAMPLES).map(([name, text]) => (
            <Button key={name} act={() => load(text)}>
              {name}
            </Button>
          ))}
          <Button act={() => openFile(load)}>Open file</Button>
        </div>
        <div class="row">
          <Menu label="Nodes" choices={["6", "8", "12", "20"]} {...field("nodes")} />
          <Line label="Seed" hint="any" isNumber {...field("seed")} />
          <Button act={generate}>Random graph</Button>
        </div>
      </Panel>
      <Panel title="Conventions">
        <div class="row">
          <Menu
            label="Search"
            choices={orPreset("tree", "path", "graph")}
            {...searchField("search")}
          />
          <Menu
            label="Goal test"
            choices={orPreset("generation", "removal")}
            {...searchField("goalTest")}
          />
          <Menu
            label="Ties"
            choices={orPreset("oldest", "newest", "name", "path")}
            {...searchField("ties")}
          />
          <Menu label="Repeats" choices={orPreset("replace", "keep")} {...searchField("repeats")} />
          <Menu label="Reopen" choices={orPreset("yes", "no")} {...searchField("reopen")} />
        </div>
      </Panel>
      {value?.verdict && input.now.mode !== "practise" && (
        <Panel title="The heuristic">
          <Listing id="verdict" label="The verdict on the heuristic">
            {value.verdict}
          </Listing>
        </Panel>
      )}
    </div>
  );
}

function Page() {
  const { value, fault } = solved;
  const { mode, at } = input.now;
  const Board = { tree: SearchTree, practise: Question, draw: Canvas }[mode];
  const Controls = { practise: Practising, draw: Drawing }[mode] ?? Stepping;
  return (
    <>
      <div class="tools">
        <Modes label="Mode" choices={MODES} {...searchField("mode")} />
      </div>
      <div class="board">
        {value &&
          (Board ? (
            <Board solved={value} />
          ) : (
            <SearchSoFar solved={value} count={within(at, value.steps.length)} />
          ))}
        {fault && (
          <p class="blank">
            The graph or its rules have an error, which is shown beside them. Correct it, or press
            Undo.
          </p>
        )}
      </div>
      {value ? (
        <Controls solved={value} />
      ) : (
        <div class="controls">
          <Algorithm />
          <Message fault={fault?.field === "rules" ? fault : undefined} />
        </div>
      )}
      <Settings />
    </>
  );
}

await start("Graph search", input, Page);
