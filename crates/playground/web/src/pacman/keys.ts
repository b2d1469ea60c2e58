// Steering Pac-Man, by the keyboard or by a pad of nine buttons.

import { button, find } from "../dom.js";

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

export function onSteer(isPlaying: () => boolean, steer: (move: string) => void): void {
  find("#pad").append(
    ...MOVES.map(([move, sign]) =>
      button(sign, () => steer(move), { "aria-label": `Move ${move}` }),
    ),
  );
  addEventListener("keydown", (event) => {
    const move = MOVES.find(([, , ...codes]) => codes.includes(event.code))?.[0];
    // A field keeps all its keys. A button keeps Space, and the row of modes its arrows.
    const taken =
      event.code === "Space"
        ? "input, button"
        : event.code.startsWith("Arrow")
          ? "input"
          : "input:not([type=radio])";
    const isTaken = (event.target as Element).closest(`${taken}, select, textarea`);
    if (!move || !isPlaying() || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    steer(move);
  });
}
