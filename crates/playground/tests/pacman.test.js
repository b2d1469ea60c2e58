import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { download, drag, fixture, open, press, program, settled, shows, upload } from "./site.js";

const SEED = "18446744073709551615";
const yard = fixture("pacman/yard.txt");

async function start(t, map) {
  const page = await open(t, "pacman.html");
  await shows(page, "#why", "behavior-tree against chaser");
  await page.fill("[name=map]", map);
  await settled(page);
  return page;
}

test("every agent plays the program's game, with its decision drawn", async (t) => {
  const page = await start(t, readFileSync(yard, "utf8"));
  await page.fill("[name=seed]", SEED);
  await page.selectOption("[name=ghost]", "random");
  for (const agent of ["decision-tree", "fsm", "behavior-tree", "gob", "goap", "htn", "planner"]) {
    await page.selectOption("[name=agent]", agent);
    await shows(page, "#why", `${agent} against random`);
    const record = program("pacman", [
      "play",
      "--map",
      yard,
      "--agent",
      agent,
      "--ghost",
      "random",
      "--seed",
      SEED,
      "--json",
    ]);
    assert.equal(String(await download(page, "Save record")), record);
    const before = await page.getAttribute("#decision", "src");
    await press(page, "Forward");
    await shows(page, "#why", JSON.parse(record).turns[0].why);
    await page.waitForFunction((src) => document.querySelector("#decision").src !== src, before);
  }
});

test("it is played by keyboard, and the record of that game is sound", async (t) => {
  const page = await start(t, "Po....G");
  await press(page, "Steer him");
  for (const key of ["KeyD", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(page, "#says", "Score 104");
  await page.reload();
  await shows(page, "#says", "Score 104");
  assert.match(
    program("pacman", ["replay", "-"], await download(page, "Save record")),
    /score +104/,
  );
});

test("a map is edited, and a faulty one is pointed at", async (t) => {
  const page = await start(t, "P..\n...\n..G");
  await press(page, "Edit the map");
  await drag(page, "#maze", [2, 1], [2, 2]);
  await press(page, "Pill");
  await settled(page);
  for (const key of ["ArrowLeft", "Space"]) await page.locator("#maze").press(key);
  await page.waitForFunction(() =>
    document.querySelector("[name=map]").value.includes("#P# #\n#o# #"),
  );
  await page.fill("[name=map]", "P.G\n..G");
  await shows(page, ".alert", "Line 2, column 3");
  await page.check("[name=fit]");
  await shows(page, ".note", "Note:");
});

test("a stored record opens whole, and a false one is refused", async (t) => {
  const page = await start(t, "P.G");
  const text = readFileSync(fixture("pacman/format-1.json"), "utf8");
  const { turns, score } = JSON.parse(text);
  await upload(page, "Open record", "game.json", text);
  await shows(page, "#timeline", `Turn 0 of ${turns.length}`);
  await page.getByRole("slider").press("End");
  await shows(page, "#says", `Score ${score}`);
  await upload(
    page,
    "Open record",
    "game.json",
    JSON.stringify({ ...JSON.parse(text), score: 9999 }),
  );
  await shows(page, ".alert", "9999");
});

test("the report is a PDF with the program's figures and the user's words", async (t) => {
  const page = await start(t, readFileSync(yard, "utf8"));
  await page.fill("[name=author]", "Zoë <b> 李");
  await page.fill("[name=notes]", "# Design\nMy own words.");
  const text = program("pdftotext", ["-", "-"], await download(page, "Download the PDF"));
  const { score } = JSON.parse(
    program("pacman", ["play", "--map", yard, "--agent", "behavior-tree", "--json"]),
  );
  for (const words of ["Zoë <b>", "My own words.", `scored ${score} points`])
    assert.ok(text.includes(words), words);
  await shows(page, "#notice", 'font lacks "李"');
});
