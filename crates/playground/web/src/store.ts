// All that the user has entered on a page. It is kept in the address and in the form's fields.

import { button, find } from "./dom.js";
import { showNotice } from "./faults.js";
import { decode, encode } from "./link.js";
import { recall, remember } from "./storage.js";

/** Browsers refuse to change the address many times a second. */
const LINK_DELAY_MS = 400;
const NEWS_MS = 2000;

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class Store<S extends object> {
  readonly #example: S;
  readonly #fields = [...document.querySelectorAll<Field>("main [name]")];
  #timer: number | undefined;
  state: S;

  constructor(example: S) {
    this.#example = example;
    this.state = example;
  }

  /** Reads the link, and then calls `changed` with each field that the user edits. */
  async open(changed: (name: keyof S) => void): Promise<void> {
    try {
      this.state = await this.#stored();
    } catch {
      showNotice(
        "This link is damaged, or was cut short when it was copied. Here is the example instead.",
      );
    }
    this.#fill();
    for (const field of this.#fields) {
      field.oninput = () => {
        const value = field.type === "checkbox" ? (field as HTMLInputElement).checked : field.value;
        this.set({ [field.name]: value } as Partial<S>);
        changed(field.name as keyof S);
      };
    }
    addEventListener("hashchange", () => location.reload());
    const copy = button("Copy link", async () => {
      await this.#link();
      try {
        await navigator.clipboard.writeText(location.href);
        copy.textContent = "Copied";
        setTimeout(() => copy.replaceChildren("Copy link"), NEWS_MS);
      } catch {
        // A site that is not served over HTTPS has no clipboard.
        showNotice("Copy the link from the address bar.");
      }
    });
    // A new entry in the history lets Back undo this.
    const reset = button("Start again", async () => {
      await this.#link();
      location.hash = await encode(this.#example);
    });
    find(".title").append(copy, reset);
  }

  set(change: Partial<S>): void {
    this.state = { ...this.state, ...change };
    this.#fill();
    this.#remember();
    this.#timer ??= setTimeout(() => this.#link(), LINK_DELAY_MS);
  }

  /** The tab's own copy is newer than its address, unless that came from elsewhere. */
  async #stored(): Promise<S> {
    const kept = JSON.parse(recall("sessionStorage", location.pathname) ?? "null");
    const isKept = kept && (!location.hash || location.hash === kept.hash);
    const found = isKept ? kept.state : location.hash ? await decode(location.hash) : {};
    const kind = (value: unknown): string => Object.prototype.toString.call(value);
    const entries = Object.entries(this.#example).map(([name, usual]) => {
      const value = found[name] ?? usual;
      if (kind(value) !== kind(usual)) throw new Error(`${name} is of the wrong kind.`);
      return [name, value];
    });
    return Object.fromEntries(entries);
  }

  #fill(): void {
    for (const field of this.#fields) {
      const value = this.state[field.name as keyof S];
      if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
        field.checked = value === true || value === field.value;
      } else if (field.value !== value) {
        field.value = String(value);
      }
    }
  }

  #remember(): void {
    remember(
      "sessionStorage",
      location.pathname,
      JSON.stringify({ hash: location.hash, state: this.state }),
    );
  }

  async #link(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    history.replaceState(null, "", await encode(this.state));
    this.#remember();
  }
}
