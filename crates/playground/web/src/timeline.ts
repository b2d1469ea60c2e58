// The buttons and the slider that move through a solution, a search or a game.

import { button, find, html } from "./dom.js";

export class Timeline {
  readonly element = find("#timeline");
  readonly #slider = html("input", { type: "range", min: 0 });
  readonly #count = html("output", { "aria-live": "off" });
  readonly #toggle = button(
    "Play",
    () => (this.#timer === undefined ? this.play() : this.pause()),
    { class: "primary" },
  );
  readonly #noun: string;
  readonly #intervalMs: number;
  readonly #moved: (at: number) => void;
  #timer: number | undefined;

  constructor(noun: string, intervalMs: number, moved: (at: number) => void) {
    this.#noun = noun;
    this.#intervalMs = intervalMs;
    this.#moved = moved;
    const jump = (to: () => number) => () => {
      this.pause();
      this.#seek(to());
    };
    this.#slider.ariaLabel = noun;
    this.#slider.oninput = jump(() => this.#at);
    this.element.className = "timeline";
    this.element.append(
      button(
        "Back",
        jump(() => this.#at - 1),
      ),
      this.#toggle,
      button(
        "Forward",
        jump(() => this.#at + 1),
      ),
      this.#slider,
      this.#count,
    );
  }

  get #at(): number {
    return this.#slider.valueAsNumber;
  }

  /** Gives the place that it shows, which is within its length. */
  show(at: number, length: number): number {
    for (const it of this.element.querySelectorAll("button")) it.disabled = length === 0;
    this.#slider.max = String(length);
    this.#slider.valueAsNumber = Math.min(at, length);
    this.#count.textContent = `${this.#noun} ${this.#at} of ${length}`;
    return this.#at;
  }

  play(): void {
    this.pause();
    const isAtEnd = (): boolean => this.#at === Number(this.#slider.max);
    if (isAtEnd()) this.#seek(0);
    this.#toggle.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#seek(this.#at + 1);
      if (isAtEnd()) this.pause();
    }, this.#intervalMs);
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#toggle.textContent = "Play";
  }

  #seek(at: number): void {
    this.#moved(this.show(at, Number(this.#slider.max)));
  }
}
