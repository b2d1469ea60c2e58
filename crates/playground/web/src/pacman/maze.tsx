// Draws one moment of a game, and takes the keys or the strokes of the mode.

import { type Cell, Cells, cellsOf, sizeOf } from "../parts/cells";
import { Button } from "../parts/fields";
import { Surface } from "../parts/surface";
import { grab, steer } from "./actions";
import { type Frame, input } from "./model";

const PACMAN = "M0 0L.5 -.36A.62 .62 0 1 0 .5 .36z";
const GHOST = "M-.48 .52V-.06a.48 .48 0 0 1 .96 0V.52l-.24 -.2l-.24 .2l-.24 -.2z";
const SYMBOLS: Record<string, string> = {
  "#": "Wall",
  P: "Pac-Man",
  G: "The ghost",
  o: "The pill",
};

/** Each move with its button's sign and its keys. Letters go by their place on the keyboard. */
const MOVES: [move: string, sign: string, ...codes: string[]][] = [
  ["NW", "↖", "KeyQ", "Numpad7"],
  ["N", "↑", "KeyW", "Numpad8", "ArrowUp"],
  ["NE", "↗", "KeyE", "Numpad9"],
  ["W", "←", "KeyA", "Numpad4", "ArrowLeft"],
  ["stay", "wait", "Space", "Numpad5"],
  ["E", "→", "KeyD", "Numpad6", "ArrowRight"],
  ["SW", "↙", "KeyZ", "Numpad1"],
  ["S", "↓", "KeyS", "KeyX", "Numpad2", "ArrowDown"],
  ["SE", "↘", "KeyC", "Numpad3"],
];

function onGameKey(event: KeyboardEvent): void {
  const move = MOVES.find(([, , ...codes]) => codes.includes(event.code))?.[0];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  steer(move);
}

// Game keys also reach the game when nothing has the focus, as after a reload.
addEventListener("keydown", (event) => {
  const isFree =
    event.target === document.body ||
    (event.code !== "Space" && event.target instanceof HTMLButtonElement);
  if (input.now.mode === "play" && isFree) onGameKey(event);
});

export function Pad() {
  return (
    <div id="pad" data-repeats>
      {MOVES.map(([move, sign]) => (
        <Button key={move} label={move === "stay" ? sign : `Move ${move}`} act={() => steer(move)}>
          {sign}
        </Button>
      ))}
    </div>
  );
}

/** `frames` are those up to the one that is shown. */
export function Maze({ rows, frames }: { rows: string[]; frames: Frame[] }) {
  const { mode } = input.now;
  const { pacman, ghost, pill, power } = frames.at(-1) as Frame;
  const [width, height] = sizeOf(rows);
  const visited = new Set(frames.map((frame) => `${frame.pacman}`));
  const unvisited = cellsOf(rows, (symbol) => symbol !== "#").filter(
    (cell) => !visited.has(`${cell}`),
  );
  const [fromX, fromY] = frames.at(-2)?.pacman ?? pacman;
  const facing = (Math.atan2(pacman[1] - fromY, pacman[0] - fromX) * 180) / Math.PI;
  const at = ([x, y]: Cell): string => `translate(${x + 0.5} ${y + 0.5})`;
  return (
    <Surface
      id="maze"
      label="The maze"
      size={[width, height]}
      grab={mode === "edit" ? grab : undefined}
      onGameKey={mode === "play" ? onGameKey : undefined}
      describe={([x, y]) => SYMBOLS[rows[y]?.[x] ?? ""] ?? "Floor"}
    >
      <rect class="floor" width={width} height={height} />
      <Cells kind="wall" cells={cellsOf(rows, (symbol) => symbol === "#")} />
      <Cells kind="dots" side={0.2} cells={unvisited} />
      {pill && <circle class="pill" r={0.36} transform={at(pill)} />}
      <path class="hero" d={PACMAN} transform={`${at(pacman)} rotate(${facing})`} />
      <path class={power > 0 ? "ghost afraid" : "ghost"} d={GHOST} transform={at(ghost)} />
    </Surface>
  );
}
