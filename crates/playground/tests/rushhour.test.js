import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { drag, fixture, launch, open, press, program, shows, upload } from "./site.js";

const example = fixture("rushhour/example.txt");
const large = readFileSync(fixture("rushhour/benchmark.txt"), "utf8")
  .trim()
  .split("\n")
  .at(-1)
  .split(" ")[1];

async function start(t, options) {
  const page = await open(t, "rushhour.html", options);
  await shows(page, "#says", "0 slides so far");
  return page;
}

test("it is played by dragging and by keys, with undo and hints", async (t) => {
  const page = await start(t);
  await drag(page, "#board", [3, 2], [3, -1]);
  await shows(page, "#says", "1 slide so far");
  await page.locator("[aria-label='Car C, vertical, at column 3, row 0']").waitFor();
  await page.locator("[data-car=F]").focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowLeft");
  await page.locator("[aria-label='Car F, horizontal, at column 0, row 3']").waitFor();
  await shows(page, "#says", "2 slides so far");
  for (let step = 0; step < 4; step++) await press(page, "Undo");
  await shows(page, "#says", "1 slide so far");
  await press(page, "Hint");
  await shows(page, "#says", /Move \w \w+ by \d\. The shortest solution from here takes 4 slides/);
  await press(page, "Solve from here");
  await shows(page, "#timeline", "Move 1 of 5");
  await press(page, "Play");
  await shows(page, "#says", "Solved in 5 slides");
});

test("each format and mode gives what the program gives", async (t) => {
  const page = await start(t);
  await page.selectOption("[name=algorithm]", "bfs");
  for (const name of ["board6x6.csv", "exit-on-top.txt", "matrix.txt", "rows.txt", "jams.txt"]) {
    const file = fixture(`rushhour/${name}`);
    const text = readFileSync(file, "utf8");
    await upload(page, "Open file", name, Buffer.from(`\ufeff${text}`, "utf16le"));
    await page.waitForFunction((it) => document.querySelector("[name=text]").value === it, text);
    await press(page, "Solve from here");
    await shows(page, "#answer", /\d/);
    assert.equal(
      await page.textContent("#answer"),
      program("rushhour", ["solve", file, "--puzzle", "1", "--algorithm", "bfs"]),
    );
    await press(page, "Compare searches");
    await shows(page, "#trials", "advanced");
    const { trials } = JSON.parse(
      program("rushhour", ["compare", file, "--puzzle", "1", "--json"]),
    );
    const expanded = await page.locator("#trials td:nth-child(3)").allTextContents();
    assert.deepEqual(
      expanded,
      trials.map((it) => it.stats.expanded.toLocaleString("en")),
    );
  }
});

test("a pasted solution is checked, and a fault is pointed at", async (t) => {
  const page = await start(t);
  await page.fill("[name=solution]", program("rushhour", ["0", example]));
  await press(page, "Check");
  await shows(page, "#verdict", "valid and optimal");
  await page.fill("[name=solution]", "2\nC U 1\nE R 3");
  await press(page, "Check");
  await shows(page, ".alert", "Line 3, column 1");
  await page.fill("[name=text]", "6\nh 2 0 2 1\nv 2 é 0 0");
  await shows(page, ".alert mark", "é");
  assert.equal(await page.inputValue("[name=text]"), "6\nh 2 0 2 1\nv 2 é 0 0");
});

test("a board is edited", async (t) => {
  const page = await start(t);
  await press(page, "Empty board");
  await shows(page, "#help", "one end");
  await drag(page, "#board", [3, 1], [3, 3]);
  await page.locator("[data-car=B]").waitFor();
  await press(page, "Wall");
  await drag(page, "#board", [3, 5]);
  await page.waitForFunction(() => document.querySelector("[name=text]").value.includes("x"));
  await press(page, "Solve from here");
  await shows(page, "#says", "There is no solution");
  await press(page, "Erase");
  await drag(page, "#board", [3, 2]);
  await page.locator("[data-car=B]").waitFor({ state: "detached" });
  await press(page, "Solve from here");
  await shows(page, "#says", "takes 1 slide.");
  await press(page, "Random puzzle");
  await page.locator("[data-car=D]").waitFor();
});

async function solveLarge(page) {
  await page.fill("[name=text]", large);
  await page.selectOption("[name=algorithm]", "bfs");
  await press(page, "Solve from here");
}

async function solveSmall(page) {
  await page.fill("[name=text]", readFileSync(example, "utf8"));
  await press(page, "Solve from here");
  await shows(page, "#answer", "E R 3");
}

test("a hard 12x12 solve leaves the page alive, and can be cancelled or reach its limit", async (t) => {
  const page = await start(t);
  await solveLarge(page);
  await shows(page, ".task", /expanded; it takes at least/);
  // Frames are drawn only while the page's own thread is free.
  for (let frame = 0; frame < 10; frame++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
  await press(page, "Cancel");
  await page.locator(".task").waitFor({ state: "hidden" });
  await solveSmall(page);
  await page.selectOption("[name=megabytes]", "16");
  await solveLarge(page);
  await shows(page, "#says", "Not settled, as the search");
  await page.selectOption("[name=megabytes]", "1024");
  await page.selectOption("[name=algorithm]", "auto");
  await press(page, "Solve from here");
  await shows(page, "#says", "takes 20 slides");
});

test("it works again after the browser runs out of memory", async (t) => {
  const browser = await launch("--js-flags=--wasm-max-mem-pages=128");
  const page = await start(t, { browser });
  t.after(() => browser.close());
  await solveLarge(page);
  await shows(page, "#says, .alert", /memory/);
  await solveSmall(page);
  // Reading does not count its memory, so here the module aborts.
  await page.fill("[name=solution]", "C-1 ".repeat(900_000));
  await press(page, "Check");
  await shows(page, ".alert", "no more memory");
  await solveSmall(page);
});

test("a text with two readings is refused until a field chooses, and fuel is obeyed", async (t) => {
  const page = await start(t);
  for (const [text, words, field, value, answer] of [
    ["AAB.....B..CrrB..C...DDC............", "car A or car r", "target", "r", "takes 3 slides"],
    ["car,orientation,col,row,length\nX,H,1,3,2\nA,V,3,2,3", "4x4", "side", "6", "takes 2 slides"],
  ]) {
    await upload(page, "Open file", "puzzle.txt", text);
    await shows(page, ".alert", words);
    await page.fill(`[name=${field}]`, value);
    await press(page, "Solve from here");
    await shows(page, "#says", answer);
  }
  await upload(page, "Open file", "puzzle.txt", "..B.....B...AAB.....CC.............. B0");
  await shows(page, "#says", "0 slides so far");
  await press(page, "Solve from here");
  await shows(page, "#says", "There is no solution");
});
