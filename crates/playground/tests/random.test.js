// Seeded runs of a user's actions. SEED and ACTIONS choose other and longer runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, open, PAGES, press, settled, shown, type } from "./site.js";

const ACTIONS = Number(process.env.ACTIONS ?? 40);
const SEED = Number(process.env.SEED ?? 1);

/** These leave the input alone, or go on changing it, or would make a run slow or unrepeatable. */
const AVOIDED = /^(Undo|Redo|Copy|Open|Save|Download|Play|Random puzzle|planner|9$|12$)/;
const NUMBERS = ["", "", "", "2", "3", "-1", " 1 "];
const TEXTS = {
  rushhour: {
    text: [
      "ooBoooooBoooAABooooooooooooooooooooo\nooooooooCoooAACooooooooooooooooooooo\n",
      "ooBoAABooooooooo",
      "6\nh 2",
    ],
    solution: ["B+3 A+4", "C-1 F-4", "2\nC U 1\nE R 3", "?"],
    target: ["", "", "A"],
  },
  gametree: {
    text: ["[A, (B, 3), [C, (D, 2), (E, 9)]]", "[[1, 2], [3, 4]] ", "[[1, 2], [0, 4]]", "[[1"],
    seed: ["5"],
  },
  graph: {
    text: ["start S\ngoal G\nS -- A 1\nA -> G 2\nS -> G 4", "start S\ngoal G\nS G 1", "S ->"],
    order: ["S A", "S, B, C"],
    start: ["", "", "A"],
    goal: ["", "", "A"],
    seed: ["5"],
  },
  pacman: { map: ["P..o\n.#..\n...G", "Po....G", "P.G\n..G"], seed: ["1", "2", "x"] },
};

/** This is Lehmer's generator. */
function picker(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

/** Each kind of action does one thing, and says what. */
function actions(page, name, pick) {
  const any = async (selector) => pick(await page.locator(`main :is(${selector})`).all());
  const button = async () => {
    const names = await page.locator("main button:not([aria-label])").allTextContents();
    const chosen = pick(names.filter((it) => !AVOIDED.test(it)));
    await page
      .locator("main")
      .getByRole("button", { name: chosen, exact: true })
      .first()
      .click({ force: true });
    return `press ${chosen}`;
  };
  const menu = async () => {
    const select = await any("select");
    const values = await select.evaluate(({ options }) => [...options].map((it) => it.value));
    const isRare = (await select.getAttribute("name")) === "format";
    const value = pick(
      isRare ? ["", ...values.slice(0, 2)] : values.filter((it) => !AVOIDED.test(it)),
    );
    await select.selectOption(value);
    return `choose ${value}`;
  };
  const write = async () => {
    const texts = TEXTS[name] ?? {};
    const box = await any("textarea, input:not([type])");
    const field = await box?.getAttribute("name");
    const text = pick(texts[field] ?? NUMBERS);
    await box?.fill(text);
    await box?.blur();
    return `type ${JSON.stringify(text)} in ${field}`;
  };
  const tick = async () => {
    await (await any("[type=checkbox]"))?.press("Space");
    return "tick";
  };
  const slide = async () => {
    const key = pick(["Home", "End", "ArrowLeft", "ArrowRight"]);
    await (await any("[type=range]"))?.press(key);
    return `slide by ${key}`;
  };
  const stroke = async () => {
    const surface = await any(".surface");
    if (!surface) return "nothing";
    const size = (await surface.getAttribute("viewBox")).split(" ").slice(2).map(Math.floor);
    const cell = () => size.map((length) => pick([...Array(length).keys()]));
    const [from, to] = [cell(), cell()];
    await drag(page, `#${await surface.getAttribute("id")}`, from, pick([from, to, to]));
    return `drag from ${from}`;
  };
  const key = async () => {
    const pressed = pick(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space"]);
    await (await any(".surface[tabindex], .car[tabindex]"))?.press(pressed);
    return `key ${pressed}`;
  };
  const drawing = name === "gametree" ? [write, tick] : [stroke, stroke, key];
  return [button, button, button, button, menu, write, tick, slide, ...drawing];
}

for (const name of PAGES) {
  test(`${name}: after each action, a fresh tab shows the same and Undo goes back`, async (t) => {
    const page = await open(t, `${name}.html`);
    const pick = picker(SEED * 7919 + PAGES.indexOf(name));
    const log = [];
    let steps = 0;
    if (["gametree", "graph"].includes(name)) await type(page, "seed", "5");
    while (log.length < ACTIONS) {
      const before = await shown(page);
      const address = page.url();
      log.push(await pick(actions(page, name, pick))());
      const after = await shown(page);
      t.diagnostic(log.at(-1));
      if (page.url() === address) {
        assert.deepEqual(after, before);
        continue;
      }
      steps++;
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      assert.deepEqual(await shown(tab), after);
      await tab.close();
      await press(page, "Undo");
      assert.deepEqual(await shown(page), before);
      await press(page, "Redo");
      assert.deepEqual(await shown(page), after);
    }
    await settled(page);
    assert.ok(steps > ACTIONS / 4, `only ${steps} actions changed anything`);
  });
}
