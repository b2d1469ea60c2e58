// What every page has round its own parts: the title, Undo and Redo, notices, and the work in hand.

import { effect, signal } from "@preact/signals";
import { type ComponentChildren, type FunctionComponent, render } from "preact";
import { address, keepInAddress } from "../core/address";
import type { Input } from "../core/input";
import { allWork } from "../core/jobs";
import { announce, notice, sentence } from "../core/notice";
import { Button, Message } from "./fields";

const NEWS_MS = 2000;

/** Shows a page, once its input has been read from the address. */
export async function start<Own extends object>(
  title: string,
  input: Input<Own>,
  Page: FunctionComponent,
): Promise<void> {
  effect(() => {
    if (input.now) notice.value = undefined;
  });
  await keepInAddress(input);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (key === "escape") cancelAll();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["y", "z"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) input.redo();
    else input.undo();
  });
  const main = document.querySelector("main") as HTMLElement;
  main.replaceChildren();
  giveFocusToGame(main);
  effect(() => {
    main.toggleAttribute(
      "data-busy",
      address.value === "behind" || allWork.value.some((work) => work.isBusy),
    );
  });
  render(
    <>
      <Title input={input}>{title}</Title>
      <Page />
      <News />
    </>,
    main,
  );
}

function cancelAll(): void {
  for (const work of allWork.value.filter((it) => it.isBusy && it.label)) work.cancel?.();
  notice.value = undefined;
}

/**
 * The one rule for focus: while a board takes game keys, using a control gives the focus back to it. Only
 * a box for text keeps it, and a control that is meant to be pressed again and again by keyboard.
 */
function giveFocusToGame(main: HTMLElement): void {
  const give = (): void => {
    setTimeout(() =>
      main.querySelector<SVGElement>("[data-game-keys]")?.focus({ preventScroll: true }),
    );
  };
  main.addEventListener("click", ({ target, detail }) => {
    const control = (target as Element).closest("button, [type=checkbox], [type=range]");
    const isByKeyboard = detail === 0;
    if (control && !(isByKeyboard && control.closest("[data-repeats]"))) give();
  });
  main.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && give());
}

const hasCopied = signal(false);

async function copyLink(): Promise<void> {
  while (address.value === "behind") await new Promise((resume) => setTimeout(resume, 20));
  if (address.value === "too long") return announce("This is too large for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    hasCopied.value = true;
    setTimeout(() => (hasCopied.value = false), NEWS_MS);
  } catch {
    // A site that is not served over HTTPS has no clipboard.
    announce("Copy the link from the address bar.");
  }
}

function Title<Own extends object>({
  input,
  children,
}: {
  input: Input<Own>;
  children: ComponentChildren;
}) {
  const { past, future } = input.history.value;
  return (
    <div class="title">
      <h1>{children}</h1>
      <span data-repeats>
        <Button isOff={past.length === 0} act={() => input.undo()}>
          Undo
        </Button>
        <Button isOff={future.length === 0} act={() => input.redo()}>
          Redo
        </Button>
      </span>
      <Button act={copyLink}>{hasCopied.value ? "Copied" : "Copy link"}</Button>
      <Button act={() => input.change(input.example)}>Start again</Button>
      {address.value === "too long" && (
        <p class="note">This is too large for a link, so save it as a file.</p>
      )}
    </div>
  );
}

function News() {
  const running = allWork.value.filter((work) => work.isBusy && work.label);
  return (
    <div class="news">
      {notice.value && (
        <div id="notice" class="panel">
          <Message fault={notice.value} />
          <Button act={() => (notice.value = undefined)}>Close</Button>
        </div>
      )}
      {running.map((work) => (
        <div key={work.label} class="task panel">
          <progress aria-label={work.label} />
          <p>{sentence([work.label, work.progress?.words].filter(Boolean).join(": "))}</p>
          <Button act={() => work.cancel?.()}>Cancel</Button>
        </div>
      ))}
    </div>
  );
}
