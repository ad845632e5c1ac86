// The rated games that strangers seek: the casual presets' boards, for a few stakes.

import { parseAmount, type Token } from 'dots-and-boxes-client/arena';
import type { Preset } from 'dots-and-boxes-client/live';

import { boardOf, PRESETS, type NamedPreset } from '../../../live/presets.ts';
import { stakeName } from '../arena/words.ts';
import { stakeIn } from './games.ts';

/** In whole tokens. */
export const STAKES = ['0', '1', '5', '20'];

/** No contract can enforce a clock for the whole game, so a stake plays on one for each move. */
const STAKED_MOVE_SECONDS = 60;

export interface Choice {
  board: NamedPreset;
  stake: string;
}

export const CHOICES: readonly Choice[] = PRESETS.flatMap((board) => STAKES.map((stake) => ({ board, stake })));

export function presetFor({ board: { preset }, stake }: Choice, token: Token): Preset {
  const amount = parseAmount(stake, token);
  const clocked = amount === 0n ? preset : { game: preset.game, dots: preset.dots, moveSeconds: STAKED_MOVE_SECONDS };
  return { ...clocked, rated: true, stake: amount };
}

export const presetName = (preset: Preset, token: Token): string =>
  `${boardOf(preset)} · ${stakeName(preset.stake ?? 0n, token)}`;

export function stakeTerms({ stake }: Preset, token: Token): string {
  const words = stakeIn(stake, token);
  const money = words
    ? `Each stakes ${words.each} from their budget, and the winner takes ${words.pot}.`
    : 'Only your rating is at stake.';
  return `${money} Keep the app open until the result is on chain, or you can lose.`;
}
