import { Asset, Keypair, Operation, type xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { ActionOptions } from '../engine/match.ts';
import { ACCOUNT_RESERVE, balanceOf, readAccount } from '../network/accounts.ts';
import { accountOf, keypairOf, stroopsOf } from '../network/input.ts';
import { inLumens } from '../network/lumens.ts';
import { mergeAccount, signsFor } from '../network/merge.ts';
import type { Rpc } from '../network/rpc.ts';
import { addressOf, type AnySigner, isSponsored, type Signer } from '../network/signer.ts';
import type { Transactions } from '../outbox/outbox.ts';
import type { SessionKey } from './api.ts';
import { requireSigner } from './signers.ts';

export interface KeyHome {
  readonly transactions: Transactions;
  readonly owner: AnySigner | undefined;
  /** The matches in which a key has a channel to defend. */
  readonly openChannelsOf: (key: string) => Promise<string[]>;
}

export function openSessionKey(home: KeyHome, secret?: string): SessionKey {
  const { transactions, owner } = home;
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

    async addOwner(given) {
      const added = accountOf(given ?? (await addressOf(requireSigner(owner))));
      if (added === address) throw badInput('A session key cannot be its own owner.');
      const operation = async (rpc: Rpc): Promise<xdr.Operation | undefined> =>
        signsFor(added, (await readAccount(rpc, address)).account)
          ? undefined
          : Operation.setOptions({ signer: { ed25519PublicKey: added, weight: 1 } });
      await transactions.send({ purpose: 'add-owner', operation }, keypair);
    },

    hasOwner: async (given) => signsFor(accountOf(given), (await readAccount(transactions.rpc, address)).account),

    async takeBack(to, options) {
      return close(home, address, accountOf(to ?? (await addressOf(requireSigner(owner)))), keypair, options);
    },
  };
}

export async function recoverSessionKey(
  home: KeyHome,
  address: string,
  signer = requireSigner(home.owner),
  options?: ActionOptions,
): Promise<bigint> {
  if (isSponsored(signer)) throw badInput("A fee payer pays only fees. Give the key's owner as the signer.");
  return close(home, accountOf(address), await addressOf(signer), signer, options);
}

/** Merges the key's account into `destination`. The signer is the key itself, or else the destination. */
async function close(
  { transactions, openChannelsOf }: KeyHome,
  source: string,
  destination: string,
  signer: Signer,
  options?: ActionOptions,
): Promise<bigint> {
  if (destination === source) throw badInput('A session key cannot give its balance to itself.');
  const [match] = await openChannelsOf(source);
  if (match !== undefined) {
    const message = 'The session key is defending an instant match. Take its balance back once that has ended.';
    throw new ClientError('bad-input', message, { address: match });
  }
  return mergeAccount(transactions, source, destination, signer, options);
}
