// Runs the player, and passes messages between it and the loader. The first that it gets is the compiled module.

/** @typedef {{ memory: WebAssembly.Memory, tilewright_inbox(length: number): number, tilewright_receive(length: number): void }} Player */

/** @type {Player} */
let player;

/** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
const view = (address, length) => new Uint8Array(player.memory.buffer, address >>> 0, length);

const imports = {
  running_time: () => performance.now(),
  /** @type {(json: number, jsonLength: number, address: number, length: number) => void} */
  send(json, jsonLength, address, length) {
    const bytes = view(address, length).slice();
    postMessage({ message: JSON.parse(new TextDecoder().decode(view(json, jsonLength))), bytes }, [bytes.buffer]);
  },
};

/** @param {MessageEvent<WebAssembly.Module | Envelope<ToPlayer>>} event */
onmessage = ({ data }) => {
  if (!("message" in data)) {
    player = /** @type {Player} */ (new WebAssembly.Instance(data, { page: imports }).exports);
    return;
  }
  const json = new TextEncoder().encode(JSON.stringify(data.message));
  const length = json.length + data.bytes.length;
  const inbox = view(player.tilewright_inbox(length), length);
  inbox.set(json);
  inbox.set(data.bytes, json.length);
  player.tilewright_receive(json.length);
};
