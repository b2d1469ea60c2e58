// Keeps a page's input in its address, and its steps in the tab, so that leaving or reloading loses nothing.

import { effect, signal } from "@preact/signals";
import type { Common, History, Input } from "./input";
import { decode, encode } from "./link";
import { announce } from "./notice";
import { recall, remember } from "./storage";

/** Browsers refuse to change the address many times a second. */
const PAUSE_MS = 320;
/** Firefox takes no longer an address. */
const LONGEST_LINK = 1_000_000;

/** Whether the address holds the input, is about to, or cannot. */
export const address = signal<"current" | "behind" | "too long">("behind");

interface Kept<S> extends History<S> {
  hash: string;
}

/** Reads the input from the address or the tab, and from then on keeps both up to date. */
export async function keepInAddress<Own extends object>(input: Input<Own>): Promise<void> {
  const kept: Kept<Own & Common> | null = JSON.parse(
    recall("sessionStorage", location.pathname) ?? "null",
  );
  if (kept?.now) input.history.value = { past: kept.past, now: kept.now, future: kept.future };
  // The tab's own copy is newer than its address, unless that came from elsewhere.
  // A reload may ask for an address that the page changed once more before it left.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isOwn = location.hash === kept?.hash || (arrival?.type === "reload" && kept?.now);
  const isNew = location.hash !== "" && !isOwn;
  const isDamaged = isNew && !(await openLink(input));
  if (!kept?.now) input.history.value = { past: [], now: input.now, future: [] };

  // A damaged link stays in the address until something changes, so that it can be looked at.
  let written = isDamaged ? input.now : undefined;
  let isWriting = false;
  const write = async (): Promise<void> => {
    if (isWriting) return;
    isWriting = true;
    while (written !== input.now) {
      const [now, before] = [input.now, location.hash];
      const link = await encode(now);
      const fits = link.length <= LONGEST_LINK;
      // A link that was opened meanwhile must not be overwritten.
      if (location.hash === before) history.replaceState(null, "", fits ? link : location.pathname);
      written = now;
      if (now === input.now) address.value = fits ? "current" : "too long";
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    isWriting = false;
    if (address.value === "behind") address.value = "current";
  };
  effect(() => {
    if (input.now !== written) address.value = "behind";
    queueMicrotask(write);
  });
  addEventListener("hashchange", async ({ newURL }) => {
    const { hash } = new URL(newURL);
    if (hash === "" || (await openLink(input, hash))) written = undefined;
    write();
  });
  addEventListener("pagehide", () => keepInTab(input));
}

/** It says whether the link was sound. */
async function openLink<Own extends object>(
  input: Input<Own>,
  hash = location.hash,
): Promise<boolean> {
  const kind = (value: unknown): string => Object.prototype.toString.call(value);
  try {
    const found = (await decode(hash)) as Record<string, unknown>;
    const fields = Object.entries(input.example).map(([name, usual]) => {
      const value = found[name] ?? usual;
      if (kind(value) !== kind(usual)) throw new Error(`${name} is of the wrong kind.`);
      return [name, value];
    });
    input.change(Object.fromEntries(fields));
    return true;
  } catch {
    announce("This link is damaged, or was cut short when it was copied, so it was not opened.");
    return false;
  }
}

/** If all the steps do not fit, the latest are kept. */
function keepInTab<Own extends object>(input: Input<Own>): void {
  const { past, now, future } = input.history.value;
  [100, 10, 1, 0].some((steps) => {
    const kept = {
      hash: location.hash,
      past: past.slice(Math.max(0, past.length - steps)),
      now,
      future: future.slice(0, steps),
    };
    return remember("sessionStorage", location.pathname, JSON.stringify(kept));
  });
}
