// Results that are derived from the input by a module. None can be shown for a request other than its own.

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "./engine";
import { type Common, fingerprint, type Input, type Progress } from "./input";
import { announce, type Fault } from "./notice";

/** Finished long work is kept for this many requests, so that Undo need not do it again. */
const REMEMBERED = 8;

/** Something that may be under way. With a label, it is shown and can be cancelled. */
export interface Work {
  readonly isBusy: boolean;
  readonly label?: string;
  readonly progress?: Progress | undefined;
  cancel?(): void;
}

export const allWork = signal<Work[]>([]);

interface Outcome<T> {
  key: string;
  isOver: boolean;
  value?: T;
  fault?: Fault;
  progress?: Progress;
}

/** The answer to a request that follows the input. While there is no request, there is no answer. */
export class Job<T> implements Work {
  protected readonly key;
  protected readonly outcome = signal<Outcome<T>>();
  protected readonly attempts = signal(0);

  constructor(engine: Engine, request: () => unknown) {
    const json = computed(() => JSON.stringify(request() || undefined) as string | undefined);
    this.key = computed(() => json.value && fingerprint(json.value));
    allWork.value = [...allWork.peek(), this];
    const wanted = computed(() => (this.isWanted() ? json.value : undefined));
    // A subclass's fields do not exist until its constructor has run.
    queueMicrotask(() => effect(() => this.#follow(engine, wanted.value, this.attempts.value)));
  }

  /** The last answer stays for the moment that the next takes, so that the page does not flicker. */
  get value(): T | undefined {
    return this.key.value ? this.outcome.value?.value : undefined;
  }

  get fault(): Fault | undefined {
    return this.key.value ? this.outcome.value?.fault : undefined;
  }

  get isBusy(): boolean {
    const outcome = this.outcome.value;
    return this.isWanted() && !(outcome?.key === this.key.value && outcome?.isOver);
  }

  protected isWanted(): boolean {
    return this.key.value !== undefined;
  }

  protected recalled(_key: string): Outcome<T> | undefined {
    return undefined;
  }

  protected finish(outcome: Outcome<T>): void {
    this.outcome.value = outcome;
  }

  #follow(engine: Engine, json: string | undefined, _attempt: number): (() => void) | undefined {
    const key = this.key.peek();
    const known = key && this.recalled(key);
    if (!json || !key || known) {
      this.outcome.value = known || undefined;
      return;
    }
    const stop = new AbortController();
    const onProgress = (progress: Progress): void => {
      if (!stop.signal.aborted) this.outcome.value = { key, isOver: false, progress };
    };
    engine
      .ask<T>(JSON.parse(json), { abort: stop.signal, onProgress })
      .then(
        (value) => ({ value }),
        (fault: Fault) => ({ fault }),
      )
      .then((result) => stop.signal.aborted || this.finish({ key, isOver: true, ...result }));
    return () => stop.abort();
  }
}

/**
 * A job that may take long, with a worker of its own. Cancelling it is a step, which puts its best so far
 * into the input. So a link shows that too, and does not start the work again.
 */
export class LongJob<T, Move = unknown> extends Job<T> {
  readonly label: string;
  readonly #input: Input<object>;
  readonly #finished = new Map<string, Outcome<T>>();

  constructor(module: string, input: Input<object>, label: string, request: () => unknown) {
    super(new Engine(module, "long"), request);
    this.#input = input;
    this.label = label;
  }

  override get value(): T | undefined {
    return this.#own?.value;
  }

  override get fault(): Fault | undefined {
    return this.#own?.fault;
  }

  /** How far it has come, or had come when it was cancelled. */
  get progress(): Progress<Move> | undefined {
    return (this.#cancelled ?? this.#own?.progress) as Progress<Move> | undefined;
  }

  get isCancelled(): boolean {
    return this.#cancelled !== undefined;
  }

  cancel(): void {
    const others = Object.entries(this.#input.now.cancelled).slice(-2);
    const own = [this.key.value, this.progress ?? { words: "it had hardly begun" }];
    this.#input.change({ cancelled: Object.fromEntries([...others, own]) });
  }

  /** The change that lets it run again, after a cancel or a crash. */
  again(): Partial<Common> {
    if (this.fault) {
      this.outcome.value = undefined;
      this.attempts.value++;
    }
    return this.isCancelled ? { cancelled: {} } : {};
  }

  get #own(): Outcome<T> | undefined {
    return this.outcome.value?.key === this.key.value ? this.outcome.value : undefined;
  }

  get #cancelled(): Progress | undefined {
    return this.#input.now.cancelled[this.key.value ?? ""];
  }

  protected override isWanted(): boolean {
    return super.isWanted() && !this.isCancelled;
  }

  protected override recalled(key: string): Outcome<T> | undefined {
    return this.#finished.get(key);
  }

  protected override finish(outcome: Outcome<T>): void {
    if (!outcome.fault) this.#finished.set(outcome.key, outcome);
    for (const old of [...this.#finished.keys()].slice(0, -REMEMBERED)) this.#finished.delete(old);
    super.finish(outcome);
  }
}

/** A request that is made only while the input says that a button has asked for this very one. */
export function ifAsked(input: Input<object>, request: unknown): unknown {
  return request && input.now.asked === fingerprint(request) ? request : undefined;
}

/** Work that is done once, to make a file or a new input. If it fails, that is announced and nothing changes. */
export async function errand(
  work: (abort: AbortSignal, show: (progress: Progress) => void) => Promise<void>,
  label?: string,
): Promise<void> {
  const stop = new AbortController();
  const progress = signal<Progress>();
  const end = (): void => {
    allWork.value = allWork.value.filter((it) => it !== entry);
  };
  const entry: Work = {
    isBusy: true,
    label,
    get progress() {
      return progress.value;
    },
    cancel() {
      stop.abort();
      end();
    },
  };
  allWork.value = [...allWork.value, entry];
  try {
    await work(stop.signal, (latest) => (progress.value = latest));
  } catch (fault) {
    if (!stop.signal.aborted) announce(fault as Fault);
  } finally {
    end();
  }
}

let lastAction: Promise<void> = Promise.resolve();

/** Acts when these jobs have caught up with the input, and after earlier actions, so no quick key is lost. */
export function whenCurrent(jobs: Work[], act: () => void | Promise<void>): void {
  const earlier = lastAction;
  lastAction = errand(async () => {
    await earlier;
    while (jobs.some((job) => job.isBusy)) await new Promise((resume) => setTimeout(resume, 5));
    await act();
  });
}
