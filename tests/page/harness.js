// Exports games with the binary in TILEWRIGHT, and opens them in the Chromium that is on the PATH or in CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const binary = resolve(process.env.TILEWRIGHT ?? "target/debug/tilewright");
const scratch = mkdtempSync(join(tmpdir(), "tilewright-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const tilewrightCli = (...args) => execFileSync(binary, args, { encoding: "utf8", stdio: "pipe" });

/** Without a path, the bundled collection. */
export function exported(name, ...path) {
  const file = join(scratch, `${name}.html`);
  tilewrightCli("export", ...path, "-o", file);
  return file;
}

/** Writes these files into a folder, and exports it, or the one of them called `entry`. */
export function exportedFiles(name, files, entry = "") {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), text);
  }
  return exported(name, join(scratch, name, entry));
}

/** The actions of a level's first test. */
export const winOf = (level) => /^actions = ['"]+([^'"]+)/m.exec(readFileSync(level, "utf8"))[1].trim().split(/\s*[;\n]\s*/);

/** Counts the frames that are painted and the sounds that start. */
function spy() {
  window.seen = { frames: 0, sounds: 0, loops: 0 };
  const wrap = (owner, name, note) => {
    const original = owner.prototype[name];
    owner.prototype[name] = function (...args) {
      note(this);
      return original.apply(this, args);
    };
  };
  wrap(WebGL2RenderingContext, "bufferData", () => window.seen.frames++);
  wrap(AudioBufferSourceNode, "start", ({ loop }) => window.seen[loop ? "loops" : "sounds"]++);
}

/** A fresh browser profile. Any request beyond the page itself, or any error, fails the test unless it is `expected`. */
export async function visit(t, file, device, { before, expected = /^$/, waits = true } = {}) {
  const context = await browser.newContext(device);
  const [page, url, faults] = [await context.newPage(), file.startsWith("http") ? file : pathToFileURL(file).href, []];
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("blob:") || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !expected.test(fault)), []);
  });
  for (const script of before ? [spy, before] : [spy]) await page.addInitScript(script);
  await page.goto(url);
  if (waits) await page.evaluate(() => tilewright.ready);
  return page;
}

export const call = (page, name, ...args) => page.evaluate(([name, args]) => tilewright[name](...args), [name, args]);
export const seen = (page) => page.evaluate(() => window.seen);
export const cellAt = (page, text) => call(page, "cell", ...text.split(",").map(Number));

/** Waits until nothing has been painted for a while. */
export async function stillness(page) {
  for (let [last, tries] = [-1, 0]; tries < 100; tries++) {
    // The answer shows that the worker is not merely busy.
    await call(page, "list");
    const { frames } = await seen(page);
    if (frames === last) return;
    last = frames;
    await sleep(700);
  }
  assert.fail("the screen never comes to rest");
}

export async function until(what, holds) {
  for (let tries = 0; tries < 150; tries++) {
    if (await holds()) return;
    await sleep(200);
  }
  assert.fail(`it never happened that ${what}`);
}

/** Each step lists where the fingers are, or is a time to wait in milliseconds. All are lifted at the end. */
export async function touch(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  for (const [index, step] of steps.entries()) {
    if (typeof step === "number") await sleep(step);
    else await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: step });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export async function pixels(page, clip) {
  return PNG.sync.read(await page.screenshot({ clip, scale: "css" })).data;
}

/** How many pixels have the gold of a star. */
export async function gold(page, clip) {
  const data = await pixels(page, clip);
  return data.filter((red, at) => at % 4 === 0 && red > 245 && data[at + 1] > 170 && data[at + 1] < 225 && data[at + 2] < 90).length;
}
