// Sounds and vibrations. The sounds are a few soft notes, made on the spot, so there is nothing to download.

import { wantsSound, wantsVibration } from '../store/settings.ts';

interface Effect {
  /** One after another. */
  hertz: number[];
  noteSeconds: number;
  /** Milliseconds on, off, on… */
  buzz: number[];
}

const EFFECTS = {
  move: { hertz: [392], noteSeconds: 0.04, buzz: [8] },
  capture: { hertz: [587, 784], noteSeconds: 0.06, buzz: [22] },
  'low-time': { hertz: [988, 988, 988], noteSeconds: 0.13, buzz: [50, 80, 50, 80, 50] },
  win: { hertz: [523, 659, 784, 1047], noteSeconds: 0.11, buzz: [30, 60, 30, 60, 90] },
  end: { hertz: [440, 330], noteSeconds: 0.16, buzz: [70] },
} satisfies Record<string, Effect>;

export type Cue = keyof typeof EFFECTS;

const VOLUME = 0.07;
/** How many times its own length a note rings on. */
const RING = 2.5;
/** A speaker that is kept open drains the battery. */
const REST_MILLISECONDS = 30_000;

let audio: AudioContext | undefined;
/** The notes of the last cue pass through this. */
let outlet: GainNode | undefined;
let rest: ReturnType<typeof setTimeout> | undefined;

/** Until the page has been touched, a browser refuses both and complains. */
const mayDisturb = (): boolean =>
  !document.hidden && (!('userActivation' in navigator) || navigator.userActivation.hasBeenActive);

export function vibrate(pattern: number | number[]): void {
  if (wantsVibration() && mayDisturb() && 'vibrate' in navigator) navigator.vibrate(pattern);
}

function sound({ hertz, noteSeconds }: Effect): void {
  const context = (audio ??= new AudioContext());
  // Notes that waited for a touch to wake the speaker would all sound at once.
  if (context.state !== 'running') outlet?.disconnect();
  outlet = new GainNode(context, { gain: VOLUME });
  outlet.connect(context.destination);
  void context.resume();
  clearTimeout(rest);
  rest = setTimeout(() => void context.suspend(), REST_MILLISECONDS);
  for (const [index, frequency] of hertz.entries()) {
    const start = context.currentTime + index * noteSeconds;
    const end = start + RING * noteSeconds;
    const note = new OscillatorNode(context, { type: 'triangle', frequency });
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(1, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(outlet);
    note.start(start);
    note.stop(end);
  }
}

export function cue(name: Cue): void {
  vibrate(EFFECTS[name].buzz);
  if (wantsSound() && mayDisturb() && 'AudioContext' in window) sound(EFFECTS[name]);
}
