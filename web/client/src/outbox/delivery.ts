// Offers a recorded transaction until its fate is proved. Sending the same bytes again is always safe.

import { ClientError } from '../engine/errors.ts';
import { outcomeOf } from '../network/failures.ts';
import type { Rpc } from '../network/rpc.ts';
import type { Signed } from '../network/signer.ts';
import type { Fate } from './api.ts';
import { expiryOf, hashOf, lastOf, look, type Parcel } from './proof.ts';

/** A node may drop a transaction that it has queued, or refuse it for now, so it is offered again. */
const POLLS_BETWEEN_SENDS = 3;
/** How many failed polls in a row end the wait. */
const MAX_SILENT_POLLS = 60;
/** How long past its expiry a transaction is waited for, on a network whose ledgers have stopped. */
const STALL_SECONDS = 60;
/** A node refuses a transaction that expires within two ledgers. */
const LEAST_SECONDS_TO_RAISE = 12;

/** Whoever can still sign can bid more for the same sequence number. */
export interface Bidder {
  /** A queued transaction counts as outbid once a ledger has closed this long after it was sent. */
  readonly patienceSeconds: number;
  /** A dearer version, if there is to be one. Only a fee bump can replace what a node has queued. */
  raise(isQueued: boolean): Promise<Signed | undefined>;
  /** Before that version is sent. */
  record(parcel: Parcel): Promise<void>;
}

async function offer(rpc: Rpc, signed: Signed): Promise<{ isQueued?: boolean; refusal?: string }> {
  const answer = await rpc.askOnce((server) => server.sendTransaction(signed)).catch(() => undefined);
  if (answer?.status === 'ERROR')
    return { refusal: answer.errorResult ? outcomeOf(answer.errorResult).type : 'txError' };
  return { isQueued: answer?.status === 'PENDING' || answer?.status === 'DUPLICATE' };
}

export function unconfirmed(id: string, hash: string, cause?: unknown): ClientError {
  const message = 'The transaction was sent, but what became of it is not known.';
  return new ClientError('unconfirmed', message, { id, hash, cause });
}

/** Rejects as `unconfirmed` when the RPC stays silent. */
export async function deliver(rpc: Rpc, id: string, first: Parcel, bidder?: Bidder): Promise<Fate> {
  const expiry = expiryOf(first);
  const giveUpAt = Date.now() / 1000 + Math.max(expiry - rpc.clock.now(), 0) + STALL_SECONDS;
  let [parcel, silentPolls, wasQueued] = [first, 0, false];
  let last: { polls: number; refusal?: string; queuedAt?: number; raising?: Promise<Signed | undefined> } = {
    polls: 0,
  };

  for (;;) {
    if (last.polls++ % POLLS_BETWEEN_SENDS === 0) {
      const { isQueued = false, refusal } = await offer(rpc, lastOf(parcel));
      // Near its end every transaction is refused as late, which would hide the reason that kept it out.
      if (isQueued || (refusal && !(last.refusal && refusal === 'txTooLate'))) last.refusal = refusal;
      if (isQueued) [wasQueued, last.queuedAt] = [true, last.queuedAt ?? rpc.clock.now()];
    }
    const isPassedOver = rpc.clock.lastCloseTime > (last.queuedAt ?? Infinity) + (bidder?.patienceSeconds ?? Infinity);
    let cause: unknown;
    try {
      const found = await look(rpc, parcel, last.refusal ?? isPassedOver);
      if (typeof found === 'object') return found;
      const isOutbid = found === 'unused' && (last.refusal ? last.refusal === 'txInsufficientFee' : isPassedOver);
      if (isOutbid && expiry - rpc.clock.now() > LEAST_SECONDS_TO_RAISE) last.raising ??= bidder?.raise(wasQueued);
      silentPolls = 0;
    } catch (error) {
      [cause, silentPolls] = [error, silentPolls + 1];
    }
    if (silentPolls === MAX_SILENT_POLLS || Date.now() / 1000 > giveUpAt)
      throw unconfirmed(id, hashOf(lastOf(parcel)), cause);

    // A wallet may take its time over the dearer version, while the first one lands.
    const pause = rpc.pauseForLedger().then(() => undefined);
    const raised = await Promise.race([pause, last.raising?.then((signed) => signed ?? pause) ?? pause]);
    if (raised === undefined) continue;
    const next = { ...parcel, versions: [...parcel.versions, raised] };
    const isRecorded = await bidder?.record(next).then(
      () => true,
      () => false,
    );
    [parcel, last] = isRecorded ? [next, { polls: 0 }] : [parcel, { ...last, raising: Promise.resolve(undefined) }];
  }
}
