// The public shapes of rated live games. Budgets and stakes are in the token's smallest unit, and fees in stroops.

import type { LivePlayer } from '../arena/live-types.ts';
import type { Arena } from '../arena/types.ts';
import type { ClientError } from '../engine/errors.ts';
import type { ActionOptions, FollowOptions } from '../engine/match.ts';
import type { LiveMatch, Preset } from '../live/api.ts';
import type { Network, Quote } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';

export interface RatedOptions {
  readonly network: Network;
  /** As `openArena` gave it for that network, which vouches for its code. */
  readonly arena: Arena;
  /** The player's wallet. In a game it is asked only if the game key cannot defend the seat. */
  readonly signer?: AnySigner;
  /** The player's address, for a client that has no wallet at hand. Default: the signer's. Without either, it watches. */
  readonly player?: string;
  /** False for an arena in which games are only seen out: a rematch would start a new one there. Default: true. */
  readonly rematches?: boolean;
  /**
   * Given each of the player's games that no call is waiting for: one that was under way before a restart, that began
   * on another device, or that a skipped partner has started late. Its clock may be running.
   */
  readonly onGame?: (match: LiveMatch) => void;
  /** Told when the arena's record cannot be read while a game may be starting, and with null when it can again. */
  readonly onTrouble?: (trouble: ClientError | null) => void;
}

/** The budget is `fromWallet` and `fromCredit` together. What is left of an earlier budget counts as credit. */
export interface NewBudget {
  readonly fromWallet?: bigint;
  readonly fromCredit?: bigint;
  /** How long the key starts games: 1 to 89. Default: 30. */
  readonly days?: number;
  /** Stroops for the key's account. Default: what it lacks to defend the whole budget and pay for about 100 games. */
  readonly forFees?: bigint;
}

export interface BudgetQuote extends Quote {
  /** What the wallet would send to the key's account, besides the budget and the fee. */
  readonly forFees: bigint;
}

export interface RatedAccount extends LivePlayer {
  /** Whether `key` is this client's, and has not expired. */
  readonly isReady: boolean;
  /** What this client's key can spend on fees. Null until its account exists. */
  readonly feeBalance: bigint | null;
}

export interface Rated {
  /** The game key's account, as a `G…` address. It is the key of `Live.player`. */
  readonly key: string;
  /** Null for a client that only watches. */
  readonly player: string | null;
  /** Reads the arena, and takes up any game of the player's that this client did not know of. */
  account(): Promise<RatedAccount>;
  /** Gives that now, and after each of the arena's events. */
  follow(options?: FollowOptions): AsyncIterable<RatedAccount>;

  /** The one wallet signature: gives the arena this client's key and its budget, and the key its fees. */
  setBudget(budget: NewBudget, options?: ActionOptions): Promise<void>;
  quoteBudget(budget: NewBudget): Promise<BudgetQuote>;
  /**
   * Sends the key's lumens back to the player, with no prompt, and gives the amount. Refused while it may have a game,
   * and until it is revoked, replaced or expired.
   */
  returnFees(): Promise<bigint>;

  /** Rejects as a seek for this preset would, so that a page can put things right first. */
  check(preset: Preset): Promise<void>;
  /** After `NoFreeMatch`: the wallet pays to renew a pooled match, or else to add one. */
  addMatch(preset: Preset, options?: ActionOptions): Promise<void>;
  /** After `CodeMayLapse`: the wallet pays the rent. Gives the fees charged. */
  extendCode(preset: Preset, options?: Pick<ActionOptions, 'signal'>): Promise<bigint>;

  /** Leaves the client with casual games alone. Nothing defends a rated game from then on. */
  close(): Promise<void>;
}
