// Asking a module in a worker, one request at a time.

import type { Progress } from "./input";

/** A request that is no longer wanted has this long to end by itself, since a new worker is slow to start. */
const PATIENCE_MS = { short: 2000, long: 100 };

const CRASHES: Record<string, string> = {
  memory:
    "The work stopped, most likely because the browser had no more memory for it. Nothing is lost.",
  loading: "This page's program could not be loaded. Check the connection, and try again.",
};

export interface Options {
  abort?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export class Engine {
  readonly #module: string;
  readonly #patienceMs: number;
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(module: string, work: "short" | "long") {
    this.#module = module;
    this.#patienceMs = PATIENCE_MS[work];
  }

  /** It throws a `Fault`. After an abort, whatever it gives is of no use. */
  ask<T>(request: unknown, options: Options = {}): Promise<T> {
    const answer = this.#last.then(() => this.#run<T>(request, options));
    this.#last = answer.catch(() => {});
    return answer;
  }

  #run<T>(request: unknown, { abort, onProgress }: Options): Promise<T> {
    abort?.throwIfAborted();
    this.#worker ??= new Worker(new URL("js/worker.js", document.baseURI), {
      type: "module",
      name: this.#module,
    });
    const worker = this.#worker;
    const ended = new AbortController();
    let timer: number | undefined;
    return new Promise<T>((resolve, reject) => {
      const endWorker = (cause: string): void => {
        worker.terminate();
        this.#worker = undefined;
        reject({ message: CRASHES[cause] });
      };
      const giveUp = (): void => {
        timer = setTimeout(endWorker, this.#patienceMs);
      };
      abort?.addEventListener("abort", giveUp, { signal: ended.signal });
      worker.onerror = () => endWorker("loading");
      worker.onmessage = ({ data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("answer" in data) resolve(data.answer);
        else if ("fault" in data) reject(data.fault);
        else endWorker(data.crash);
      };
      worker.postMessage(JSON.stringify(request));
    }).finally(() => {
      clearTimeout(timer);
      ended.abort();
    });
  }
}
