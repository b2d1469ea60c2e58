// What holds for every page: its size, its links, and that text stays text.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { dist, LAPTOP, link, open, PHONE, press, settled, shows, upload } from "./site.js";

const RESULTS = {
  rushhour: "#says",
  gametree: "#says",
  graph: "#says",
  pacman: "#says",
  search: "#left-says",
};

test("the site is at most 4 MB compressed, and its first page loads under 1 MB", async (t) => {
  const files = readdirSync(dist, { recursive: true }).map((name) => new URL(name, dist));
  const sizes = files
    .filter((it) => statSync(it).isFile())
    .map((it) => gzipSync(readFileSync(it)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`the site is ${total} bytes compressed`);
  assert.ok(total <= 4e6);
  const page = await open(t, "");
  const asked = await page.evaluate(() =>
    performance.getEntries().map((it) => it.decodedBodySize ?? 0),
  );
  const bytes = asked.reduce((sum, size) => sum + size);
  t.diagnostic(`the first page loads ${bytes} bytes, uncompressed`);
  assert.ok(10_000 < bytes && bytes < 1e6);
});

for (const [name, result] of Object.entries(RESULTS)) {
  test(`${name} opens on its example after a damaged link, and fits a phone`, async (t) => {
    const whole = link({ at: 1 });
    for (const hash of [whole.slice(0, -3), "#1.%%%", "#2.AAAA", link({ at: "one" }), link(null)]) {
      const page = await open(t, `${name}.html${hash}`, { viewport: { width: 360, height: 700 } });
      await shows(page, ".alert", "This link is damaged");
      await shows(page, result, /\d/);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  });
}

test("axe finds nothing serious in any mode, at either size, light or dark", async (t) => {
  for (const address of [
    "index.html",
    "rushhour.html",
    `rushhour.html${link({ tool: "car" })}`,
    `rushhour.html${link({ text: "6\nh 2" })}`,
    "gametree.html",
    `gametree.html${link({ mode: "practise" })}`,
    "graph.html",
    `graph.html${link({ mode: "practise" })}`,
    `graph.html${link({ mode: "draw" })}`,
    "pacman.html",
    `pacman.html${link({ mode: "play" })}`,
    `pacman.html${link({ mode: "edit" })}`,
    "search.html",
    `search.html${link({ mode: "crowd" })}`,
    `search.html${link({ hexagons: true, size: "2" })}`,
  ]) {
    for (const options of [LAPTOP, { ...PHONE, colorScheme: "dark" }]) {
      const page = await open(t, address, options);
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate(() => globalThis.axe.run());
      const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
      const places = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
      assert.deepEqual(places, [], address);
      assert.ok(passes.length > 10);
      await page.close();
    }
  }
});

test("a link holds the input, and a reload at once loses nothing", async (t) => {
  const page = await open(t, "gametree.html");
  await shows(page, "#summary", "Minimax");
  await page.fill("[name=text]", "[[1, 2], [77, 88");
  await page.reload();
  await shows(page, ".alert", "Line 1");
  await page.locator("[name=text]").press("End");
  await page.locator("[name=text]").pressSequentially("]]");
  await press(page, "Copy link");
  await settled(page);
  await shows(await open(t, page.url()), "#summary", "value: 77");
});

test("links of format 1 keep their meaning", async (t) => {
  for (const [name, state, words] of [
    [
      "rushhour",
      {
        text: "ooooAAoooooooooo",
        moves: [{ car: "A", direction: "R", distance: 2 }],
        at: 1,
        metric: "steps",
      },
      "Solved in 2 steps",
    ],
    [
      "gametree",
      { text: "[1, 2, 3, 4]", branching: "2", levels: "min,max", at: 99 },
      "A returns 2",
    ],
    ["pacman", { map: "P...G", mode: "play", moves: ["E"], at: 1, ghost: "greedy" }, "Score 2"],
    [
      "search",
      { map: ".5.", start: [0, 0], goal: [2, 0], left: "bfs", diagonals: false },
      "Cost 6",
    ],
  ]) {
    await shows(await open(t, `${name}.html${link(state)}`), RESULTS[name], words);
  }
});

test("markup in a label, a file's name or a link stays text", async (t) => {
  const markup = "<b/id=markup>x</b>";
  const record = {
    format: 1,
    map: ["P..G"],
    agent: markup,
    ghost: "own",
    seed: 0,
    turns: [{ pacman: "E", ghost: "W", why: markup }],
    score: 2,
    end: "turns",
    rules: { turns: 1 },
    know_ghost: false,
    agent_design: { nodes: [{ id: markup }] },
  };
  for (const [name, state, place] of [
    ["gametree", { text: `['${markup}', ('${markup}', 1)]` }, "#says"],
    ["gametree", { text: `[1, ${markup}]` }, ".alert"],
    [
      "rushhour",
      { text: `car,orientation,col,row,length\nX,H,1,3,2\n${markup},V,4,2,2`, file: "6x6.csv" },
      "#board",
    ],
    ["pacman", { map: "P.G", record: JSON.stringify(record), at: 1 }, "#why"],
    ["graph", { text: `start "${markup}"\ngoal G\n"${markup}" -> G 1` }, "#says"],
    ["search", { left: markup }, ".alert"],
  ]) {
    const page = await open(t, `${name}.html${link(state)}`);
    await shows(page, place, "<b/id");
    assert.equal(await page.locator("#markup").count(), 0);
  }
  const page = await open(t, "gametree.html");
  await shows(page, "#summary", "Minimax");
  await upload(page, "Open file", "<i id=markup>.txt", [0xe9, 0x41]);
  await shows(page, ".alert", "<i id=markup>.txt is not UTF-8");
  assert.equal(await page.locator("#markup").count(), 0);
});
