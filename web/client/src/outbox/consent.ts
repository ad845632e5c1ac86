// A player who is not the payer signs the call's authorisation entries, and not the transaction.

import { authorizeEntry, Operation, type xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import type { Draft } from '../network/envelope.ts';
import { isForPlayer } from '../network/plan.ts';
import { withPromptTimeout } from '../network/prompt.ts';
import { addressOf, signPreimage, type Sponsored } from '../network/signer.ts';

/** About eight minutes: room for the prompt and for three tries. */
const VALID_LEDGERS = 100;

/** Gives a draft's operation with the player's signatures, or undefined if it needs none. */
export type Consent = (draft: Draft) => Promise<xdr.Operation | undefined>;

/**
 * For one action. A signed entry works in anyone's transaction, so each try carries the same one: its nonce
 * lets it take effect only once, and the player is asked only once.
 */
export function consentOf(signer: Sponsored, passphrase: string, signal?: AbortSignal): Consent {
  const given = new Map<string, xdr.SorobanAuthorizationEntry>();

  async function signed(entry: xdr.SorobanAuthorizationEntry, ledger: number): Promise<xdr.SorobanAuthorizationEntry> {
    const call = entry.rootInvocation.toXdr('base64');
    const address = await addressOf(signer);
    const sign = (preimage: xdr.HashIdPreimage): ReturnType<typeof signPreimage> =>
      signPreimage(signer.player, address, preimage, passphrase);
    const consent =
      given.get(call) ??
      (await withPromptTimeout(() => authorizeEntry(entry, sign, ledger + VALID_LEDGERS, passphrase), signal).catch(
        (cause: unknown) => {
          throw cause instanceof ClientError
            ? cause
            : new ClientError('signature-rejected', "The wallet's signature does not fit.", { address, cause });
        },
      ));
    given.set(call, consent);
    return consent;
  }

  return async ({ operation: { body }, sinceLedger }) => {
    if (body.type !== 'invokeHostFunction') return undefined;
    if (!body.value.auth.some(isForPlayer)) return undefined;
    const auth: xdr.SorobanAuthorizationEntry[] = [];
    for (const entry of body.value.auth) auth.push(await signed(entry, sinceLedger));
    return Operation.invokeHostFunction({ func: body.value.hostFunction, auth });
  };
}
