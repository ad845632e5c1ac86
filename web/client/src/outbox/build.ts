// Plans an action's next transaction, and has it approved and signed.

import { ClientError } from '../engine/errors.ts';
import { seal } from '../network/envelope.ts';
import { transactionFailure } from '../network/failures.ts';
import { type Parties, type Plan, plan, quoteOf } from '../network/plan.ts';
import { PROMPT_SECONDS } from '../network/prompt.ts';
import type { Rpc } from '../network/rpc.ts';
import { isWallet, type Signed } from '../network/signer.ts';
import type { Job } from '../network/simulation.ts';
import { timed } from '../network/time.ts';
import type { OutboxEntry, SendOptions } from './api.ts';
import { approve, type Approver, requireAllowed } from './approval.ts';
import type { Consent } from './consent.ts';
import { freshId } from './entries.ts';
import type { Applied, BuildStep, Built } from './submission.ts';

/** How long a key's transaction stays valid. A wallet's has as long as its prompt. */
export const KEY_LIFETIME_SECONDS = 30;
/** A prompt that is open for longer gives way to the account's other actions. */
const PROMPT_GRACE_MILLISECONDS = 5000;

export type Header = Omit<OutboxEntry, 'envelopes' | 'sinceLedger'>;

/** A job whose operation is chosen when its turn comes, or found not to be needed then. */
export type Order = Omit<Job, 'operation'> & {
  readonly operation: Job['operation'] | ((rpc: Rpc) => Promise<Job['operation'] | undefined>);
};

export interface BuildContext extends Pick<SendOptions, 'highestBid' | 'notAfter'> {
  readonly rpc: Rpc;
  readonly order: Order;
  readonly header: Header;
  readonly parties: Parties;
  readonly approver: Approver;
  /** Only when the player is not the payer. */
  readonly consent: Consent | undefined;
  /** Leaves the account's queue. */
  giveWay(): void;
  /** Joins it again. Gives the action's result, if another caller with its id has finished it meanwhile. */
  resume(): Promise<Applied | undefined>;
}

export async function build(context: BuildContext, step: BuildStep): Promise<Built | Applied | undefined> {
  const { order, header, parties, approver, consent, highestBid, notAfter = Infinity } = context;
  const rpc = context.rpc.once;
  const operation = typeof order.operation === 'function' ? await order.operation(rpc) : order.operation;
  if (operation === undefined) return undefined;
  // Many RPCs keep no diagnostics, so simulating again is also what names the refusal of a failed call.
  const planned = (given: Job['operation']): Promise<Plan> =>
    plan(rpc, { ...order, operation: given, hash: step.lastHash }, parties, { ...step, highestBid });
  const first = await planned(operation);
  const { main, restoration } = first;

  function checkFee(whole: Plan): void {
    const quote = quoteOf(whole);
    const resourceFee = (whole.main.resources?.resourceFee ?? 0n) + (whole.restoration?.resources?.resourceFee ?? 0n);
    const isNamedRestore = order.isNamed === true && order.purpose === 'restore';
    const what = order.isNamed ? 'named' : 'call';
    requireAllowed(approver, { what, resourceFee, restores: quote.restores && !isNamedRestore }, quote);
  }
  checkFee(first);

  async function sign(): Promise<Built> {
    // Only a simulation with the player's signature shows what checking it costs.
    const consented = restoration ? undefined : await consent?.(main);
    const draft = restoration ?? (consented ? (await planned(consented)).main : main);
    if (consented) checkFee({ main: draft });
    const { quote, funds, sinceLedger, creates } = draft;
    if (funds < quote.fee) throw transactionFailure('txInsufficientBalance', { address: quote.payer });
    const signed = await approve(approver, quote, (): Promise<Signed> => {
      // By the ledger's clock: the SDK's `setTimeout` would go by the device's.
      const expiry = Math.ceil(rpc.clock.now()) + (isWallet(approver.signer) ? PROMPT_SECONDS : KEY_LIFETIME_SECONDS);
      if (rpc.clock.now() > notAfter)
        throw new ClientError('unreachable', 'That took too long to send, and was dropped.');
      return seal(draft, approver.signer, rpc.passphrase, Math.min(expiry, Math.floor(notAfter)));
    });
    const own = restoration ? { ...header, id: freshId(), part: undefined, named: false, label: 'restore' } : header;
    const versions = { signed: [signed], sinceLedger };
    const stamps = { madeAfter: rpc.clock.latest, historyFrom: rpc.oldest };
    return { header: { ...own, creates, sinceLedger, ...stamps }, versions, purpose: quote.purpose };
  }

  const prompt = { isLong: false };
  const built = await timed(sign(), PROMPT_GRACE_MILLISECONDS, () => {
    prompt.isLong = true;
    context.giveWay();
  });
  return (prompt.isLong ? await context.resume() : undefined) ?? built;
}
