// The pages say what the user needs, in the user's words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  changesNothing,
  drag,
  fixture,
  lacks,
  link,
  open,
  press,
  program,
  shown,
  shows,
  type,
  upload,
} from "./site.js";

const SMALL = "ooBoooooBoooAABooooooooooooooooooooo";

test("a user's solution has the optimum beside it", async (t) => {
  const page = await open(t, `rushhour.html${link({ text: SMALL })}`);
  await drag(page, "#board", [2, 0], [2, 3]);
  await drag(page, "#board", [0, 2], [4, 2]);
  await shows(page, "#says", "Solved in 2 slides. The shortest solution from the start takes 2");
});

test("a solution is played up to its illegal move", async (t) => {
  const page = await open(t, `rushhour.html${link({ text: SMALL, solution: "B+3 A+1 B-3" })}`);
  await press(page, "Check");
  await shows(page, "#timeline", "Move 2 of 2");
  await shows(page, "#says", /move 3/i);
  await page.locator("[aria-label*='car A, horizontal, at column 1']").waitFor();
});

test("a hard board's solution is valid at once, and a cancel keeps the best so far", async (t) => {
  const text = readFileSync(fixture("rushhour/benchmark.txt"), "utf8")
    .trim()
    .split(/\s+/)
    .findLast((it) => it.length === 144);
  const solution = program("rushhour", ["solve", "-"], text);
  const checked = await open(t, `rushhour.html${link({ text, solution, algorithm: "bfs" })}`);
  await press(checked, "Check");
  await shows(checked, ".task", "shorter solution");
  await shows(checked, "#verdict", /valid/i);
  await press(checked, "Cancel");

  const page = await open(
    t,
    `rushhour.html${link({ text, metric: "steps", algorithm: "advanced" })}`,
  );
  await press(page, "Solve from here");
  await shows(page, "#answer", "the best so far");
  await press(page, "Cancel");
  await shows(page, "#says", "cancelled");
  await shows(page, "#answer", "the best so far");
  assert.deepEqual(await shown(await open(t, page.url())), await shown(page));
});

for (const [name, button] of [
  ["rushhour", "Open file"],
  ["gametree", "Open file"],
  ["pacman", "Open map file"],
  ["pacman", "Open record"],
]) {
  test(`${name}: ${button} refuses a picture with a message that can be closed`, async (t) => {
    const page = await open(t, `${name}.html`);
    await changesNothing(page, () => upload(page, button, "a.png", [0x89, 0x50, 0, 0xff]));
    await shows(page, "#notice", "a.png is not UTF-8");
    await press(page, "Close");
    await page.locator("#notice").waitFor({ state: "detached" });
  });
}

test("the other puzzles can be chosen when the first is faulty", async (t) => {
  const page = await open(t, "rushhour.html");
  await upload(page, "Open file", "many.txt", `${SMALL.replace("ooB", "Boo")}\n${SMALL}\n`);
  await page.reload();
  await shows(page, ".alert", "Line 1");
  await type(page, "number", "2");
  await shows(page, "#says", "0 slides so far");
});

test("a bound or a fraction is read as working", async (t) => {
  const cut = { text: "[A, (B, 3), [C, (D, 2), (E, 9)]]", cuts: [4] };
  for (const state of [
    { ...cut, written: { 0: "3", 2: "≤ 2" } },
    { ...cut, written: { 0: "3", 2: "<=2" } },
    { text: "[[1, 2, 4]]", levels: "max,chance", written: { 0: "7/3", 1: "7/3" } },
  ]) {
    const page = await open(t, `gametree.html${link({ ...state, mode: "practise" })}`);
    await press(page, "Check my working");
    await shows(page, "#says", "All correct.");
  }
});

test("a bad number or a car across another is explained plainly", async (t) => {
  for (const [name, field] of [
    ["rushhour", "side"],
    ["gametree", "depth"],
    ["gametree", "players"],
    ["pacman", "seed"],
  ]) {
    const page = await open(t, `${name}.html`);
    for (const number of ["-1", "2.5"]) {
      await type(page, field, number);
      await shows(page, ".alert", new RegExp(`whole number.*${number}`));
    }
  }
  const page = await open(t, `rushhour.html${link({ text: SMALL, tool: "car" })}`);
  await changesNothing(page, () => drag(page, "#board", [1, 0], [3, 0]));
  await shows(page, "#notice", /car B/i);
  await lacks(page, "#notice", "car new");
});
