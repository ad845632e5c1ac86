// The few games that strangers seek. With more of them, a small site's players would not meet.

import type { LocalTerms } from 'dots-and-boxes-client/engine';
import type { Preset } from 'dots-and-boxes-client/live';

import type { Size } from '../games/kit.ts';
import { KITS, STAKED } from '../games/registry.ts';
import { gameClockName, gameName, spanName } from '../match/words.ts';

export interface NamedPreset {
  /** Its name in a route. */
  id: string;
  board: string;
  clock: string;
  preset: Preset;
  /** The same game on this device. */
  terms: LocalTerms;
}

/** The name in a route for all the presets at once. */
export const ANY = 'any';

const INCREMENT_SECONDS = 2;
/** A game with one board takes the first. */
const SIZES: [size: Size, gameSeconds: number][] = [
  [[4, 4], 180],
  [[6, 6], 300],
];

export const presetOf = (terms: LocalTerms): Preset => ({
  game: terms.game,
  dots: 'dots' in terms ? terms.dots : undefined,
  gameSeconds: terms.gameSeconds ?? undefined,
  incrementSeconds: terms.incrementSeconds ?? undefined,
});

export const boardOf = ({ game, dots }: Preset): string => gameName(game, dots ?? undefined);

export const clockOfPreset = ({ gameSeconds, incrementSeconds, moveSeconds }: Preset): string =>
  gameSeconds
    ? gameClockName(gameSeconds, incrementSeconds ?? 0)
    : moveSeconds
      ? `${spanName(moveSeconds)} a move`
      : 'No clock';

export const PRESETS: readonly NamedPreset[] = STAKED.flatMap((game) =>
  SIZES.slice(0, KITS[game].sizeOf ? undefined : 1).map(([size, gameSeconds]) => {
    const terms = { ...KITS[game].terms(size), gameSeconds, incrementSeconds: INCREMENT_SECONDS };
    const preset = presetOf(terms);
    const id = preset.dots ? `${game}-${size.join('x')}` : game;
    return { id, board: boardOf(preset), clock: clockOfPreset(preset), preset, terms };
  }),
);

export const isSamePreset = (one: Preset, other: Preset): boolean =>
  boardOf(one) === boardOf(other) &&
  clockOfPreset(one) === clockOfPreset(other) &&
  one.rated === other.rated &&
  one.stake === other.stake;
