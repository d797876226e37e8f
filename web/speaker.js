// Plays the player's clips. A browser allows that only after the first gesture.

/* exported Speaker */

class Speaker {
  constructor() {
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    /** @type {Map<string, { bytes: Uint8Array<ArrayBuffer>, rate: number | null, buffer?: Promise<AudioBuffer> }>} */
    this.clips = new Map();
    /** @type {{ name: string | null, gain: number }} */
    this.wanted = { name: null, gain: 0 };
    /** @type {{ name: string, output: GainNode, stop(): void } | undefined} */
    this.music = undefined;
  }

  /** Call it on every gesture, and when the page is shown or hidden. */
  follow() {
    if (document.hidden) return void this.context?.suspend();
    // Before a gesture, making a context only earns a warning.
    if (!this.context && (navigator.userActivation?.hasBeenActive ?? true) && window.AudioContext) {
      this.context = new AudioContext();
      this.setMusic(this.wanted);
    }
    void this.context?.resume();
  }

  /** @param {{ name: string, gain: number }} effect */
  play({ name, gain }) {
    if (!document.hidden) this.start(name, gain, false);
  }

  /** @param {{ name: string | null, gain: number }} music */
  setMusic(music) {
    const { name, gain } = (this.wanted = music);
    if (this.music?.name !== name) {
      this.music?.stop();
      this.music = name === null ? undefined : this.start(name, gain, true);
    }
    if (this.music) this.music.output.gain.value = gain;
  }

  /**
   * @param {string} name
   * @param {number} gain
   * @param {boolean} loop
   */
  start(name, gain, loop) {
    const { context } = this;
    const clip = this.clips.get(name);
    if (!context || !clip) return undefined;
    if (clip.rate === null) {
      clip.buffer ??= context.decodeAudioData(clip.bytes.buffer);
    } else if (!clip.buffer) {
      const buffer = new AudioBuffer({ length: clip.bytes.length / 4 || 1, sampleRate: clip.rate });
      buffer.copyToChannel(new Float32Array(clip.bytes.buffer), 0);
      clip.buffer = Promise.resolve(buffer);
    }
    const [source, output] = [new AudioBufferSourceNode(context, { loop }), new GainNode(context, { gain })];
    source.connect(output).connect(context.destination);
    let isStopped = false;
    clip.buffer.then(
      (buffer) => isStopped || Object.assign(source, { buffer }).start(),
      () => console.warn(`This browser cannot play ${name}.`),
    );
    const stop = () => {
      isStopped = true;
      if (source.buffer) source.stop();
    };
    return { name, output, stop };
  }
}
