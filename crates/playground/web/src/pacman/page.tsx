import { openFile, saveFile } from "../core/files";
import {
  Button,
  binder,
  type Choices,
  Line,
  Lines,
  Menu,
  Message,
  Modes,
  Panel,
  Remarks,
  Tick,
} from "../parts/fields";
import { start } from "../parts/page";
import { HowToDraw } from "../parts/surface";
import { Timeline } from "../parts/timeline";
import { Viewport } from "../parts/viewport";
import { changeAgent, changeGame, loadMap, openRecord, report, setMode } from "./actions";
import { Maze, Pad } from "./maze";
import {
  board,
  decision,
  type Film,
  type Frame,
  film,
  input,
  names,
  opening,
  type Rules,
  steered,
  turn,
  watching,
} from "./model";

const MODES: Choices = [
  ["watch", "Watch"],
  ["play", "Steer him"],
  ["edit", "Edit the map"],
];
const BRUSHES: Choices = [
  ["#", "Wall"],
  [" ", "Floor"],
  ["P", "Pac-Man"],
  ["G", "Ghost"],
  ["o", "Pill"],
];
const AGENTS: Choices = [
  ["decision-tree", "Decision tree"],
  ["fsm", "State machine"],
  ["behavior-tree", "Behaviour tree"],
  ["gob", "GOB"],
  ["goap", "GOAP"],
  ["htn", "HTN"],
  ["planner", "Planner"],
];
const ENDINGS = { caught: " Caught.", turns: " Time is up.", stopped: "" };
/** The least height of a label in the design, in pixels. */
const LEGIBLE_PIXELS = 10;

const field = binder(input);
const gameField = binder(input, changeGame);
const agentField = binder(input, changeAgent);

function score({ frames, bound, end }: Film): string {
  const { score, power } = frames[turn.value] as Frame;
  const ending = turn.value === frames.length - 1 ? ENDINGS[end] : "";
  return `Score ${score}${bound === null ? "" : ` of at most ${bound}`}.${power > 0 ? ` Power for ${power}.` : ""}${ending}`;
}

function scoring({ square_points, ghost_points, power_turns, turns, cut_corners }: Rules): string {
  const corners = cut_corners ? "" : " No diagonal move may pass a wall.";
  return `Each new square scores ${square_points}. For ${power_turns} turns after the pill, eating the ghost scores ${ghost_points}. A game has ${turns} turns.${corners}`;
}

function Controls() {
  const { mode } = input.now;
  const game = film.value;
  const cancelled = [watching, opening].find((job) => job.isCancelled);
  if (mode === "edit") {
    return (
      <div class="controls">
        <Modes label="Draw" choices={BRUSHES} {...field("brush")} />
        <p id="help" class="help">
          <HowToDraw verb="Draw" /> Pac-Man, the ghost and the pill can be dragged too.
        </p>
      </div>
    );
  }
  return (
    <div class="controls">
      <p id="says" class="says" aria-live={mode === "play" ? "polite" : "off"}>
        {game && score(game)}
        {cancelled && ` Cancelled: ${cancelled.progress?.words}.`}
      </p>
      {mode === "play" && <Pad />}
      <Timeline
        input={input}
        noun="Turn"
        length={(game?.frames.length ?? 1) - 1}
        intervalMs={160}
      />
      {mode === "play" && (
        <div class="row">
          <Button act={() => input.change({ moves: [], at: 0 })}>New game</Button>
        </div>
      )}
      {cancelled && (
        <div class="row">
          <Button act={() => input.change(cancelled.again())}>Try again</Button>
        </div>
      )}
      <Message
        fault={board.fault ? undefined : (opening.fault ?? watching.fault ?? steered.fault)}
      />
      <p id="help" class="help">
        {game && scoring(game.rules)}
        {mode === "play" && (
          <span class="for-mouse">
            {" "}
            Move with the arrow keys or W A S D, go diagonally with Q E Z C, and wait with Space.
            Undo takes a move back.
          </span>
        )}
      </p>
    </div>
  );
}

/** Where the heaviest lines of a design end, which is at the part that chose the move. */
function lowestOutlined(picture: string): [number, number] | undefined {
  const design = new DOMParser().parseFromString(picture, "image/svg+xml");
  const shapes = [...design.querySelectorAll("[stroke-width][d]")].map((shape) => {
    const [x = 0, y = 0] =
      shape
        .getAttribute("d")
        ?.match(/-?[\d.]+/g)
        ?.map(Number) ?? [];
    return { x, y, weight: Number(shape.getAttribute("stroke-width")) };
  });
  const [chosen] = shapes.sort((a, b) => b.weight - a.weight || b.y - a.y);
  return chosen && [chosen.x, chosen.y];
}

function Decision({ game }: { game: Film }) {
  const why = game.frames[turn.value]?.why;
  const picture = decision.value;
  const numbers = (pattern: RegExp): number[] =>
    [...(picture ?? "").matchAll(pattern)].flatMap((it) => it.slice(1).map(Number));
  const [width = 1, height = 1] = numbers(/viewBox="0 0 (\S+) (\S+)"/g);
  const legible =
    LEGIBLE_PIXELS / Math.min(LEGIBLE_PIXELS * 2, ...numbers(/font-size="([\d.]+)"/g));
  return (
    <Panel title="The agent's decision">
      <p id="why" class="why">{`${game.agent} against ${game.ghost}${why ? `: ${why}` : ""}`}</p>
      {picture && (
        <Viewport
          id="design"
          label="The design"
          size={[width, height]}
          legible={legible}
          focus={lowestOutlined(picture) ?? [width / 2, 0]}
        >
          <img
            id="decision"
            draggable={false}
            src={`data:image/svg+xml,${encodeURIComponent(picture)}`}
            alt="The agent's design, with a heavy line round each part that chose this move"
          />
        </Viewport>
      )}
    </Panel>
  );
}

function Settings() {
  const { mode, rules, record } = input.now;
  const watched = opening.value?.film ?? watching.value;
  const game = mode === "play" ? steered.value : watched;
  const usual = names.value?.rules;
  const hasOwnRules = usual && JSON.stringify({ ...usual, ...rules }) !== JSON.stringify(usual);
  return (
    <div class="more">
      {watched && <Decision game={watched} />}
      <Panel title="Game">
        <div class="row">
          <Menu
            label="Agent"
            choices={[...AGENTS, ...(names.value?.agents ?? [])]}
            {...agentField("agent")}
          />
          <Menu label="Ghost" choices={names.value?.ghosts ?? []} {...gameField("ghost")} />
          <Line label="Seed" isNumber {...gameField("seed")} />
        </div>
        <div class="row">
          <Tick label="Shield: allow only safe moves" {...agentField("shield")} />
          <Tick label="The agent knows how this ghost moves" {...agentField("told")} />
        </div>
        <div class="row">
          <Button
            isOff={!game || game.frames.length < 2}
            act={() => saveFile("game.json", `${game?.record}\n`)}
          >
            Save record
          </Button>
          <Button act={() => openFile(openRecord)}>Open record</Button>
          {record && <Button act={() => changeAgent({})}>Let the agent play these settings</Button>}
          {hasOwnRules && (
            <Button act={() => changeGame({ rules: {} })}>Use the usual rules</Button>
          )}
        </div>
      </Panel>
      <Panel title="Map">
        <div class="row">
          {names.value?.maps.map(([name, map]) => (
            <Button key={name} act={() => loadMap(map)}>{`The “${name}” map`}</Button>
          ))}
          <Button act={() => openFile(loadMap)}>Open map file</Button>
          <Tick label="Keep only one ghost and one pill" {...gameField("fit")} />
        </div>
        <Lines
          label="# is a wall, P Pac-Man, G the ghost and o the pill"
          rows={7}
          {...gameField("map")}
        />
        <Message fault={board.fault} />
        <Remarks remarks={board.value?.remarks} />
      </Panel>
      <Panel title="Report on the agent">
        <Line label="Your name" {...field("author")} />
        <Lines
          label="Your notes in Markdown, under headings such as # Design"
          rows={4}
          {...field("notes")}
        />
        <div class="row">
          <Button isMain act={report}>
            Download the PDF
          </Button>
        </div>
      </Panel>
    </div>
  );
}

function Page() {
  const game = film.value;
  const map = board.value;
  return (
    <>
      <div class="tools">
        <Modes label="Mode" choices={MODES} name="mode" value={input.now.mode} set={setMode} />
      </div>
      <div class={`board ${input.now.mode}`}>
        {game ? (
          <Maze rows={game.rows} frames={game.frames.slice(0, turn.value + 1)} />
        ) : (
          map && <Maze rows={map.rows} frames={[map.start]} />
        )}
        {!game && board.fault && (
          <p class="blank">
            The map has an error, which is shown under its text. Correct it, or press Undo.
          </p>
        )}
      </div>
      <Controls />
      <Settings />
    </>
  );
}

await start("Pac-Man", input, Page);
