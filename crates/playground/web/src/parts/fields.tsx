// Controls. Each shows a part of the input, and changes nothing but the input.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { type Fault, sentence } from "../core/notice";

/** Typing with no longer pause than this is one step. */
const BURST_MS = 1000;

/** Each value, with the words for it. */
export type Choices = (string | [value: string, words: string])[];

interface Field<T> {
  name: string;
  label: string;
  value: T;
  set(value: T, gesture?: object): void;
}

type Change<S> = (changes: Partial<S>, gesture?: object) => void;

/** The props that tie a control to one field of the input. `change` may do more than set the field. */
export function binder<S extends object>(
  input: { now: S; change: Change<NoInfer<S>> },
  change: Change<NoInfer<S>> = (changes, gesture) => input.change(changes, gesture),
) {
  return <Name extends keyof S & string>(name: Name) => ({
    name,
    value: input.now[name],
    set: (value: S[Name], gesture?: object) =>
      change({ [name]: value } as unknown as Partial<S>, gesture),
  });
}

/** One that is off keeps the focus, so that a keyboard does not lose its place. */
export function Button(props: {
  act(): void;
  isOff?: boolean;
  isMain?: boolean;
  label?: string;
  children: ComponentChildren;
}) {
  const { act, isOff = false, isMain, label, children } = props;
  return (
    <button
      type="button"
      class={isMain ? "primary" : undefined}
      aria-label={label}
      aria-disabled={isOff}
      onClick={() => isOff || act()}
    >
      {children}
    </button>
  );
}

function pairs(choices: Choices): [string, string][] {
  return choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
}

/** These are buttons, because radio buttons would take the arrow keys from a game. */
export function Modes({ label, value, set, choices }: Field<string> & { choices: Choices }) {
  return (
    <fieldset class="choices" aria-label={label}>
      {pairs(choices).map(([own, words]) => (
        <button key={own} type="button" aria-pressed={own === value} onClick={() => set(own)}>
          {words}
        </button>
      ))}
    </fieldset>
  );
}

/** A value that is not among the choices, as a link or a record may have, is shown as it is. */
export function Menu({ name, label, value, set, choices }: Field<string> & { choices: Choices }) {
  const all = new Map(pairs([...choices, value]).reverse());
  const values = new Set(pairs([...choices, value]).map(([own]) => own));
  return (
    <label>
      {label}
      <select name={name} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {[...values].map((own) => (
          <option key={own} value={own}>
            {all.get(own)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ name, label, value, set }: Field<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" name={name} checked={value} onChange={() => set(!value)} />
      {label}
    </label>
  );
}

/** The props of a box for text. */
export function useTyping(value: string, set: (value: string, gesture: object) => void) {
  const burst = useRef({ at: 0 });
  return {
    value,
    autocomplete: "off",
    autocapitalize: "off" as const,
    spellcheck: false,
    onInput: ({
      currentTarget,
      timeStamp,
    }: {
      currentTarget: { value: string };
      timeStamp: number;
    }) => {
      if (timeStamp - burst.current.at > BURST_MS) burst.current = { at: 0 };
      burst.current.at = timeStamp;
      set(currentTarget.value, burst.current);
    },
    onBlur: () => {
      burst.current = { at: 0 };
    },
  };
}

/** A number is kept as it was typed, so that a message can quote it. */
export function Line({
  name,
  label,
  value,
  set,
  hint,
  isNumber,
}: Field<string> & { hint?: string; isNumber?: boolean }) {
  return (
    <label>
      {label}
      <input
        name={name}
        placeholder={hint}
        inputMode={isNumber ? "numeric" : "text"}
        {...useTyping(value, set)}
      />
    </label>
  );
}

export function Lines({ name, label, value, set, rows }: Field<string> & { rows: number }) {
  return (
    <label>
      {label}
      <textarea name={name} rows={rows} {...useTyping(value, set)} />
    </label>
  );
}

export function Message({ fault }: { fault: Fault | undefined | null }) {
  if (!fault) return null;
  const [before, spot, after] = fault.excerpt ?? [];
  return (
    <div class={fault.isRemark ? "note" : "alert"} role="alert">
      {sentence(fault.message)}
      {fault.excerpt?.join("") && (
        <pre>
          {before}
          <mark>{spot}</mark>
          {after}
        </pre>
      )}
    </div>
  );
}

export function Remarks({ remarks }: { remarks: string[] | undefined }) {
  return (
    <>
      {remarks?.map((remark) => (
        <p key={remark} class="note">
          Note: {remark}.
        </p>
      ))}
    </>
  );
}

/** Scrolls just far enough to show something, as on a phone it may be out of sight. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function revealBoard(): void {
  reveal(document.querySelector(".board"));
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Text that may scroll, which a keyboard must be able to do too. */
export function Listing({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls.
    <section id={id} class="listing" tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}
