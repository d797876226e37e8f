// Exported games, played as a person would.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { gunzipSync, inflateRawSync } from "node:zlib";

import { DESKTOP, PHONE, call, cellAt, exported, exportedFiles, gold, pixels, seen, stillness, tilewrightCli, touch, until, visit, winOf } from "./harness.js";

const example = exported("example", "examples/rock-pools");
const collection = exported("collection");

async function drag(page, device, from, to) {
  if (device.hasTouch) return touch(page, [from], [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }], [to]);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

const stars = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.endsWith("progress.json")).map(([, text]) => JSON.parse(text).levels));

for (const [hand, device] of Object.entries({ touch: PHONE, mouse: DESKTOP })) {
  const games = [
    ["the example", example, "shallows", `examples/rock-pools/shallows/${readdirSync("examples/rock-pools/shallows").sort()[0]}`],
    ["the collection", collection, "saga", "levels/saga/01-earn-your-stripes.toml"],
  ];
  for (const [name, file, pack, level] of games) {
    test(`a level of ${name} is won by ${hand}, and its stars are there after a reload`, async (t) => {
      const page = await visit(t, file, device);
      await stillness(page);
      const menuBefore = await pixels(page, { x: 0, y: 0, width: device.viewport.width, height: 140 });
      const [actions, seed] = [winOf(level), /^seed = (\d+)/m.exec(readFileSync(level, "utf8"))?.[1] ?? 0];
      await call(page, "open", pack, seed);
      for (const [index, action] of actions.entries()) {
        const [, from, to] = action.split(" ");
        await drag(page, device, await cellAt(page, from), await cellAt(page, to));
        await until(`${action} is played`, async () => (await call(page, "report")).moves === index + 1);
      }
      const report = await call(page, "report");
      assert.equal(report.outcome, "won");
      assert.deepEqual(report, JSON.parse(tilewrightCli("run", level, "--seed", String(seed), "--actions", actions.join(";"), "--json")));
      await stillness(page);
      assert.ok((await gold(page)) > 1000, "the results show a star");
      assert.ok((await seen(page)).sounds > 0);

      await page.reload();
      await stillness(page);
      assert.deepEqual((await stars(page)).flatMap(Object.values).map((record) => record.stars), [report.stars]);
      assert.ok(!menuBefore.equals(await pixels(page, { x: 0, y: 0, width: device.viewport.width, height: 140 })), "the menu counts them");
    });
  }
}

test("every frozen replay gives its checksum", async (t) => {
  const page = await visit(t, collection, DESKTOP);
  const replays = readdirSync("tests/frozen", { recursive: true }).filter((path) => path.endsWith(".replay"));
  assert.ok(replays.length >= 15);
  for (const path of replays) {
    const text = readFileSync(`tests/frozen/${path}`, "utf8");
    assert.equal((await call(page, "replay", text)).checksum, /^checksum = "(\w+)"/m.exec(text)[1], path);
  }
});

test("every bundled level deals and plays as on the desktop", async (t) => {
  const page = await visit(t, collection, DESKTOP);
  // With the clocks stopped.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const levels = await call(page, "list");
  assert.deepEqual(levels, JSON.parse(tilewrightCli("list", "--json")));
  for (const { name } of levels) {
    await call(page, "open", name, 7);
    const actions = (await call(page, "report")).legal.slice(0, 2).join(";");
    await call(page, "act", actions);
    assert.deepEqual(await call(page, "report"), JSON.parse(tilewrightCli("run", name, "--seed", "7", "--actions", actions, "--json")), name);
  }
});

test("a zip holds the page as index.html, and neither replaces anything but an earlier export", () => {
  const zip = example.replace(/html$/, "zip");
  for (const file of [zip, zip, example]) tilewrightCli("export", "examples/rock-pools", "-o", file);
  const bytes = readFileSync(zip);
  const nameEnd = 30 + bytes.readUInt16LE(26);
  assert.equal(bytes.toString("utf8", 30, nameEnd), "index.html");
  assert.ok(inflateRawSync(bytes.subarray(nameEnd + bytes.readUInt16LE(28))).equals(readFileSync(example)));
  for (const mine of [`${zip}.html`, `${zip}.zip`]) {
    writeFileSync(mine, "mine");
    assert.throws(() => tilewrightCli("export", "examples/rock-pools", "-o", mine), /is no earlier export/);
    assert.equal(readFileSync(mine, "utf8"), "mine");
  }
});

test("a page is under 5 MB, and tells nothing of where it was made", () => {
  const withFallbackFont = exportedFiles("arabic", { "tilewright.toml": 'title = "جواهر"', "one.toml": 'rules = "saga"' });
  for (const file of [example, collection, withFallbackFont]) {
    const { size } = statSync(file);
    assert.ok(size < 5_000_000, `${file} has ${size} bytes`);
    const player = gunzipSync(Buffer.from(/id="player">([^<]+)/.exec(readFileSync(file, "utf8"))[1], "base64"));
    for (const folder of [process.cwd(), `${homedir()}/`]) assert.ok(!player.includes(folder), folder);
  }
});

test("on a phone the board takes 85% of the width", async (t) => {
  const page = await visit(t, collection, PHONE);
  for (const name of ["saga", "2048", "slide", "sokoban", "the-toolbox", "flood"]) {
    await call(page, "open", name, 1);
    const [first, second, { cells }] = [await cellAt(page, "0,0"), await cellAt(page, "1,0"), await call(page, "report")];
    assert.ok((second.x - first.x) * cells[0].length >= 0.85 * 390, name);
  }
});

test("a swipe moves, a pinch zooms, and keys undo and hint", async (t) => {
  const page = await visit(t, collection, PHONE);
  await call(page, "open", "2048", 1);
  await touch(page, [{ x: 300, y: 450 }], [{ x: 200, y: 450 }], [{ x: 100, y: 450 }]);
  assert.equal((await call(page, "report")).checksum, JSON.parse(tilewrightCli("run", "2048", "--seed", "1", "--actions", "left", "--json")).checksum);
  await page.keyboard.press("z");
  assert.equal((await call(page, "report")).moves, 0);

  await call(page, "open", "sokoban", 1);
  await stillness(page);
  const before = await pixels(page);
  await page.keyboard.press("h");
  await until("the hint shows", async () => !before.equals(await pixels(page)));

  await call(page, "open", "the-isle-of-four-winds", 1);
  const cellWidth = async () => (await cellAt(page, "1,0")).x - (await cellAt(page, "0,0")).x;
  const width = await cellWidth();
  const fingers = (reach) => [{ x: 195 - reach, y: 420, id: 1 }, { x: 195 + reach, y: 420, id: 2 }];
  await touch(page, fingers(40), fingers(60), fingers(80));
  assert.ok(Math.abs((await cellWidth()) / width - 2) < 0.1);
  assert.equal((await call(page, "report")).moves, 0);
});

test("a page of one level opens on its board, where a long press is the secondary tap", async (t) => {
  const script = 'grid(3, 3); tile("red", #{ weight: 1 }); fn on_tap(g, at) { g.add("score", 1); } fn on_alt_tap(g, at) { g.add("score", 100); }';
  const page = await visit(t, exportedFiles("press", { "press.rhai": script }, "press.rhai"), PHONE);
  const cell = await cellAt(page, "1,1");
  await touch(page, [cell], 1500);
  await page.touchscreen.tap(cell.x, cell.y);
  assert.equal((await call(page, "report")).counters.score, 101);
});

test("pieces are dragged, poured and turned by touch, and moved by two taps", async (t) => {
  const page = await visit(t, collection, PHONE);
  const tap = (at) => page.touchscreen.tap(at.x, at.y);
  const games = [
    ["klotski/01-clear-skies", (from, to) => drag(page, PHONE, from, to)],
    ["sort/01-first-pour", (from, to) => drag(page, PHONE, from, to)],
    ["parking/02-both-ways", (from, to) => drag(page, PHONE, from, to)],
    ["sort/01-first-pour", (from, to) => tap(from).then(() => tap(to))],
    ["pipes/01-turn-on-the-tap", (at, _, verb) => (verb === "tap" ? tap(at) : touch(page, [at], 1500))],
  ];
  for (const [level, play] of games) {
    await call(page, "open", level, 1);
    for (const [index, action] of winOf(`levels/${level}.toml`).entries()) {
      const [verb, from, to = from] = action.split(" ");
      await play(await cellAt(page, from), await cellAt(page, to), verb);
      await until(`${action} is played in ${level}`, async () => (await call(page, "report")).moves === index + 1);
    }
    assert.equal((await call(page, "report")).outcome, "won");
  }
});

test("digits are typed, a nonogram is painted by touch, and a long press flags a mine", async (t) => {
  const page = await visit(t, collection, PHONE);
  const report = () => call(page, "report");
  await call(page, "open", "sudoku/01-first-four", 1);
  for (const [, digit, ...cells] of winOf("levels/sudoku/01-first-four.toml").map((action) => action.split(" "))) {
    for (const cell of cells) {
      const [at, { moves }] = [await cellAt(page, cell), await report()];
      await page.touchscreen.tap(at.x, at.y);
      await page.keyboard.press(digit);
      await until(`${digit} is in ${cell}`, async () => (await report()).moves > moves);
    }
  }
  assert.equal((await report()).outcome, "won");

  await call(page, "open", "nonogram/01-five-by-five", 1);
  await drag(page, PHONE, await cellAt(page, "0,1"), await cellAt(page, "4,1"));
  await until("the row is filled", async () => (await report()).board[1] === "XXXXX");

  await call(page, "open", "mines/01-one-corner", 1);
  await touch(page, [await cellAt(page, "2,2")], 1500);
  await until("the flag stands", async () => (await report()).counters.flags === 2);
});

test("a finger carries a tile from a tray above itself, paints, and after a long press paints with the secondary tap", async (t) => {
  const files = {
    "badge.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#00f"/></svg>',
    "touch.rhai": `grid(5, 5); tile("badge", #{ sprite: "badge.svg", refill_weight: 1 }); tray("hand", 1, #{ refill: "always" }); paints();
      fn on_tap(g, at) { g.add("score", 1); } fn on_alt_tap(g, at) { g.add("score", 100); }`,
  };
  const page = await visit(t, exportedFiles("touch", files, "touch.rhai"), PHONE);
  await stillness(page);
  const data = await pixels(page);
  const blue = [...Array(data.length / 4).keys()].filter((at) => data[4 * at + 2] > 245 && data[4 * at] + data[4 * at + 1] < 10);
  const middle = (part) => blue.reduce((sum, at) => sum + part(at), 0) / blue.length;
  const slot = { x: middle((at) => at % PHONE.viewport.width), y: middle((at) => at / PHONE.viewport.width) };
  const [left, right, high, low] = await Promise.all(["0,0", "2,0", "3,2", "3,3"].map((cell) => cellAt(page, cell)));
  await drag(page, PHONE, slot, { x: low.x, y: (high.y + low.y) / 2 });
  await until("the tile is dropped", async () => (await call(page, "report")).cells[1][3].length === 1);
  await drag(page, PHONE, left, right);
  await touch(page, [high], 1500, [low]);
  await until("the cells are painted", async () => (await call(page, "report")).counters.score === 203);
});

test("the player's own picture takes the place of the puzzle's, also after a reload", async (t) => {
  const page = await visit(t, exported("slide", "slide/the-fox"), DESKTOP);
  const green = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="#00ff00"/></svg>';
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("o")]);
  await chooser.setFiles({ name: "lawn.svg", mimeType: "image/svg+xml", buffer: Buffer.from(green) });
  const greens = async () => (await pixels(page)).filter((value, at, data) => at % 4 === 1 && value > 245 && data[at - 1] < 10).length;
  await until("the pieces are green", async () => (await greens()) > 100_000);
  await call(page, "act", (await call(page, "report")).legal[0]);
  const { checksum } = await call(page, "report");
  await page.reload();
  assert.equal((await call(page, "report")).checksum, checksum);
  await until("the pieces are green again", async () => (await greens()) > 100_000);
});

test("music starts with the first gesture", async (t) => {
  const before = () => Object.defineProperty(navigator, "userActivation", { value: { get hasBeenActive() { return window.isActive ?? false; } } });
  const page = await visit(t, example, PHONE, { before });
  await stillness(page);
  assert.equal((await seen(page)).loops, 0);
  await page.evaluate(() => (window.isActive = true));
  await page.touchscreen.tap(5, 5);
  await until("the music plays", async () => (await seen(page)).loops === 1);
});
