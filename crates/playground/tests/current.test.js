// What is shown belongs to the present input.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  download,
  drag,
  fixture,
  lacks,
  link,
  open,
  press,
  program,
  settled,
  shows,
  type,
  typed,
  upload,
} from "./site.js";

const TREE = "[A, (B, 3), [C, (D, 2), (E, 9)]]";
const yard = fixture("pacman/yard.txt");

test("Rush Hour: pasted text does not take the size of the file before it", async (t) => {
  const page = await open(t, "rushhour.html");
  await upload(
    page,
    "Open file",
    "Rushhour12x12_7.csv",
    "car,orientation,col,row,length\nX,H,1,6,2\nA,V,12,10,3\n",
  );
  await page.locator("#board .fence[width='12.14']").waitFor();
  const small = fixture("rushhour/board6x6.csv");
  await type(page, "text", readFileSync(small, "utf8"));
  await press(page, "Solve from here");
  const { count } = JSON.parse(program("rushhour", ["solve", small, "--json"]));
  await shows(page, "#says", `takes ${count} slides`);
  await page.locator("#board .fence[width='6.14']").waitFor();
});

test("Rush Hour: a verdict and an answer go when their input does", async (t) => {
  const page = await open(t, "rushhour.html");
  const solution = program("rushhour", ["0", fixture("rushhour/example.txt")]);
  for (const spoil of [
    () => type(page, "solution", `${solution}x`),
    () => page.selectOption("[name=metric]", "steps"),
    () => drag(page, "#board", [4, 2], [2, 2]),
  ]) {
    await press(page, "Start again");
    await type(page, "solution", solution);
    await press(page, "Check");
    await shows(page, "#verdict", "valid and optimal");
    await spoil();
    await lacks(page, "main", "valid and optimal");
  }
  await press(page, "Start again");
  await press(page, "Solve from here");
  await shows(page, "#answer", "E R 3");
  await page.selectOption("[name=metric]", "steps");
  await lacks(page, "main", "E R 3");
  await lacks(page, "#says", "takes");
});

test("Game trees: a verdict and an answer go when their input does", async (t) => {
  const page = await open(
    t,
    `gametree.html${link({ text: TREE, mode: "practise", written: { 0: "3", 2: "2" }, cuts: [4] })}`,
  );
  await press(page, "Check my working");
  await shows(page, "#says", "All correct.");
  await page.getByLabel("Value of C").fill("7");
  await lacks(page, "main", "All correct.");
  await press(page, "Step through");
  await shows(page, "#summary", "value: 3");
  await type(page, "text", TREE.replace("(D, 2),", "(D, 2"));
  await lacks(page, "main", "value: 3");
  await shows(page, ".alert", "Line 1");
});

test("Game trees: a hidden tick is not marked, and a value on a pruned node is", async (t) => {
  const state = {
    text: "[A, (B, 3), [C, (D, 2), [E, (F, 9)]]]",
    mode: "practise",
    written: { 0: "3", 2: "2", 4: "9" },
    cuts: [4],
  };
  const page = await open(t, `gametree.html${link(state)}`);
  await press(page, "Check my working");
  await shows(page, "#says", /First mistake: E is pruned/);
  await page.selectOption("[name=search]", "minimax");
  await press(page, "Check my working");
  await shows(page, "#says", "All correct.");
});

test("Pac-Man: a record brings its map, players and rules to every mode and to the report", async (t) => {
  const page = await open(t, "pacman.html");
  const flags = [
    "--map",
    yard,
    "--agent",
    "fsm",
    "--ghost",
    "random",
    "--seed",
    "7",
    "--turns",
    "12",
    "--square-points",
    "5",
  ];
  const record = program("pacman", ["play", ...flags, "--json"]);
  await upload(page, "Open record", "game.json", record);
  for (const [name, value] of [
    ["agent", "fsm"],
    ["ghost", "random"],
    ["seed", "7"],
  ])
    assert.equal(await typed(page, name), value);
  await shows(page, "#help", /square scores 5\..* has 12 turns/);
  const size = await page.getAttribute("#maze", "viewBox");
  const pdf = download(page, "Download the PDF");
  await page.locator(".task").waitFor({ state: "attached" });
  for (const mode of ["Steer him", "Edit the map"]) {
    await press(page, mode);
    await page.locator(`#maze[viewBox='${size}'][role=application]`).waitFor();
  }
  const text = program("pdftotext", ["-", "-"], await pdf).replace(/\s+/g, " ");
  assert.ok(text.includes(`scored ${JSON.parse(record).score} points`));
});

test("Pac-Man: a cancelled game is of the new map, and no empty game is saved", async (t) => {
  const page = await open(
    t,
    `pacman.html${link({ map: "P...G", agent: "planner", ghost: "random", rules: { turns: 5000 } })}`,
  );
  await press(page, "The “classic” map");
  await press(page, "Cancel");
  await shows(page, "#says", "Cancelled");
  await settled(page);
  assert.notEqual(await page.getAttribute("#maze", "viewBox"), "0 0 7 3");
  await lacks(page, "main", "planner against");
  await press(page, "Edit the map");
  assert.equal(
    await page.getByRole("button", { name: "Save record" }).getAttribute("aria-disabled"),
    "true",
  );
});

test("Pathfinding: the help gives the costs that are charged", async (t) => {
  for (const [map, goal, cost, words] of [
    ["..", [1, 0], "1", "1 on the ground"],
    ["55", [1, 0], "5", "5 in the hatched mud"],
    [".5", [1, 0], "3", "3 between the two"],
    ["..\n..", [1, 1], "1.41", "1.41 times"],
  ]) {
    const page = await open(t, `search.html${link({ map, start: [0, 0], goal })}`);
    await shows(page, "#left-says", `Cost ${cost},`);
    await shows(page, "#help", words);
  }
});
