import { type FeeBumpTransaction, type Keypair, type Transaction, TransactionBuilder } from '@stellar/stellar-sdk';
import type { Wallet } from 'dots-and-boxes-client';

import { PASSPHRASE } from '../../support/devnet.ts';

export type Envelope = Transaction | FeeBumpTransaction;

export function parseEnvelope(xdr: unknown): Envelope {
  return TransactionBuilder.fromXdr(xdr as string, PASSPHRASE);
}

/** A SEP-43 wallet that approves everything, and keeps what it was shown. */
export function walletOf(keypair: Keypair): Wallet & { readonly prompts: Envelope[] } {
  const prompts: Envelope[] = [];
  return {
    prompts,
    getAddress: () => Promise.resolve({ address: keypair.publicKey() }),
    signTransaction(xdr, { networkPassphrase }) {
      const transaction = TransactionBuilder.fromXdr(xdr, networkPassphrase);
      prompts.push(transaction);
      transaction.sign(keypair);
      return Promise.resolve({ signedTxXdr: transaction.toXdr() });
    },
  };
}
