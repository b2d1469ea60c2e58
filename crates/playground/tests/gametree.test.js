import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, open, press, program, shows } from "./site.js";

test("it steps both ways through what the program traces", async (t) => {
  const page = await open(t, "gametree.html");
  for (const [name, field, value, ...flags] of [
    ["example.txt", "search", "minimax", "--minimax"],
    ["example.txt", "levels", "min,max", "--root", "min"],
    ["chance.test", "search", "alpha-beta"],
    ["edge-list.test", "search", "alpha-beta"],
    ["players.txt", "players", "3", "--players", "3"],
    ["leaf-list.txt", "branching", "2", "--branching", "2"],
  ]) {
    const file = fixture(`gametree/${name}`);
    const [summary, trace] = program("minimax_a_b", [file, "--trace", ...flags]).split("\n\n");
    await page.fill("[name=text]", readFileSync(file, "utf8"));
    await (flags.includes(value)
      ? page.fill(`[name=${field}]`, value)
      : page.selectOption(`[name=${field}]`, value));
    const steps = trace
      .trim()
      .split("\n")
      .map((line) => line.trim());
    await shows(page, "#timeline", `Step ${steps.length} of ${steps.length}`);
    await shows(page, "#summary", summary);
    const seen = await page.evaluate(async (count) => {
      const [back] = document.querySelectorAll("#timeline button");
      const all = [];
      while (all.length < count) {
        all.push(document.querySelector("#says").textContent);
        back.click();
        await new Promise((drawn) => setTimeout(drawn));
      }
      return all;
    }, steps.length);
    assert.deepEqual(seen.reverse(), steps);
    await press(page, "Forward");
    await shows(page, "#says", steps[0]);
    await press(page, "Start again");
    await shows(page, "#summary", "pruned (4): N H Q R");
  }
});

test("a seed gives the program's tree", async (t) => {
  const page = await open(t, "gametree.html");
  await shows(page, "#summary", "Minimax");
  await page.fill("[name=seed]", "18446744073709551615");
  await press(page, "Random tree");
  const tree = program("minimax_a_b", ["--random", "3,2", "--seed", "18446744073709551615"]).trim();
  await page.waitForFunction((it) => document.querySelector("[name=text]").value === it, tree);
});

test("practice names the first mistake", async (t) => {
  const page = await open(t, "gametree.html");
  await shows(page, "#summary", "Minimax");
  await page.fill("[name=text]", "[A, (B, 3), [C, (D, 2), (E, 9)]]");
  await shows(page, "#summary", "pruned (1): E");
  await press(page, "Practise");
  const toggle = (name) => page.getByLabel(`Cut above ${name}`).press("Space");
  for (const [act, verdict] of [
    [() => toggle("D"), "D is the first child of C"],
    [() => toggle("D"), "E is pruned: at C, alpha = 3 >= beta = 2"],
    [() => toggle("E"), "C needs the number that it returns"],
    [() => page.getByLabel("Value of C").fill("9"), "C returns 2, not 9"],
    [() => page.getByLabel("Value of C").fill("2"), "A needs"],
    [() => page.getByLabel("Value of A").fill("3"), "All correct"],
    [() => page.reload().then(() => page.getByLabel("Value of A").waitFor()), "All correct"],
  ]) {
    await act();
    await press(page, "Check my working");
    await shows(page, "#says", verdict);
  }
});
