import { openFile, saveFile } from "../core/files";
import type { LongJob } from "../core/jobs";
import { sentence } from "../core/notice";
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
  reveal,
} from "../parts/fields";
import { start } from "../parts/page";
import { Timeline } from "../parts/timeline";
import { ask, check, generate, load, loadEmpty, reread, type } from "./actions";
import { Board } from "./board";
import {
  comparing,
  formats,
  found,
  input,
  judging,
  line,
  moves,
  played,
  rating,
  reading,
  replayed,
  type Solved,
  solving,
  type Trial,
  view,
} from "./model";
import type { Move } from "./puzzle";

const TOOLS: Choices = [
  ["play", "Drive"],
  ["car", "Add car"],
  ["wall", "Wall"],
  ["target", "Target"],
  ["erase", "Erase"],
];
const HELP: Record<string, string> = {
  play: "Get the starred car to the arrow. Drag a car, or reach it with Tab and use the arrow keys.",
  car: "Drag from one end of the new car to the other, or hold Shift and use the arrow keys.",
  wall: "Pick a cell to put a wall there, or to take it away.",
  target: "Pick the car that must reach the exit.",
  erase: "Pick a car or a wall to take it away.",
};
const ALGORITHMS: Choices = [
  ["auto", "Fastest"],
  ["bfs", "0: breadth-first"],
  ["blocking", "1: A*, blocking"],
  ["advanced", "2: A*, advanced"],
];
const METRICS: Choices = [
  ["slides", "Slides"],
  ["steps", "Steps"],
];
const MEMORIES: Choices = [
  ["16", "16 MB"],
  ["256", "256 MB"],
  ["1024", "1 GB"],
];
const WAYS: Record<string, string> = { L: "left", R: "right", U: "up", D: "down" };

const field = binder(input);
const readerField = binder(input, reread);

function counted(count: number): string {
  return `${count} ${count === 1 ? input.now.metric.slice(0, -1) : input.now.metric}`;
}

function ifCancelled({ isCancelled, progress }: LongJob<unknown, unknown>): string {
  return isCancelled ? `The search was cancelled: ${progress?.words}.` : "";
}

function describe(job: LongJob<Solved, unknown>, which: string): string {
  if (!job.value) return ifCancelled(job);
  const { count, shortfall } = job.value;
  if (shortfall) return `Not settled, as ${shortfall}.`;
  return count === null
    ? "There is no solution."
    : `The shortest solution ${which} takes ${counted(count)}.`;
}

/** Whether the board shows the position that the solver was asked about. */
function isWhereAsked(): boolean {
  return input.now.tool === "play" && played.value.length === moves.value.length;
}

function hint(): Move | undefined {
  return input.now.isHint && isWhereAsked() ? found.value[0] : undefined;
}

function verdict(): string {
  const words = judging.value ?? replayed.value?.verdict;
  return words ? `${sentence(words)} ${ifCancelled(judging)}` : "";
}

function Says() {
  const position = view.value;
  const next = hint();
  const sentences = position && [
    position.solved
      ? `Solved in ${counted(position.count)}.`
      : `${counted(position.count)} so far.`,
    describe(rating, "from the start"),
    next && `Move ${next.car} ${WAYS[next.direction]} by ${next.distance}.`,
    isWhereAsked() && describe(solving, "from here"),
    isWhereAsked() && ifCancelled(comparing),
    verdict(),
  ];
  return (
    <p id="says" class="says" role="status">
      {input.now.tool === "play" && sentences?.filter(Boolean).join(" ")}
    </p>
  );
}

function Trials({ trials }: { trials: Trial[] }) {
  const cells = ({ status, count, stats }: Trial) => [
    { solved: count, unsolvable: "none", limit: "out of memory" }[status],
    stats.expanded,
    stats.generated,
    Math.round(stats.seconds * 1000),
  ];
  return (
    <table id="trials" ref={reveal}>
      <caption>The assignment's three searches</caption>
      <thead>
        <tr>
          {["Search", "Moves", "Expanded", "Generated", "ms"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {trials.map((trial, mode) => (
          <tr key={trial.algorithm}>
            <td>{`${mode}: ${trial.algorithm}`}</td>
            {cells(trial).map((cell, at) => (
              <td key={`${trial.algorithm} ${at}`}>{cell?.toLocaleString("en")}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Controls() {
  const isOff = !view.value;
  const soFar = found.value
    .map(({ car, direction, distance }) => `${car} ${direction} ${distance}\n`)
    .join("");
  const answer =
    !input.now.isHint &&
    found.value.length > 0 &&
    (solving.value?.text ?? `# the best so far\n${soFar}`);
  return (
    <div class="controls">
      <Says />
      <Timeline input={input} noun="Move" length={line.value.length} intervalMs={600} />
      <div class="row">
        <Button isMain isOff={isOff} act={() => ask("solve")}>
          Solve from here
        </Button>
        <Button isOff={isOff} act={() => ask("hint")}>
          Hint
        </Button>
        <Button isOff={isOff} act={() => ask("compare")}>
          Compare searches
        </Button>
      </div>
      <Message
        fault={view.fault ?? solving.fault ?? comparing.fault ?? judging.fault ?? rating.fault}
      />
      <p id="help" class="help">
        {HELP[input.now.tool]}
      </p>
      {comparing.value && isWhereAsked() && <Trials trials={comparing.value.trials} />}
      {answer && (
        <Listing id="answer" label="The solution">
          {answer}
        </Listing>
      )}
    </div>
  );
}

function Settings() {
  const { file, text, number } = input.now;
  const count = reading.value?.count ?? 1;
  return (
    <div class="more">
      <Panel title="Puzzle">
        <Lines
          label={
            file
              ? `The text of ${file}`
              : "Paste the course's format, a grid, a jams file, CSV, ITB or a matrix"
          }
          rows={7}
          name="text"
          value={text}
          set={type}
        />
        <Message fault={reading.value?.fault ?? reading.fault} />
        <div class="row">
          <Button act={() => openFile((text, name) => load(text, name))}>Open file</Button>
          <Button act={() => saveFile(file || "puzzle.txt", text)}>Save</Button>
          {(count > 1 || number !== "1") && (
            <Line label={`Puzzle, of ${count}`} isNumber {...readerField("number")} />
          )}
        </div>
        <div class="row">
          <Menu label="Size" choices={["5", "6", "7", "9", "12"]} {...field("size")} />
          <Button act={generate}>Random puzzle</Button>
          <Button act={loadEmpty}>Empty board</Button>
        </div>
        <div class="row">
          <Line label="Target" hint="automatic" {...readerField("target")} />
          <Line label="Size of a CSV board" hint="automatic" isNumber {...readerField("side")} />
          <Menu
            label="Format"
            choices={[["", "Any"], ...(formats.value ?? [])]}
            {...readerField("format")}
          />
        </div>
      </Panel>
      <Panel title="Solver">
        <div class="row">
          <Menu label="Search" choices={ALGORITHMS} {...field("algorithm")} />
          <Menu label="Count" choices={METRICS} {...field("metric")} />
          <Menu label="Memory" choices={MEMORIES} {...field("megabytes")} />
        </div>
      </Panel>
      <Panel title="Check a solution from the start">
        <Lines
          label="The number of moves and then a move to a line, or moves such as C-1 F+4"
          rows={4}
          {...field("solution")}
        />
        <Message fault={replayed.fault ?? replayed.value?.flaw} />
        <div class="row">
          <Button isOff={!view.value} act={check}>
            Check
          </Button>
          <p id="verdict" class="says">
            {!replayed.value?.flaw && verdict()}
          </p>
        </div>
      </Panel>
    </div>
  );
}

function Page() {
  const shown = view.value?.puzzle ?? (view.fault && reading.value?.puzzle);
  return (
    <>
      <div class="tools">
        <Modes label="Tool" choices={TOOLS} {...field("tool")} />
      </div>
      <div class="board">
        {shown && <Board puzzle={shown} hinted={hint()?.car} />}
        {(reading.value?.fault ?? reading.fault) && (
          <p class="blank">
            The puzzle has an error, which is shown under its text. Correct it, or press Undo.
          </p>
        )}
      </div>
      <Controls />
      <Settings />
    </>
  );
}

await start("Rush Hour", input, Page);
