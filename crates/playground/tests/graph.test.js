import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drag,
  fixture,
  isUndone,
  lacks,
  link,
  open,
  PHONE,
  press,
  program,
  settled,
  shows,
  swipe,
  type,
  typed,
} from "./site.js";

test("its table is the program's, for each algorithm on Romania", async (t) => {
  const page = await open(t, "graph.html");
  await press(page, "Romania");
  await page.selectOption("[name=ties]", "name");
  for (const algorithm of ["breadth-first", "depth-limited", "uniform-cost", "greedy", "idastar"]) {
    await page.selectOption("[name=algorithm]", algorithm);
    await settled(page);
    const flags = ["--algorithm", algorithm, "--ties", "name", "--depth", "3"];
    const printed = program("graphsearch", [fixture("graph/romania.txt"), ...flags]);
    const [, , table, result] = printed.split("\n\n");
    const rows = await page.locator("#steps tr").allInnerTexts();
    const words = (line) => line.trim().split(/\s+/);
    assert.deepEqual(rows.map(words), table.split("\n").map(words));
    await shows(page, "#says", result.split("path: ")[1].trim());
  }
  await press(page, "Back");
  await shows(page, "#says", /Expand Pitesti.* Frontier: /);
  await shows(page, "#verdict", "consistent: yes");
});

test("practice takes nodes by pressing or typing, and names the first mistake", async (t) => {
  const page = await open(t, `graph.html${link({ mode: "practise" })}`);
  for (const name of ["S", "A"]) await page.locator(".node", { hasText: name }).click();
  await press(page, "Check my order");
  await shows(page, "#says", "Node 2 is B, not A: B has f = 2, and A has f = 5");
  await type(page, "order", "S B C A C");
  await lacks(page, "#says", "mistake");
  await press(page, "Check my order");
  await shows(page, "#says", "All correct");
});

test("a graph is drawn by mouse or by touch, and each stroke can be undone", async (t) => {
  const text = "start S\ngoal G\nS -> G 9\nat S 1 1\nat G 9 1";
  for (const [options, stroke] of [
    [{}, drag],
    [PHONE, swipe],
  ]) {
    const page = await open(t, `graph.html${link({ text, mode: "draw" })}`, options);
    await isUndone(page, () => stroke(page, "#canvas", [5, 5]));
    await page.selectOption("[name=tool]", "one-way");
    await type(page, "number", "2.5");
    await stroke(page, "#canvas", [1, 1], [5, 5]);
    await stroke(page, "#canvas", [5, 5], [9, 1]);
    assert.match(await typed(page, "text"), /S -> A 2.5\nA -> G 2.5/);
    await page.selectOption("[name=tool]", "erase");
    await stroke(page, "#canvas", [1, 1]);
    await shows(page, "#notice", "needs a start");
    await press(page, "Step through");
    await shows(page, "#says", "S A G, cost 5");
  }
});

test("it asks which way edges go, and a seed gives the program's graph", async (t) => {
  const page = await open(t, `graph.html${link({ text: "start S\ngoal G\nG S 1" })}`);
  await shows(page, ".alert", "Line 3");
  await page.selectOption("[name=directed]", "no");
  await shows(page, "#says", "S G, cost 1");
  await type(page, "seed", "11");
  await press(page, "Random graph");
  assert.equal(
    await typed(page, "text"),
    program("graphsearch", ["--random", "8", "--seed", "11"]),
  );
});
