// What must be in place before the game key signs any terms.

import { unfitness } from '../../wasm/channel.js';
import type { Unfit } from '../../wasm/wire_model.js';
import { type Bet, requireLasting } from '../arena/lapse.ts';
import type { LivePlayer } from '../arena/live-types.ts';
import { inStroops } from '../arena/token.ts';
import { requireSigner } from '../chain/signers.ts';
import { ASSUMED_STAKE, ORDINARY_FEES, reserveFor } from '../channel/stake.ts';
import { formatAmount, LUMENS } from '../engine/amount.ts';
import { ClientError, Refusal } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import { trim } from '../engine/trim.ts';
import { askWasm } from '../engine/wasm.ts';
import { stakeOf, type WirePreset } from '../live/preset.ts';
import { secondsOn } from '../network/clock.ts';
import { larger } from '../outbox/bid.ts';
import type { Setting } from './setting.ts';
import { accountOf, boardOf } from './terms.ts';

/** One check of the code's lifetime serves for the offers of this long. */
const CHECKED_SECONDS = 1800;
const MAX_CHECKED = 16;

const REFUSALS: Record<Unfit, { readonly code: number; readonly message: string }> = {
  UnknownKey: { code: 426, message: 'The arena does not have this game key, or it has expired. Set a budget first.' },
  BudgetTooLow: { code: 431, message: 'Your budget is below that stake.' },
  TooManyGames: { code: 432, message: 'You have four live games already.' },
};

export const refusalOf = (reason: Unfit): Refusal => new Refusal({ reason, ...REFUSALS[reason] });

/** What a defence is worth, in stroops. */
export const worthOf = ({ arena }: Setting, stake: bigint): bigint =>
  stake === 0n ? 0n : (inStroops(stake, arena.token) ?? ASSUMED_STAKE);

/** The stroops that the key must hold to play one game for each of these stakes. */
export const feesFor = (setting: Setting, stakes: readonly bigint[]): bigint =>
  stakes.reduce((sum, stake) => sum + larger(reserveFor(worthOf(setting, stake)), ORDINARY_FEES), 0n);

export const betOf = (preset: WirePreset): Bet => ({
  ...boardOf(preset),
  stake: stakeOf(preset),
  moveSeconds: preset.moveSeconds ?? 0,
  openSeconds: 2 * CHECKED_SECONDS,
});

export class Fitness {
  readonly #setting: Setting;
  /** By preset, when its code was last seen to last. */
  readonly #checkedAt = new Map<string, number>();

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  /** Rejects unless the player, as `reading` will give them, could start this game and defend it. */
  async require(preset: WirePreset, reading: Promise<LivePlayer>): Promise<LivePlayer> {
    const { network, key, player, seatStore } = this.#setting;
    const stake = stakeOf(preset);
    const [account, balance] = await Promise.all([reading, network.balance(key.publicKey()), network.readTime()]);
    const own = accountOf(requireSigner(player), account);
    const unfit = askWasm(unfitness, own, key.rawPublicKey(), String(stake), secondsOn(network)) as Unfit | null;
    if (unfit !== null) throw refusalOf(unfit);
    if (stake > 0n && !seatStore.isFitForStakes)
      throw new ClientError('bad-save', 'Signed turns cannot be stored here, so a live game cannot have a stake.');

    const lacking = feesFor(this.#setting, [stake, ...account.games.map(({ terms }) => terms.stake)]) - (balance ?? 0n);
    if (lacking > 0n) {
      const message = `The game key needs ${formatAmount(lacking, LUMENS)} more to pay for this game and defend it.`;
      throw new ClientError('unfunded', `${message} Set the budget again.`, { address: key.publicKey() });
    }
    await this.#requireLastingCode(preset);
    return account;
  }

  async #requireLastingCode(preset: WirePreset): Promise<void> {
    const { network, arena, key } = this.#setting;
    const name = toJson(preset);
    const now = network.now();
    if (now < (this.#checkedAt.get(name) ?? -Infinity) + CHECKED_SECONDS) return;
    await requireLasting(network, arena, betOf(preset), key);
    this.#checkedAt.set(name, now);
    trim(this.#checkedAt, MAX_CHECKED);
  }
}
