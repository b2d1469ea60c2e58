import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, open, press, shows } from "./site.js";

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
