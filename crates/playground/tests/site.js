// Serves the built site from a subfolder, and opens its pages in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const FOLDER = "/course/week-3/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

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

export function launch(...args) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

const shared = await launch();
after(async () => {
  await shared.close();
  server.close();
});

/** The test fails if the page throws, or asks for anything that is missing or outside the site. */
export async function open(test, address, { browser = shared, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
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
  return page;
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
export const choose = (page, name) =>
  page.locator(".choices").getByText(name, { exact: true }).click();

export async function upload(page, button, name, contents) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

export async function download(page, button) {
  const started = page.waitForEvent("download", { timeout: 120_000 });
  await press(page, button);
  return readFile(await (await started).path());
}

/** Drags between two points of a drawing, in its own units. */
export async function drag(page, selector, from, to = from) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const onScreen = (point) =>
    page.locator(selector).evaluate((picture, [x, y]) => {
      const at = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
      return [at.x, at.y];
    }, point);
  await page.mouse.move(...(await onScreen(from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(to)), { steps: 2 });
  await page.mouse.up();
}

/** What one of the programs on the path prints. */
export function program(name, words, input) {
  return execFileSync(name, words, { input, encoding: "utf8", stdio: "pipe" });
}
