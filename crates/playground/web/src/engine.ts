// Asking a module in a worker. To cancel is to end the worker, and the next request starts another.

import { button, html } from "./dom.js";
import { clearFaults, type Fault, showFault } from "./faults.js";

const CANCELLED = Symbol("cancelled");
/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 200;

const CRASHES: Record<string, string> = {
  memory:
    "The work stopped, most likely because the browser had no more memory for it. Nothing is lost.",
  loading: "This page's program could not be loaded. Check the connection, and try again.",
};

export class Engine {
  readonly #module: string;
  #worker: Worker | undefined;
  #reject: (reason: unknown) => void = () => {};

  constructor(module: string) {
    this.#module = module;
  }

  /** It takes one request at a time. */
  ask<T, P = never>(request: object | string, onProgress?: (progress: P) => void): Promise<T> {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
      name: this.#module,
    });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      worker.onerror = () => this.stop({ message: CRASHES.loading });
      worker.onmessage = ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("answer" in data) resolve(data.answer);
        else if ("fault" in data) reject(data.fault);
        else this.stop({ message: CRASHES[data.crash] });
      };
      worker.postMessage(JSON.stringify(request));
    });
  }

  stop(reason: unknown = CANCELLED): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#reject(reason);
  }
}

async function reporting(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    if (thrown !== CANCELLED) showFault(thrown as Fault);
  }
}

/** Short jobs, which are done in the order that they were given. */
export class Queue {
  readonly #engine: Engine;
  #last = Promise.resolve();

  constructor(module: string) {
    this.#engine = new Engine(module);
  }

  add(work: (engine: Engine) => Promise<void>): void {
    this.#last = this.#last.then(() => reporting(() => work(this.#engine)));
  }
}

/** One long job at a time, with its progress and a button that cancels it. */
export class Task {
  readonly #engine: Engine;
  readonly #words = html("p");
  readonly #bar = html("progress", { "aria-label": "Progress" });
  readonly #panel = html(
    "div",
    { id: "task", class: "panel", hidden: "" },
    this.#bar,
    this.#words,
    button("Cancel", () => this.cancel()),
  );
  #timer: number | undefined;
  #detail = "";

  constructor(module: string) {
    this.#engine = new Engine(module);
    document.body.append(this.#panel);
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.cancel();
    });
  }

  async run(label: string, work: (engine: Engine) => Promise<void>): Promise<void> {
    this.cancel();
    clearFaults();
    this.show("");
    const start = performance.now();
    const timer = setInterval(() => {
      this.#panel.hidden = false;
      this.#words.textContent = `${label}, ${Math.floor((performance.now() - start) / 1000)} s. ${this.#detail}`;
    }, QUIET_MS);
    this.#timer = timer;
    await reporting(() => work(this.#engine));
    if (this.#timer === timer) this.#end();
  }

  show(detail: string, share?: number): void {
    this.#detail = detail;
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  cancel(): void {
    if (this.#timer !== undefined) this.#engine.stop();
    this.#end();
  }

  #end(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#panel.hidden = true;
  }
}
