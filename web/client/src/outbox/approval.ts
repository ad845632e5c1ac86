// Asking for a transaction's fee and signature, of someone who may never answer.

import { ClientError } from '../engine/errors.ts';
import type { NetworkOptions, Quote } from '../network/api.ts';
import { withPromptTimeout } from '../network/prompt.ts';
import type { Signer, Signed } from '../network/signer.ts';

export interface Approver {
  readonly signer: Signer;
  readonly confirmFee: NetworkOptions['confirmFee'];
  readonly signal: AbortSignal | undefined;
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
