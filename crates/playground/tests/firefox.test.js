// A short use of each page in Firefox, which Playwright cannot drive unless it is patched.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { base, installed } from "./site.js";

test("each page works in Firefox", async (t) => {
  const executablePath = process.env.FIREFOX ?? installed("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1366, height: 650 });
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault.message));

  const until = async (check, ...values) => {
    // The page's policy forbids the code that Puppeteer's own waiting would inject.
    for (let tries = 0; !(await page.evaluate(check, ...values)); tries++) {
      assert.ok(tries < 1200, `${values} never came`);
      await new Promise((resume) => setTimeout(resume, 100));
    }
  };
  const shows = (selector, words) =>
    until(
      (it, text) =>
        document.querySelector(`main:not([data-busy]) ${it}`)?.textContent.includes(text),
      selector,
      words,
    );
  const press = (name) =>
    page.evaluate(
      (text) =>
        [...document.querySelectorAll("button")].find((it) => it.textContent === text).click(),
      name,
    );
  const drag = async (selector, ...cells) => {
    const [from, to] = await page.evaluate(
      (it, all) => {
        const matrix = document.querySelector(it).getScreenCTM();
        const points = all.map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(matrix));
        return points.map(({ x, y }) => [Math.round(x), Math.round(y)]);
      },
      selector,
      cells,
    );
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await page.mouse.up();
  };

  await page.goto(`${base}rushhour.html`);
  await shows("#says", "0 slides so far");
  await drag("#board", [3, 2], [3, 1]);
  await shows("#says", "1 slide so far");
  await press("Solve from here");
  await shows("#says", "takes 4 slides");

  await page.goto(`${base}gametree.html`);
  await shows("#summary", "pruned (4): N H Q R");
  await press("Practise");
  await shows(".controls", "Check my working");
  await press("Check my working");
  await shows("#says", "First mistake");

  await page.goto(`${base}graph.html`);
  await shows("#says", "S A C G, cost 5");
  await press("Romania");
  await shows("#says", "cost 418");

  await page.goto(`${base}pacman.html`);
  await shows("#why", "behavior-tree against chaser");
  await press("Steer him");
  await until(() => document.activeElement.id === "maze");
  await page.keyboard.press("ArrowRight");
  await shows("#timeline", "Turn 1 of 1");
  await page.reload();
  await shows("#timeline", "Turn 1 of 1");

  await page.goto(`${base}search.html`);
  await shows("#left-says", "the cheapest");
  await drag("#left", [12, 0], [12, 15]);
  await shows("#right-says", "There is no path");
  await press("Undo");
  await shows("#right-says", "the cheapest");
  assert.deepEqual(faults, []);
});
