/** Synthesised sounds: each is a few notes, written as semitones above middle C. */

/** @typedef {{notes: number[], gap?: number, ring?: number, wave?: OscillatorType, volume?: number, glide?: number}} Tune */

const MIDDLE_C = 261.63;
// Any run of a pentatonic scale sounds pleasant, however long the word.
const PENTATONIC = [0, 2, 4, 7, 9];

/** @satisfies {Record<string, Tune>} */
const TUNES = {
  tap: { notes: [12], ring: 0.06, volume: 0.5 },
  letter: { notes: [7], ring: 0.28 },
  flip: { notes: [4], ring: 0.1, volume: 0.6 },
  right: { notes: [12, 16, 19, 24], gap: 0.06, ring: 0.4 },
  wrong: { notes: [-8, -11], gap: 0.11, ring: 0.18, wave: "triangle" },
  repeat: { notes: [7, 7], gap: 0.11, ring: 0.12 },
  bonus: { notes: [19, 26, 31], gap: 0.07, ring: 0.35, volume: 0.7 },
  coin: { notes: [23, 28], gap: 0.07, ring: 0.25, wave: "square", volume: 0.18 },
  hint: { notes: [24, 28, 31, 36], gap: 0.04, ring: 0.3, volume: 0.5 },
  shuffle: { notes: [7, 2, 9, 4, 12], gap: 0.04, ring: 0.07, wave: "triangle", volume: 0.6 },
  whoosh: { notes: [-5], ring: 0.5, glide: 28, wave: "triangle", volume: 0.6 },
  boom: { notes: [-14, -19], gap: 0.02, ring: 0.7, glide: -20, wave: "sawtooth", volume: 0.5 },
  win: { notes: [0, 4, 7, 12, 7, 12, 16, 19, 24], gap: 0.085, ring: 0.6, wave: "triangle" },
  lose: { notes: [7, 3, 0, -5], gap: 0.18, ring: 0.5, wave: "triangle" },
};

export class Sound {
  /** @type {AudioContext | null} */
  #context = null;
  #isOn;

  /** @param {() => boolean} isOn */
  constructor(isOn) {
    this.#isOn = isOn;
  }

  /**
   * @param {keyof typeof TUNES} name
   * @param {number} [step] Raises the sound by this many steps of the scale.
   */
  play(name, step = 0) {
    // Browsers refuse sound, and log it, until the player has touched the page.
    if (!this.#isOn() || navigator.userActivation?.hasBeenActive === false) return;
    if (!("AudioContext" in globalThis)) return;
    const context = (this.#context ??= new AudioContext());
    if (context.state !== "running") context.resume().catch(() => {});
    /** @type {Tune} */
    const { notes, gap = 0, ring = 0.2, wave = "sine", volume = 1, glide = 0 } = TUNES[name];
    const raised = 12 * Math.floor(step / PENTATONIC.length) + PENTATONIC[step % PENTATONIC.length];
    notes.forEach((note, index) => {
      const start = context.currentTime + index * gap;
      const voice = new OscillatorNode(context, { type: wave });
      voice.frequency.setValueAtTime(pitch(note + raised), start);
      voice.frequency.exponentialRampToValueAtTime(pitch(note + raised + glide), start + ring);
      const loudness = new GainNode(context, { gain: 0 });
      loudness.gain.setValueAtTime(0, start);
      loudness.gain.linearRampToValueAtTime(0.16 * volume, start + 0.008);
      loudness.gain.exponentialRampToValueAtTime(0.0001, start + ring);
      voice.connect(loudness).connect(context.destination);
      voice.start(start);
      voice.stop(start + ring);
    });
  }
}

const pitch = (/** @type {number} */ semitones) => MIDDLE_C * 2 ** (semitones / 12);
