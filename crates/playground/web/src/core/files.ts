// Opening and saving the user's files.

import { announce } from "./notice";

const MOST_MEGABYTES = 4;

/** Asks for a file. `File.text` would not follow the byte-order mark of UTF-16, and `FileReader` does. */
export function openFile(opened: (text: string, name: string) => void): void {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const refuse = (why: string): void => announce(`The file ${file.name} ${why}`);
    if (file.size > MOST_MEGABYTES << 20)
      return refuse(`is over this page's limit of ${MOST_MEGABYTES} MB.`);
    const reader = new FileReader();
    reader.onerror = () => refuse("cannot be read.");
    reader.onload = () => {
      const text = String(reader.result).replace(/\r\n?/g, "\n");
      if (text.includes("\ufffd") || text.includes("\0")) refuse("is not UTF-8 or UTF-16 text.");
      else if (text.trim() === "") refuse("is empty.");
      else opened(text, file.name);
    };
    reader.readAsText(file);
  };
  chooser.click();
}

export function saveFile(download: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
