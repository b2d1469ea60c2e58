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
  Remarks,
} from "../parts/fields";
import { start } from "../parts/page";
import { Timeline, within } from "../parts/timeline";
import { Question, SearchSoFar } from "./drawing";
import { check, edit, generate, input, load, mistake, type Trace, trace, write } from "./model";

const MODES: Choices = [
  ["step", "Step through"],
  ["practise", "Practise"],
];
const SEARCHES: Choices = [
  ["alpha-beta", "Alpha-beta"],
  ["strict", "Alpha-beta, no cut on a tie"],
  ["minimax", "Minimax"],
];
const LEVELS: Choices = [
  ["", "As the tree says, or MAX first"],
  ["min,max", "MIN first"],
  ["max,chance", "MAX, chance"],
  ["max,chance,min", "MAX, chance, MIN"],
  ["max,chance,min,chance", "MAX, chance, MIN, chance"],
];
const SHAPES = "▲ is MAX, ▼ is MIN and ● is chance.";

const field = binder(input);
const treeField = binder(input, edit);

function Stepping({ tree: { steps } }: { tree: Trace }) {
  const at = within(input.now.at, steps.length);
  return (
    <div class="controls">
      <p id="says" class="says" role="status">
        {steps[at - 1]?.text ?? "Go forward to begin at the root."}
      </p>
      <Timeline input={input} noun="Step" length={steps.length} intervalMs={700} />
      <p id="help" class="help">
        {SHAPES} A ✕ marks a cut-off, and at the end the heavy line is the best play.
      </p>
    </div>
  );
}

function Practising({ tree: { prunes } }: { tree: Trace }) {
  const found = mistake.value;
  return (
    <div class="controls">
      <p id="says" class="says" role="status">
        {found === null ? "All correct." : found && `First mistake: ${found.why}`}
      </p>
      <div class="row">
        <Button isMain act={check}>
          Check my working
        </Button>
        <Button act={() => write({ written: {}, cuts: [] })}>Clear it</Button>
      </div>
      <p id="help" class="help">
        {input.now.players.trim()
          ? "Beside each node, write the payoffs that it returns, such as 5, 4, 0."
          : `${SHAPES} Beside each node that is visited, write the value that it returns, such as 8, 7/3 or ≤ 2.`}
        {prunes &&
          " Tick the edge above each pruned subtree. A node returns its best value so far, even at a cut-off."}
      </p>
    </div>
  );
}

function Settings() {
  const { fault, value: tree } = trace;
  return (
    <div class="more">
      <Panel title="Tree">
        <Lines
          label="Nested lists, a dict, objects, an s-expression or a CS 188 test file"
          rows={5}
          {...treeField("text")}
        />
        <Message fault={fault?.field === "rules" ? undefined : fault} />
        <Remarks remarks={tree?.remarks} />
        <div class="row">
          <Menu label="Height" choices={["2", "3", "4", "5"]} {...field("height")} />
          <Menu label="Children" choices={["2", "3", "4"]} {...field("children")} />
          <Line label="Seed" hint="any" isNumber {...field("seed")} />
          <Button act={generate}>Random tree</Button>
          <Button act={() => openFile((text) => load(text, ""))}>Open file</Button>
        </div>
      </Panel>
      <Panel title="Rules">
        <div class="row">
          <Menu label="Search" choices={SEARCHES} {...treeField("search")} />
          <Menu label="Levels" choices={LEVELS} {...treeField("levels")} />
        </div>
        <div class="row">
          <Line label="Players, for payoffs" hint="none" isNumber {...treeField("players")} />
          <Line label="Branching, of a list" hint="none" isNumber {...treeField("branching")} />
          <Line label="Depth, to stop at" hint="none" isNumber {...treeField("depth")} />
        </div>
        <Message fault={fault?.field === "rules" ? fault : undefined} />
        {tree && input.now.mode !== "practise" && (
          <Listing id="summary" label="The result">
            {tree.summary}
          </Listing>
        )}
      </Panel>
    </div>
  );
}

function Page() {
  const tree = trace.value;
  const isPractice = input.now.mode === "practise";
  return (
    <>
      <div class="tools">
        <Modes label="Mode" choices={MODES} {...field("mode")} />
      </div>
      <div class="board">
        {tree && isPractice && <Question trace={tree} mistake={mistake.value} />}
        {tree && !isPractice && (
          <SearchSoFar trace={tree} count={within(input.now.at, tree.steps.length)} />
        )}
        {trace.fault && (
          <p class="blank">
            The tree or its rules have an error, which is shown beside them. Correct it, or press
            Undo.
          </p>
        )}
      </div>
      {/* This keeps its place, so that the box for the text does not move while it is typed in. */}
      {!tree && <div class="controls" />}
      {tree && (isPractice ? <Practising tree={tree} /> : <Stepping tree={tree} />)}
      <Settings />
    </>
  );
}

await start("Game trees", input, Page);
