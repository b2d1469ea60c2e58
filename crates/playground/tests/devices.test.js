// The pages can be used by touch, by keyboard and on a laptop.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  changesNothing,
  inView,
  isUndone,
  LAPTOP,
  link,
  open,
  PHONE,
  press,
  settled,
  shows,
  swipe,
  typed,
} from "./site.js";

test("a car is dragged and drawn by touch", async (t) => {
  const page = await open(t, "rushhour.html", PHONE);
  await swipe(page, "#board", [3, 3], [3, 2]);
  await shows(page, "#says", "1 slide so far");
  await press(page, "Add car");
  await swipe(page, "#board", [0, 5], [2, 5]);
  await page.locator("[aria-label*='horizontal, at column 0, row 5']").waitFor();
});

test("Pac-Man is steered by the pad, and by keys after any control", async (t) => {
  const phone = await open(t, `pacman.html${link({ mode: "play" })}`, PHONE);
  await phone.getByLabel("Move E", { exact: true }).tap();
  await shows(phone, "#timeline", "Turn 1 of 1");

  const page = await open(t, "pacman.html");
  await page.getByRole("button", { name: "Steer him" }).press("Enter");
  await page.locator("#maze:focus").waitFor();
  await page.keyboard.press("ArrowRight");
  await shows(page, "#timeline", "Turn 1 of 1");
  await page.focus("[name=ghost]");
  await page.selectOption("[name=ghost]", "random");
  await page.locator("#maze:focus").waitFor();
  await page.keyboard.press("ArrowDown");
  await shows(page, "#timeline", "Turn 1 of 1");
  assert.equal(await typed(page, "ghost"), "random");
  await page.getByRole("button", { name: "Edit the map" }).press("Tab");
  await page.locator("#maze:focus").waitFor();
});

test("the board, the result and its controls are seen together", async (t) => {
  for (const [name, state, ...parts] of [
    ["rushhour", {}, "#board", "#says", "#timeline", ".primary:not(#timeline *)"],
    ["graph", {}, "#window", "#says", "#timeline"],
    ["graph", { mode: "practise" }, "#window", "#says", ".primary"],
    ["graph", { mode: "draw" }, "#canvas", "[name=tool]"],
    ["gametree", {}, "#window", "#says", "#timeline"],
    ["gametree", { mode: "practise" }, "#window", "#says", ".primary"],
    ["pacman", {}, "#maze", "#says", "#timeline"],
    ["pacman", { mode: "play" }, "#maze", "#says", "#pad"],
    ["search", {}, "#left", "#right", "#left-says", "#right-says", "#timeline"],
    ["search", { mode: "crowd" }, "#crowd", "#crowd-says", "#timeline"],
  ]) {
    await inView(await open(t, `${name}.html${link(state)}`, PHONE), ...parts);
    await inView(await open(t, `${name}.html${link(state)}`, LAPTOP), ...parts, "#help");
  }
});

test("on a phone a wide drawing is legible, fits and zooms, and shows a mistake", async (t) => {
  const page = await open(t, `gametree.html${link({ mode: "practise" })}`, PHONE);
  const root = "[data-node='0'] .shape";
  await inView(page, root);
  assert.ok((await page.locator("[data-node='0'] text").boundingBox()).height >= 9);
  await press(page, "Check my working");
  await shows(page, "#says", "First mistake");
  await inView(page, ".current .shape");
  await press(page, "Fit");
  await inView(page, "#tree");
  const width = async () => (await page.locator("#tree").boundingBox()).width;
  const fitted = await width();
  await press(page, "Zoom in");
  assert.ok((await width()) > 1.3 * fitted);

  const game = await open(t, "pacman.html", PHONE);
  const pixels = await game.locator("#decision").evaluate((image) => {
    const picture = decodeURIComponent(image.src);
    const sizes = [...picture.matchAll(/font-size="([\d.]+)"/g)].map((it) => Number(it[1]));
    return (Math.min(...sizes) * image.width) / Number(/viewBox="0 0 (\S+)/.exec(picture)[1]);
  });
  assert.ok(pixels >= 9 && Number.isFinite(pixels), `${pixels}`);
});

test("on a phone, what a button changes comes into view", async (t) => {
  const page = await open(t, "rushhour.html", PHONE);
  await press(page, "Compare searches");
  await shows(page, "#trials", "advanced");
  await inView(page, "#trials");
  await press(page, "Empty board");
  await settled(page);
  await inView(page, "#board");
});

test("nodes with one child keep clear of their neighbours", async (t) => {
  const page = await open(
    t,
    `gametree.html${link({ text: "[[[100]],[[-200]],[[300,2]],[[-inf]]]" })}`,
  );
  const boxes = await page
    .locator("[data-node]")
    .evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.equal(boxes.length, 14);
  assert.deepEqual(
    boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b))),
    [],
  );
});

test("a swipe scrolls a map, and a tap or a rested finger draws on it", async (t) => {
  const page = await open(t, "search.html", { ...PHONE, viewport: { width: 380, height: 560 } });
  await changesNothing(page, () => swipe(page, "#right", [1, 15], [1, 0]));
  await page.waitForFunction(() => scrollY > 0);
  await settled(page);
  await isUndone(page, () => swipe(page, "#left", [21, 13]));
  await isUndone(page, () => swipe(page, "#left", [18, 1], [18, 12], { restMs: 600 }));
  assert.ok((await page.getAttribute("#left .wall", "d")).includes("M18 12"));
});
