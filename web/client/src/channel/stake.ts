// What rides on a match, and what must be in place before a channel carries it.

import { Keypair } from '@stellar/stellar-sdk';

import type { ContractMatch } from '../chain/chain-match.ts';
import { requireSigner } from '../chain/signers.ts';
import { formatAmount, LUMENS } from '../engine/amount.ts';
import { ClientError } from '../engine/errors.ts';
import { addressOf, isSponsored, payerOf } from '../network/signer.ts';
import { stakeIn } from '../network/stakes.ts';
import { HIGHEST_BID, larger, smaller } from '../outbox/bid.ts';
import { KeyRounds } from './key-rounds.ts';
import type { SeatStore } from './options.ts';
import { nameOf } from './signed-seat.ts';

/** For a ranked match whose stake is not known, or is not in lumens: 10 XLM. */
export const ASSUMED_STAKE = 100_000_000n;
/** 10 XLM. */
const HIGHEST_STAKED_BID = 100_000_000n;
/** For a match's other transactions, at ordinary fees: 0.2 XLM. */
export const ORDINARY_FEES = 2_000_000n;

export const highestBidFor = (stake: bigint): bigint => smaller(larger(stake / 10n, HIGHEST_BID), HIGHEST_STAKED_BID);

/** One transaction at the highest bid, which a fee bump pays twice, and the rest. */
export const reserveFor = (stake: bigint): bigint => (stake === 0n ? 0n : 2n * highestBidFor(stake) + ORDINARY_FEES);

export class Stake {
  readonly #chain: ContractMatch;
  readonly #seatStore: SeatStore;
  #found: bigint | undefined;

  constructor(chain: ContractMatch, seatStore: SeatStore) {
    this.#chain = chain;
    this.#seatStore = seatStore;
  }

  /** Each player's, in stroops. Only a ranked match is final enough for a contract to pay on. */
  get amount(): bigint {
    return this.#chain.parts.signers.stake ?? this.#found ?? (this.#chain.state.ranked ? ASSUMED_STAKE : 0n);
  }

  /** Asks the arenas that this client has opened, unless the amount is known. */
  async find(): Promise<void> {
    const { address, parts, state } = this.#chain;
    if (parts.signers.stake === undefined && state.ranked) this.#found ??= await stakeIn(parts.network, address);
  }

  /** What the account that would defend the seat lacks. A session key keeps what its other channels need, too. */
  async shortfall(): Promise<bigint> {
    const { address, seat, parts } = this.#chain;
    const { player, session } = parts.signers;
    if (this.amount === 0n || seat === null) return 0n;
    const payer = session?.address ?? (await addressOf(payerOf(requireSigner(player).signer)));
    const lacking = reserveFor(this.amount) - ((await parts.network.balance(payer)) ?? 0n);
    if (session === undefined) return larger(lacking, 0n);
    const rounds = new KeyRounds(this.#seatStore.store, session.address);
    const inAll = async (): Promise<bigint> => larger(lacking + (await rounds.reserved(nameOf({ address, seat }))), 0n);
    if ((await inAll()) === 0n) return 0n;
    await rounds.review(parts.network);
    return inAll();
  }

  /** Rejects unless the seat could be defended after a restart, in a surge, and with nobody at the wallet. */
  async requireDefence(): Promise<void> {
    if (this.amount === 0n) return;
    if (!this.#seatStore.isFitForStakes) {
      throw new ClientError(
        'bad-save',
        'Signed turns cannot be stored here, so a match with a stake is played on chain.',
      );
    }
    const { player, session } = this.#chain.parts.signers;
    const { signer } = session ?? requireSigner(player);
    const signers = isSponsored(signer) ? [signer.player, signer.feePayer] : [signer];
    if (!signers.every((each) => 'canSign' in each)) {
      throw new ClientError(
        'no-signer',
        'With a stake, instant play needs a session key, which can answer without the wallet.',
      );
    }
    const shortfall = await this.shortfall();
    if (shortfall === 0n) return;
    const whose = session ? 'The session key' : 'The account';
    const message = `${whose} needs ${formatAmount(shortfall, LUMENS)} more to defend this stake in instant play.`;
    throw new ClientError('unfunded', message, { address: (session ?? player)?.address });
  }

  /** The key that would sign the turns: the session key, or else one for this round alone. */
  signingKey(): Keypair {
    const key = this.#chain.parts.signers.session?.signer;
    return key instanceof Keypair ? key : Keypair.random();
  }
}
