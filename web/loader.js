// Starts the player in a worker, sends it what the player does, and carries out what it sends back.

/* global Painter, Speaker */

/** No graphics card is asked for a longer side than this. */
const LONGEST_SIDE = 4096;
/** How far a wheel scrolls for one notch, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** After so many crashes, the game is not started again. */
const MOST_CRASHES = 5;

/** @type {(selector: string) => HTMLElement} */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const picker = /** @type {HTMLInputElement} */ (element("input"));
const { id, noWebgl, oldBrowser, crashed } = document.body.dataset;
const prefix = `tilewright/${id}/`;
const speaker = new Speaker();
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });

/** @type {Painter | undefined} */
let painter;
/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, { resolve(value: unknown): void, reject(error: Error): void }>} */
const calls = new Map();
let lastCall = 0;
let crashes = 0;
let hasToldOfStorage = false;
/** One frame is asked for at a time. */
let isFrameAsked = false;
let timer = 0;
let showFirstScreen = () => {};

/** @type {(message: ToPlayer, bytes?: Uint8Array) => void} */
const send = (message, bytes = new Uint8Array()) => worker?.postMessage({ message, bytes });

/** @param {string} name The id of an element that holds Base64. */
function unpack(name) {
  const text = atob(element(`#${name}`).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string | undefined} message */
function giveUp(message) {
  worker?.terminate();
  worker = undefined;
  [canvas.hidden, element("#cover").hidden, element("#message").textContent] = [true, false, message ?? ""];
  return new Error(message);
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
    return true;
  } catch {
    return false;
  }
}

function tellOfStorage() {
  if (!hasToldOfStorage) send({ type: "storageFailed" });
  hasToldOfStorage = true;
}

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  send({ type: "resize", width, height, density: Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height)) });
}

function followDensity() {
  resize();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
}

function askForFrame() {
  if (!isFrameAsked) requestAnimationFrame(() => send({ type: "frame" }));
  isFrameAsked = true;
}

/** @param {Envelope<ToLoader>} envelope */
function obey({ message, bytes }) {
  switch (message.type) {
    case "wake":
      isFrameAsked &&= !message.answersFrame;
      clearTimeout(timer);
      if (message.after === 0) askForFrame();
      else if (message.after !== null) timer = setTimeout(askForFrame, message.after);
      return;
    case "forgetPages":
      // After a lost context, what the player sent before this was for textures that are gone.
      if (gl && !gl.isContextLost()) (painter ??= new Painter(gl)).forgetPages();
      return;
    case "newPage":
      return painter?.newPage(message);
    case "upload":
      return painter?.upload(message, bytes);
    case "paint":
      painter?.paint(message, bytes);
      return showFirstScreen();
    case "clip":
      return void speaker.clips.set(message.name, { bytes, rate: message.rate });
    case "play":
      return speaker.play(message);
    case "music":
      return speaker.setMusic(message);
    case "store": {
      const [key, { text }] = [prefix + message.name, message];
      return withStorage((storage) => (text === null ? storage.removeItem(key) : storage.setItem(key, text))) || tellOfStorage();
    }
    case "fullScreen":
      if (message.isWanted) document.documentElement.requestFullscreen().catch(() => send({ type: "leftFullScreen" }));
      else if (document.fullscreenElement) void document.exitFullscreen();
      return;
    case "pickPicture":
      return picker.click();
    case "answer": {
      const call = calls.get(message.id);
      calls.delete(message.id);
      return message.error === null ? call?.resolve(message.value) : call?.reject(new Error(message.error));
    }
    case "log":
      return console.error(message.text);
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {(error: Error) => void} fail
 */
function start(module, fail) {
  worker = new Worker(URL.createObjectURL(new Blob([element("#worker").textContent ?? ""], { type: "text/javascript" })));
  worker.onmessage = ({ data }) => obey(data);
  // A script can still overflow the browser's own stack. What was saved is safe, so the game starts again from that.
  worker.onerror = (event) => {
    event.preventDefault();
    console.error(event.message);
    if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
    calls.forEach(({ reject }) => reject(new Error(crashed)));
    calls.clear();
    if (++crashes > MOST_CRASHES) fail(giveUp(oldBrowser));
    else start(module, fail);
  };
  worker.postMessage(module);
  const canStore = withStorage((storage) => {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(prefix))) {
      send({ type: "stored", name: key.slice(prefix.length), text: storage.getItem(key) ?? "" });
    }
  });
  const localTime = Date.now() - new Date().getTimezoneOffset() * 60_000;
  const [isTouched, canFillScreen] = [matchMedia("(pointer: coarse)").matches, Boolean(document.fullscreenEnabled)];
  send({ type: "start", localTime, isTouched, canFillScreen, hasCrashed: crashes > 0 }, unpack("game"));
  if (!canStore) tellOfStorage();
  resize();
  // A hidden page gets no animation frame, and still has to become ready.
  isFrameAsked = true;
  send({ type: "frame" });
}

/** @param {File | undefined} file */
async function sendPicture(file) {
  if (file) send({ type: "picture", name: file.name }, new Uint8Array(await file.arrayBuffer()));
  picker.value = "";
}

function listen() {
  /** @type {[("pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerleave"), Phase][]} */
  const phases = [["pointerdown", "down"], ["pointermove", "move"], ["pointerup", "up"], ["pointercancel", "cancel"], ["pointerleave", "cancel"]];
  for (const [name, phase] of phases) {
    canvas.addEventListener(name, ({ clientX: x, clientY: y, pointerId, pointerType, button, isTrusted }) => {
      if (phase === "down" && isTrusted) canvas.setPointerCapture(pointerId);
      if (phase === "down") canvas.focus({ preventScroll: true });
      if (pointerType === "touch") send({ type: "touch", phase, x, y, id: pointerId });
      else send({ type: "mouse", phase, x, y, button: Math.max(button, 0) });
    });
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode] ?? 1;
    send({ type: "wheel", x: event.clientX, y: event.clientY, across: event.deltaX / notch, down: event.deltaY / notch });
  }, { passive: false });
  addEventListener("keydown", (event) => {
    const { key, code, shiftKey: shift, altKey: alt, repeat } = event;
    const control = event.ctrlKey || event.metaKey;
    const latin = /\p{Script=Latin}/u.test(key) ? key : code.replace("Key", "");
    // The browser keeps its own shortcuts.
    if (alt || /^F([2-9]|1\d)$/.test(key) || (control && !/^(z|y|Arrow.*)$/i.test(latin))) return;
    event.preventDefault();
    send({ type: "key", key, code, shift, control, alt, repeat });
  });
  for (const name of ["contextmenu", "dragover", "drop", "webglcontextlost", "gesturestart"]) {
    canvas.addEventListener(name, (event) => event.preventDefault());
  }
  canvas.addEventListener("drop", ({ dataTransfer }) => sendPicture(dataTransfer?.files[0]));
  picker.addEventListener("change", () => sendPicture(picker.files?.[0]));
  canvas.addEventListener("webglcontextlost", () => (painter = undefined));
  canvas.addEventListener("webglcontextrestored", () => send({ type: "repaint" }));
  for (const name of ["pointerdown", "pointerup", "touchend", "keydown"]) addEventListener(name, () => speaker.follow());
  document.addEventListener("visibilitychange", () => {
    send({ type: "visible", isVisible: !document.hidden });
    speaker.follow();
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? send({ type: "leftFullScreen" }));
  addEventListener("storage", ({ key, newValue: text }) => {
    if (key?.startsWith(prefix) && text !== null) send({ type: "stored", name: key.slice(prefix.length), text });
  });
  new ResizeObserver(resize).observe(canvas);
  followDensity();
}

async function load() {
  if (!gl) throw giveUp(noWebgl);
  canvas.hidden = false;
  /** @type {WebAssembly.Module} */
  let module;
  try {
    const unzipped = new Blob([unpack("player")]).stream().pipeThrough(new DecompressionStream("gzip"));
    module = await WebAssembly.compileStreaming(new Response(unzipped, { headers: { "Content-Type": "application/wasm" } }));
    await new Promise((resolve, reject) => {
      showFirstScreen = () => resolve(undefined);
      start(module, reject);
      listen();
    });
  } catch (error) {
    console.error(error);
    throw giveUp(oldBrowser);
  }
  element("#cover").hidden = true;
}

const ready = load();
// The page itself has said what went wrong, whether or not anyone waits for it.
ready.catch(() => {});

/** @param {Call} call */
async function ask(call) {
  await ready;
  if (!worker) throw new Error(crashed);
  return new Promise((resolve, reject) => {
    calls.set(++lastCall, { resolve, reject });
    send({ type: "call", id: lastCall, call });
  });
}

Object.assign(window, {
  tilewright: {
    ready,
    list: () => ask({ name: "list" }),
    /** @type {(name?: string | null, seed?: number | bigint | string | null) => Promise<unknown>} */
    open: (name, seed) => ask({ name: "open", level: name?.toString() ?? null, seed: seed?.toString() ?? null }),
    act: (/** @type {string} */ text) => ask({ name: "act", text: String(text) }),
    report: () => ask({ name: "report" }),
    cell: (/** @type {number} */ x, /** @type {number} */ y) => ask({ name: "cell", x: x | 0, y: y | 0 }),
    replay: (/** @type {string} */ text) => ask({ name: "replay", text: String(text) }),
  },
});
