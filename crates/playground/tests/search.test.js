import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, link, open, press, shows } from "./site.js";

test("two searches of a drawn map are shown with their costs and counts", async (t) => {
  const page = await open(t, "search.html");
  await shows(page, "#right-says", "the cheapest");
  const expanded = async (side) =>
    Number(/(\d+) expanded/.exec(await page.textContent(`#${side}-says`))[1]);
  assert.ok((await expanded("right")) < (await expanded("left")));

  await press(page, "Clear the map");
  await page.uncheck("[name=diagonals]");
  await shows(page, "#left-says", "Cost 19, the cheapest");
  await press(page, "Mud");
  await drag(page, "#right", [9, 0], [9, 8]);
  await page.selectOption("[name=left]", "greedy");
  await shows(page, "#right-says", "Cost 23, the cheapest");
  await press(page, "Wall");
  await drag(page, "#left", [12, 0], [12, 15]);
  await shows(page, "#left-says", "There is no path. 192 expanded");
  await press(page, "Ground");
  await page.locator("#left").press("Space");
  await shows(page, "#right-says", "Cost 35, the cheapest");
  await press(page, "Play");
  await shows(page, "#right-says", "expanded so far");
});

test("a wide unit goes round, and says where it does not fit", async (t) => {
  const state = {
    map: "..#..\n.....\n..#..\n.....\n.....",
    start: [0, 0],
    goal: [3, 0],
    diagonals: false,
  };
  const page = await open(t, `search.html${link(state)}`);
  await shows(page, "#left-says", "Cost 5,");
  await page.selectOption("[name=size]", "2");
  await shows(page, "#left-says", "Cost 9,");
  await page.selectOption("[name=size]", "3");
  await shows(page, ".alert", "does not fit at S");
});

test("hexagons are drawn on and searched", async (t) => {
  const page = await open(
    t,
    `search.html${link({ map: "...\n...\n...", start: [0, 2], goal: [2, 0] })}`,
  );
  await page.check("[name=hexagons]");
  await shows(page, "#right-says", "Cost 2,");
  // The middle cell is in the middle of the drawing.
  await page.click("#left");
  await shows(page, "#right-says", "Cost 3,");
});

test("a crowd changes places with no two units on a cell, or says that it cannot", async (t) => {
  const page = await open(t, "search.html");
  await press(page, "A crowd");
  await shows(page, "#crowd-says", "40 units take");
  const places = () =>
    page.locator(".unit").evaluateAll((units) => units.map((it) => it.style.transform));
  const first = await places();
  for (let tick = 1; tick <= 15; tick++) {
    await press(page, "Forward");
    await shows(page, "#timeline", `Tick ${tick} of`);
    assert.equal(new Set(await places()).size, 40);
  }
  await page.getByRole("slider").press("End");
  await shows(page, "#timeline", /Tick (\d+) of \1/);
  assert.deepEqual(
    await places(),
    first.map((_, unit) => first[unit ^ 1]),
  );
  const corridor = { mode: "crowd", map: "....", start: [0, 0], goal: [3, 0], pairs: "1" };
  await shows(await open(t, `search.html${link(corridor)}`), ".alert", "There is no plan");
});
