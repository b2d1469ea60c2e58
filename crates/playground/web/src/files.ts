// Opening and saving the user's files.

import { html } from "./dom.js";
import { showFault } from "./faults.js";

const MOST_MEGABYTES = 4;

/** Asks for a file. `File.text` would not follow the byte-order mark of UTF-16, and `FileReader` does. */
export function openFile(field: string, opened: (text: string, name: string) => void): void {
  const input = html("input", { type: "file" });
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    const refuse = (why: string): void => showFault({ field, message: `${file.name} ${why}` });
    if (file.size > MOST_MEGABYTES << 20)
      return refuse(`is over this page's limit of ${MOST_MEGABYTES} MB.`);
    const reader = new FileReader();
    reader.onerror = () => refuse("cannot be read.");
    reader.onload = () => {
      const text = String(reader.result).replace(/\r\n?/g, "\n");
      if (text.includes("\ufffd")) refuse("is not UTF-8 or UTF-16 text. Save it again as UTF-8.");
      else opened(text, file.name);
    };
    reader.readAsText(file);
  };
  input.click();
}

export function saveFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
