// Pages in browsers that lack something, and with games that misbehave.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { DESKTOP, call, exportedFiles, pixels, seen, stillness, until, visit } from "./harness.js";

const TITLE = '</script><img src=x onerror="alert(1)"> & {text} <!--';
const RULES = `grid(2, 1); tile("red", #{ weight: 1 });
fn on_tap(g, at) { g.add("score", 1); }`;
const files = (title) => ({
  "tilewright.toml": `title = ${JSON.stringify(title)}\nauthor = ${JSON.stringify(title)}\n[words]\nno_webgl = "Kein WebGL"`,
  "rules.rhai": RULES,
  "taps.toml": 'rules = "rules.rhai"\ngoals = { score = 2 }',
  "timed.toml": 'rules = "rules.rhai"\nseconds = 3\ngoals = { score = 2 }',
});
const game = exportedFiles("game", files(TITLE));

const setHidden = (page, isHidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);

test("a title stays text, and a still screen draws nothing", async (t) => {
  const page = await visit(t, game, DESKTOP);
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.locator("img").count(), 0);
  await stillness(page);
  const { frames } = await seen(page);
  await page.mouse.move(2, 700);
  await sleep(1500);
  assert.equal((await seen(page)).frames, frames);
});

test("it plays from a static host, in a sandboxed frame too, and keeps each game's progress apart", async (t) => {
  const pages = { "/": game, "/other": exportedFiles("other", files("Other")) };
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(url in pages ? readFileSync(pages[url]) : '<iframe sandbox="allow-scripts" src="/" width="400" height="500"></iframe>');
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await new Promise((resolve) => server.once("listening", resolve));
  const site = `http://127.0.0.1:${server.address().port}/`;
  const page = await visit(t, site, DESKTOP);
  await call(page, "open", "taps");
  await call(page, "act", "tap 0,0");

  await page.goto(`${site}other`);
  await page.evaluate(() => tilewright.ready);
  await page.keyboard.press("Enter");
  assert.equal((await call(page, "report")).moves, 0);
  await page.goto(site);
  await page.evaluate(() => tilewright.ready);
  await page.keyboard.press("Enter");
  assert.equal((await call(page, "report")).moves, 1);

  await page.goto(`${site}frame`);
  const frame = page.frames()[1];
  await call(frame, "open", "taps");
  const { x, y } = await call(frame, "cell", 0, 0);
  await frame.locator("canvas").click({ position: { x, y } });
  assert.equal((await call(frame, "report")).moves, 1);
});

const refusals = {
  refused: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("no", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("no", "QuotaExceededError"); }),
};
for (const [name, before] of Object.entries(refusals)) {
  test(`with storage ${name}, it says so and plays on`, async (t) => {
    const foot = async (options) => {
      const page = await visit(t, game, DESKTOP, options);
      await call(page, "open", "taps");
      await call(page, "act", "tap 0,0");
      await stillness(page);
      return [page, await pixels(page, { x: 400, y: 740, width: 480, height: 60 })];
    };
    const [[, usual], [page, warned]] = [await foot({}), await foot({ before })];
    assert.ok(!usual.equals(warned));
    await call(page, "act", "tap 0,0");
    assert.equal((await call(page, "report")).outcome, "won");
  });
}

test("a lost graphics context comes back", async (t) => {
  const page = await visit(t, game, DESKTOP);
  await stillness(page);
  const before = await pixels(page);
  await page.evaluate(() => (window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
  await until("the picture goes", async () => !before.equals(await pixels(page)));
  await page.evaluate(() => window.loser.restoreContext());
  await until("the picture is back", async () => before.equals(await pixels(page)));
});

test("with no WebGL there is a plain message", async (t) => {
  const page = await visit(t, game, DESKTOP, { before: () => (HTMLCanvasElement.prototype.getContext = () => null), waits: false });
  assert.equal(await page.getByRole("alert").innerText(), "Kein WebGL");
  await assert.rejects(page.evaluate(() => tilewright.ready), /Kein WebGL/);
});

test("the clock stops while the page is hidden", async (t) => {
  const page = await visit(t, game, DESKTOP);
  await setHidden(page, true);
  await call(page, "open", "timed");
  await sleep(4000);
  assert.equal((await call(page, "report")).outcome, "playing");
  await setHidden(page, false);
  await until("time runs out", async () => (await call(page, "report")).outcome === "lost");
});

test("a runaway script is an error, and the tab goes on meanwhile", async (t) => {
  // It runs away only after more moves than `export` tries.
  const script = 'grid(1, 1); tile("red", #{ weight: 1 }); fn on_tap(g, at) { g.add("score", 1); if g.counter("score") > 999 { loop {} } }';
  const page = await visit(t, exportedFiles("runaway", { "runaway.rhai": script }, "runaway.rhai"), DESKTOP);
  await call(page, "act", "tap 0,0;".repeat(999));
  const { error, beats } = await page.evaluate(async () => {
    let beats = 0;
    const heart = setInterval(() => beats++);
    const error = await tilewright.act("tap 0,0").catch(({ message }) => message);
    clearInterval(heart);
    return { error, beats };
  });
  assert.match(error, /the script passed the/);
  assert.ok(beats > 2);
  await call(page, "act", "undo");
  assert.equal((await call(page, "report")).moves, 998);
});
