import { Asset, Keypair, Operation, xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { ACCOUNT_RESERVE, balanceOf } from '../network/accounts.ts';
import { outcomeOf } from '../network/failures.ts';
import { accountOf, keypairOf, stroopsOf } from '../network/input.ts';
import { inLumens } from '../network/lumens.ts';
import type { Rpc } from '../network/rpc.ts';
import { addressOf, type AnySigner, isSponsored } from '../network/signer.ts';
import type { Transactions } from '../outbox/outbox.ts';
import type { SessionKey } from './api.ts';
import { requireSigner } from './signers.ts';

export interface KeyHome {
  readonly transactions: Transactions;
  readonly owner: AnySigner | undefined;
  /** The matches in which a key has a channel to defend. */
  readonly openChannelsOf: (key: string) => Promise<string[]>;
}

export function openSessionKey({ transactions, owner, openChannelsOf }: KeyHome, secret?: string): SessionKey {
  const keypair = secret === undefined ? Keypair.random() : keypairOf(secret);
  const address = keypair.publicKey();
  return {
    address,
    secret: keypair.secret(),
    balance: () => balanceOf(transactions.rpc, address),

    async fund(amount, payer = requireSigner(owner), options) {
      if (isSponsored(payer)) throw badInput('A fee payer pays only fees. Say which account funds the key.');
      const opening = stroopsOf(stroopsOf(amount) + ACCOUNT_RESERVE);
      const operation = async (rpc: Rpc): Promise<xdr.Operation> =>
        (await balanceOf(rpc, address)) === null
          ? Operation.createAccount({ destination: address, startingBalance: inLumens(opening) })
          : Operation.payment({ destination: address, asset: Asset.native(), amount: inLumens(amount) });
      await transactions.send({ purpose: 'pay', operation }, payer, options);
    },

    async takeBack(to, options) {
      const destination = accountOf(to ?? (await addressOf(requireSigner(owner))));
      if (destination === address) throw badInput('A session key cannot give its balance to itself.');
      const [match] = await openChannelsOf(address);
      if (match !== undefined) {
        const message = 'The session key is defending an instant match. Take its balance back once that has ended.';
        throw new ClientError('bad-input', message, { address: match });
      }
      const operation = async (rpc: Rpc): Promise<xdr.Operation | undefined> =>
        (await balanceOf(rpc, address)) === null ? undefined : Operation.accountMerge({ destination });
      const merged = await transactions.send({ purpose: 'merge', operation }, keypair, options);
      return merged ? (outcomeOf(xdr.TransactionResult.fromXdr(merged.result, 'base64')).value as bigint) : 0n;
    },
  };
}
