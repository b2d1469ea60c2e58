// No action loses work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  changesNothing,
  drag,
  fixture,
  isUndone,
  link,
  open,
  PAGES,
  press,
  settled,
  shown,
  shows,
  type,
  typed,
  upload,
} from "./site.js";

const SMALL = "ooBoooooBoooAABooooooooooooooooooooo";
const MANY = `${SMALL}\n`.repeat(40);
const MAZE = "#######\n#P # G#\n#  #  #\n#     #\n#######\n";

test("Rush Hour: an edit changes one puzzle of a file, as it starts", async (t) => {
  const page = await open(t, "rushhour.html");
  await upload(page, "Open file", "many.txt", MANY);
  await type(page, "solution", "B+3 A+4");
  await press(page, "Check");
  await shows(page, "#says", "Solved in 2");
  await press(page, "Erase");
  await changesNothing(page, () => drag(page, "#board", [5, 5]));
  await isUndone(page, () => drag(page, "#board", [2, 0]));
  const [first, ...others] = (await typed(page, "text")).trim().split("\n");
  assert.match(first, /^[o.]{12}AA[o.]{22}$/);
  assert.deepEqual(others, Array(39).fill(SMALL));
});

test("Rush Hour: erasing, a random puzzle and an empty board are undone", async (t) => {
  const page = await open(t, "rushhour.html");
  await press(page, "Erase");
  await isUndone(page, () => drag(page, "#board", [3, 2]));
  await isUndone(page, () => press(page, "Random puzzle"));
  await isUndone(page, () => press(page, "Empty board"));
});

test("Rush Hour: a change of format is announced, and an exit stays", async (t) => {
  const page = await open(t, "rushhour.html");
  await press(page, "Wall");
  await drag(page, "#board", [5, 5]);
  await shows(page, "#notice", /format|grid/);
  const top = await open(t, "rushhour.html");
  await type(top, "text", readFileSync(fixture("rushhour/exit-on-top.txt"), "utf8"));
  await press(top, "Target");
  await settled(top);
  await changesNothing(top, () => top.locator(".car.target").click());
});

test("Game trees: the working outlasts a space, and a random tree is undone", async (t) => {
  const page = await open(t, `gametree.html${link({ mode: "practise" })}`);
  await page.getByLabel("Value of E").fill("6");
  await page.getByLabel("Cut above N").check();
  await type(page, "text", `${await typed(page, "text")} `);
  await settled(page);
  assert.equal(await page.getByLabel("Value of E").inputValue(), "6");
  assert.ok(await page.getByLabel("Cut above N").isChecked());
  await isUndone(page, () => press(page, "Random tree"));
});

test("Pac-Man: Space waits after New game, and an arrow during Play goes on from the end", async (t) => {
  const page = await open(t, `pacman.html${link({ mode: "play", moves: ["stay"] })}`);
  await isUndone(page, () => press(page, "New game"));
  await press(page, "New game");
  for (const key of ["ArrowRight", "Space", "Space", "Space", "Space"])
    await page.keyboard.press(key);
  await shows(page, "#timeline", "Turn 5 of 5");
  await press(page, "Play");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#timeline", "Turn 5 of 5");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#timeline", "Turn 6 of 6");
  await type(page, "seed", "0x");
  await shows(page, "#notice", "Undo brings it back");
  await type(page, "seed", "0");
  await shows(page, "#timeline", "Turn 6 of 6");
  await press(page, "Edit the map");
  await drag(page, "#maze", [0, 3]);
  await press(page, "Steer him");
  await shows(page, "#timeline", "Turn 6 of 6");
});

test("Pac-Man: a dragged piece spares the walls, and a built-in map is undone", async (t) => {
  const page = await open(t, `pacman.html${link({ mode: "edit", map: MAZE })}`);
  await changesNothing(page, () => drag(page, "#maze", [3, 1]));
  await isUndone(page, () => drag(page, "#maze", [1, 1], [4, 1]));
  assert.equal(await typed(page, "map"), MAZE.replace("P # ", "  #P"));
  await isUndone(page, () => press(page, "The “classic” map"));
});

test("Pathfinding: clearing is undone, and S is dragged with any brush", async (t) => {
  const page = await open(t, "search.html");
  await isUndone(page, () => press(page, "Clear the map"));
  await isUndone(page, () => drag(page, "#left", [2, 7], [16, 6]));
  await shows(page, "#left-says", "Cost 4,");
  assert.equal(await page.getAttribute("#left .wall", "d"), "");
});

for (const name of PAGES) {
  test(`${name}: a link's content and its address are back after leaving by the menu`, async (t) => {
    const page = await open(
      t,
      `${name}.html${link({ at: 3, text: name === "gametree" ? "[[1, 2], [3, 4]]" : SMALL })}`,
    );
    const before = await shown(page);
    await page.click(".brand");
    await page.click(`nav [href='${name}.html']`);
    await page.waitForURL(new RegExp(`${name}.html#1`));
    assert.deepEqual(await shown(page), before);
    assert.deepEqual(await shown(await open(t, page.url())), before);
  });
}

for (const name of ["gametree", "graph", "pacman", "search"]) {
  test(`${name}: Start again and a link both end Play`, async (t) => {
    const page = await open(t, `${name}.html`);
    const [address, example] = [page.url(), await shown(page)];
    for (const act of [() => press(page, "Start again"), () => page.goto(address)]) {
      await press(page, "Play");
      await page.waitForURL((it) => it.href !== address);
      await act();
      await shows(page, "#timeline", "Play");
      assert.deepEqual(await shown(page), example);
    }
  });
}
