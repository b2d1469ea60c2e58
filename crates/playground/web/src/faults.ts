// Messages. One about a field goes under that field, and any other at the top of the page.

import { button, find, html } from "./dom.js";

/** What a module throws. */
export interface Fault {
  message: string;
  field?: string;
  /** The line's text before the fault, at it, and after it. */
  excerpt?: [string, string, string];
}

const top = html("div", { "data-faults": "" });
find(".title").after(top);

function place(field?: string): Element {
  return document.querySelector(`[data-faults="${field}"]`) ?? top;
}

export function showFault({ message, field, excerpt }: Fault): void {
  const alert = html("div", { class: "alert fault", role: "alert" }, message);
  if (excerpt?.join(""))
    alert.append(html("pre", {}, excerpt[0], html("mark", {}, excerpt[1]), excerpt[2]));
  place(field).replaceChildren(alert);
}

export function clearFaults(): void {
  for (const fault of document.querySelectorAll(".fault")) fault.remove();
}

/** It stays until the user closes it. */
export function showNotice(message: string): void {
  const notice = html("div", { class: "alert", role: "alert" }, message);
  notice.append(
    html(
      "div",
      {},
      button("Close", () => notice.remove()),
    ),
  );
  top.replaceChildren(notice);
}

/** States each remark on the text of a field. */
export function showRemarks(field: string, remarks: string[]): void {
  place(field).replaceChildren(
    ...remarks.map((remark) => html("p", { class: "note" }, `Note: ${remark}.`)),
  );
}
