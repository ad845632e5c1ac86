// Deciding on a transaction's fee, and asking for its signature of someone who may never answer.

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { NetworkOptions, Quote } from '../network/api.ts';
import { inLumens } from '../network/lumens.ts';
import { withPromptTimeout } from '../network/prompt.ts';
import type { Signer, Signed } from '../network/signer.ts';
import type { SendOptions } from './api.ts';
import { larger } from './bid.ts';
import { type Charge, DEFAULT_MAX_FEE, verdictOn } from './fee-rule.ts';

export type FeeOptions = Pick<NetworkOptions, 'confirmFee' | 'maxFee' | 'restore'>;

export interface Approver extends FeeOptions, Pick<SendOptions, 'worth'> {
  readonly signer: Signer;
  readonly signal: AbortSignal | undefined;
}

/** A restore that was not allowed, or a fee above `maxFee`. The transaction was not signed. */
export class FeeNotAllowed extends ClientError {
  override readonly name = 'FeeNotAllowed';
  /** The most that it would cost now, in stroops. A `maxFee` of this much allows it. */
  readonly fee: bigint;
  readonly restores: boolean;

  constructor({ fee, payer, restores }: Quote, wayToAllow: string) {
    const what = restores ? 'This must restore archived data or code, which' : 'This';
    const message = `${what} could cost up to ${inLumens(fee)} XLM, so it was not sent. To pay it, give ${wayToAllow}.`;
    super('signature-rejected', message, { address: payer });
    this.fee = fee;
    this.restores = restores;
  }
}

export function feeOptionsOf({ confirmFee, maxFee, restore }: FeeOptions): FeeOptions {
  if (confirmFee !== undefined && typeof confirmFee !== 'function') throw badInput('"confirmFee" must be a function.');
  if (restore !== undefined && typeof restore !== 'boolean') throw badInput('"restore" is true or false.');
  if (maxFee !== undefined && (typeof maxFee !== 'bigint' || maxFee < 0n))
    throw badInput('"maxFee" is a bigint of stroops, 0 or more.');
  return { confirmFee, maxFee, restore };
}

/** `quote` is the price that a refusal names. */
export function requireAllowed(options: Approver, charge: Charge, quote: Quote): void {
  const { worth, maxFee = DEFAULT_MAX_FEE } = options;
  if (worth !== undefined && charge.resourceFee <= larger(worth, maxFee)) return;
  if (options.confirmFee !== undefined && options.maxFee === undefined) return;
  const verdict = verdictOn(charge, options);
  if (verdict === 'pay') return;
  const higherLimit = `the option "maxFee: ${quote.fee}n"`;
  throw new FeeNotAllowed(quote, verdict === 'restore' ? `${higherLimit} or "restore: true"` : higherLimit);
}

export async function approve(
  { confirmFee, signal }: Approver,
  quote: Quote,
  sign: () => Promise<Signed>,
): Promise<Signed> {
  const confirmed: unknown = confirmFee ? await withPromptTimeout(async () => confirmFee(quote), signal) : true;
  if (confirmed !== true)
    throw new ClientError('signature-rejected', 'The fee was declined.', { address: quote.payer });
  return withPromptTimeout(sign, signal);
}
