import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { ifReadable } from './schemas.ts';
import { slot } from './slot.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
export const MOTIONS = ['full', 'reduced', 'off'] as const;
export type Motion = (typeof MOTIONS)[number];

const SETTINGS = v.object({
  theme: v.fallback(v.picklist(THEMES), 'system'),
  /** Undefined until the player chooses: the system's preference holds till then. */
  motion: ifReadable(v.picklist(MOTIONS)),
  /** False for silence. */
  sound: ifReadable(v.boolean()),
  /** Undefined until the player chooses: it comes with full motion till then. */
  vibration: ifReadable(v.boolean()),
  notify: ifReadable(v.boolean()),
  /** False to be asked before instant play, whatever the clock. */
  instant: ifReadable(v.boolean()),
});
type Settings = v.InferOutput<typeof SETTINGS>;

const savedSettings = slot('settings', SETTINGS);

const readSettings = (): Settings => savedSettings.read() ?? { theme: 'system' };

export const settings = cell(readSettings());

export const rereadSettings = (): void => settings.set(readSettings());

export function changeSettings(change: Partial<Settings>): void {
  savedSettings.write({ ...readSettings(), ...change });
  rereadSettings();
}

export const currentMotion = (): Motion =>
  settings.get().motion ?? (matchMedia('(prefers-reduced-motion: reduce)').matches ? 'reduced' : 'full');

export const wantsSound = (): boolean => settings.get().sound ?? true;

export const wantsVibration = (): boolean => settings.get().vibration ?? currentMotion() === 'full';

/** With a longer clock, people come and go between moves, and instant play needs them to stay. */
const INSTANT_SECONDS = 600;

export const isInstantByDefault = ({ moveSeconds }: { moveSeconds: number | null }): boolean =>
  settings.get().instant !== false && moveSeconds !== null && moveSeconds <= INSTANT_SECONDS;

export function isDark(): boolean {
  const { theme } = settings.get();
  return theme === 'system' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
}

/** A page on plain HTTP may not, nor one in Safari on a phone unless it is installed. */
export const canNotify = (): boolean => isSecureContext && 'Notification' in window;

export const wantsNotifications = (): boolean =>
  settings.get().notify === true && canNotify() && Notification.permission === 'granted';
