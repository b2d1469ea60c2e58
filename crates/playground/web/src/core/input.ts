// All that the user has entered on a page, as one value. Every change to it is a step that can be undone.

import { batch, computed, signal } from "@preact/signals";

const MOST_STEPS = 500;

/** How far some long work had come. */
export interface Progress<Move = unknown> {
  words: string;
  /** The best so far. */
  moves?: Move[] | null;
}

/** What every page's input has. */
export interface Common {
  /** The fingerprint of the request that a button has asked for. */
  asked: string;
  /** Long work that was cancelled, by the fingerprint of its request. */
  cancelled: Record<string, Progress>;
}

export interface History<S> {
  past: S[];
  now: S;
  future: S[];
}

export class Input<Own extends object> {
  readonly example: Own & Common;
  readonly history;
  /** What made the last step. Its further changes join that step. */
  readonly gesture = signal<object>();
  readonly #now;

  constructor(example: Own) {
    this.example = { ...example, asked: "", cancelled: {} };
    this.history = signal<History<Own & Common>>({ past: [], now: this.example, future: [] });
    this.#now = computed(() => this.history.value.now);
  }

  get now(): Own & Common {
    return this.#now.value;
  }

  /** All the changes of one `gesture` in a row, such as a drag, are one step. */
  change(changes: Partial<Own & Common> | Partial<Common>, gesture?: object): void {
    const { past, now } = this.history.peek();
    const next = { ...now, ...changes };
    if (JSON.stringify(next) === JSON.stringify(now)) return;
    const joins = gesture !== undefined && gesture === this.gesture.peek();
    const steps = joins ? past : [...past.slice(1 - MOST_STEPS), now];
    this.#go({ past: steps, now: next, future: [] }, gesture);
  }

  undo(): void {
    const { past, now, future } = this.history.peek();
    const last = past.at(-1);
    if (last) this.#go({ past: past.slice(0, -1), now: last, future: [now, ...future] });
  }

  redo(): void {
    const { past, now, future } = this.history.peek();
    const [next, ...later] = future;
    if (next) this.#go({ past: [...past, now], now: next, future: later });
  }

  #go(history: History<Own & Common>, gesture?: object): void {
    batch(() => {
      this.history.value = history;
      this.gesture.value = gesture;
    });
  }
}

/** A short text that stands for a value, so that the input can say what a part of it is about. */
export function fingerprint(value: unknown): string {
  // This is FNV-1a.
  const text = JSON.stringify(value) ?? "";
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
