// Serves the built site from a subfolder, and opens its pages in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const FOLDER = "/course/week-3/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export const PAGES = ["rushhour", "gametree", "pacman", "search", "graph"];
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true };

export const link = (state) => `#1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
export const dist = new URL("../dist/", import.meta.url);
export const fixture = (name) =>
  fileURLToPath(new URL(`../../../fixtures/${name}`, import.meta.url));

const server = createServer(async (request, response) => {
  const file = request.url.slice(FOLDER.length) || "index.html";
  const body =
    request.url.startsWith(FOLDER) && (await readFile(new URL(file, dist)).catch(() => null));
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(file)] ?? "application/octet-stream",
  });
  response.end(body || "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const base = `http://127.0.0.1:${server.address().port}${FOLDER}`;

export function installed(browser) {
  return execFileSync("which", [browser], { encoding: "utf8" }).trim();
}

export function launch(...args) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? installed("chromium"), args });
}

const shared = await launch();
after(async () => {
  await shared.close();
  server.close();
});

/** The test fails if the page throws, or asks for anything that is missing or outside the site. */
export async function open(test, address, { browser = shared, ...options } = {}) {
  const context = await browser.newContext({ ...LAPTOP, ...options });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on(
    "request",
    (request) =>
      /^(data|blob):/.test(request.url()) ||
      request.url().startsWith(base) ||
      faults.push(request.url()),
  );
  context.on("response", (response) => response.ok() || faults.push(response.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(new URL(address, base).href);
  if (PAGES.some((name) => page.url().includes(`${name}.html`))) await settled(page);
  return page;
}

/** Waits until the address and all that is shown have caught up with the input. */
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("main:not([data-busy]) .title"));
}

/** All that a page shows of its input and its results, as lines of text. */
export async function shown(page) {
  await settled(page);
  return page.evaluate(() => {
    // These tell of this tab and this moment, such as the steps to undo and a search's time.
    const passing = ".title, .news, .cursor, .unseen, #trials td:last-child";
    const lines = (node) => {
      if (node instanceof Text) return node.data ? [node.data] : [];
      if (node.matches(passing)) return [];
      const isScaled = node.parentElement.matches(".window");
      const attributes = [...node.attributes]
        .filter(({ name }) => !["value", "checked"].includes(name) && !isScaled)
        .map(({ name, value }) => `${name}=${value}`);
      const value = node.type === "checkbox" ? node.checked : node.value;
      const own = [node.localName, value, ...attributes.sort()].join(" ");
      return [own, ...[...node.childNodes].flatMap(lines)];
    };
    return [...document.querySelector("main").children].flatMap(lines);
  });
}

/** Sees that an action changes the page, and that Undo and Redo take that step exactly. */
export async function isUndone(page, act) {
  const before = await shown(page);
  await act();
  const changed = await shown(page);
  assert.notDeepEqual(changed, before);
  await press(page, "Undo");
  assert.deepEqual(await shown(page), before);
  await page.keyboard.press("Control+Shift+Z");
  assert.deepEqual(await shown(page), changed);
}

export async function changesNothing(page, act) {
  const before = await shown(page);
  await act();
  assert.deepEqual(await shown(page), before);
}

export async function lacks(page, selector, words) {
  await settled(page);
  const texts = await page.locator(selector).allTextContents();
  assert.ok(!texts.join(" ").includes(words), `${selector} has ${texts}`);
}

/** Sees that each of these lies wholly in the window, as it is scrolled now. */
export async function inView(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    const fits = box.x >= -1 && box.y >= -1 && box.x + box.width <= width + 1;
    assert.ok(fits && box.y + box.height <= height + 1, `${selector}: ${JSON.stringify(box)}`);
  }
}

export async function typed(page, name) {
  await settled(page);
  return page.inputValue(`[name=${name}]`);
}

export async function shows(page, selector, hasText) {
  await page
    .locator(selector)
    .filter({ hasText, visible: true })
    .first()
    .waitFor()
    .catch(async () => {
      assert.fail(
        `${selector} lacks ${hasText}: ${await page.locator(`${selector}, .alert`).allTextContents()}`,
      );
    });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Replaces a field's text, as a step of its own. */
export async function type(page, name, text) {
  await page.fill(`[name=${name}]`, text);
  await page.locator(`[name=${name}]`).blur();
}

export async function upload(page, button, name, contents) {
  await settled(page);
  const address = page.url();
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  await page.waitForFunction(
    (before) => location.href !== before || document.querySelector("#notice"),
    address,
  );
  await settled(page);
}

export async function download(page, button) {
  const started = page.waitForEvent("download", { timeout: 120_000 });
  await press(page, button);
  return readFile(await (await started).path());
}

/** Where the middle of each cell of a drawing is in the window. */
async function onScreen(page, selector, cells) {
  await settled(page);
  await page.locator(selector).scrollIntoViewIfNeeded();
  return page.locator(selector).evaluate((picture, all) => {
    const matrix = picture.getScreenCTM();
    const points = all.map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(matrix));
    return points.map(({ x, y }) => ({ x, y }));
  }, cells);
}

/** Drags the mouse from one cell to another, or clicks on one. */
export async function drag(page, selector, from, to = from) {
  const [start, end] = await onScreen(page, selector, [from, to]);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up();
}

/** The same by touch, which the browser is free to take for scrolling. */
export async function swipe(page, selector, from, to = from, { restMs = 0 } = {}) {
  const [start, end] = await onScreen(page, selector, [from, to]);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const pointAt = (share) => ({
    x: start.x + (end.x - start.x) * share,
    y: start.y + (end.y - start.y) * share,
  });
  const pressed = touch("touchStart", start);
  if (restMs > 0) await pressed.then(() => page.waitForTimeout(restMs));
  const moves = [0.25, 0.5, 0.75, 1].map((share) => touch("touchMove", pointAt(share)));
  await Promise.all([pressed, ...moves]);
  await touch("touchEnd");
}

/** What one of the programs on the path prints. */
export function program(name, words, input) {
  return execFileSync(name, words, { input, encoding: "utf8", stdio: "pipe" });
}
