// Making elements. Text only ever goes in as text, never as markup.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function find<E extends Element = HTMLElement>(selector: string): E {
  const element = document.querySelector<E>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

export function button(
  label: string,
  act: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = act;
  return element;
}

/** Gives each id's button its action. */
export function onClicks(actions: Record<string, () => void>): void {
  for (const [id, act] of Object.entries(actions)) find(`#${id}`).onclick = act;
}

/** Adds a library's names to a menu, after any that the page has its own words for. */
export function offer(selector: string, names: string[], chosen: string): void {
  const menu = find<HTMLSelectElement>(selector);
  const listed = Array.from(menu.options, (option) => option.value);
  const missing = names.filter((name) => !listed.includes(name));
  menu.append(...missing.map((name) => html("option", {}, name)));
  menu.value = chosen;
}
