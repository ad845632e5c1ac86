// Operations and envelopes that need no network to build.

import assert from 'node:assert/strict';

import {
  Account,
  Asset,
  BASE_FEE,
  Operation,
  Transaction,
  TransactionBuilder,
  rpc,
  xdr,
  type FeeBumpTransaction,
  type Keypair,
} from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../../support/devnet.ts';

export type Signed = Transaction | FeeBumpTransaction;

export function signed<Tx extends Signed>(tx: Tx, ...keys: Keypair[]): Tx {
  tx.sign(...keys);
  return tx;
}

export function payment(to: Keypair, amount = '1', asset = Asset.native()): xdr.Operation {
  return Operation.payment({ destination: to.publicKey(), asset, amount });
}

export function createAccount(key: Keypair, startingBalance: string): xdr.Operation {
  return Operation.createAccount({ destination: key.publicKey(), startingBalance });
}

/** A signed payment from an account to itself, with the sequence number given. */
export function numbered(source: Keypair, sequence: bigint): Transaction {
  const account = new Account(source.publicKey(), String(sequence - 1n));
  const builder = new TransactionBuilder(account, { fee: BASE_FEE, networkPassphrase: PASSPHRASE });
  return signed(builder.addOperation(payment(source)).setTimeout(0).build(), source);
}

/** `rate` is the inclusion fee for each operation. */
export function feeBump(inner: Transaction, payer: Keypair, rate = BASE_FEE): FeeBumpTransaction {
  return signed(TransactionBuilder.buildFeeBumpTransaction(payer, rate, inner, PASSPHRASE), payer);
}

/** Like `assembleTransaction`, but leaves the resource fee to a fee bump, which the SDK's builder cannot do. */
export function assembleUnpaid(
  draft: Transaction,
  simulation: rpc.Api.SimulateTransactionSuccessResponse,
): Transaction {
  const ext = xdr.TransactionExt.sorobanData(simulation.transactionData.build()).toXdrObject();
  simulation.transactionData.setResourceFee(0);
  const envelope = rpc.assembleTransaction(draft, simulation).build().toEnvelope();
  assert.ok(envelope.type === 'envelopeTypeTx');
  const tx = xdr.Transaction.fromXdrObject({ ...envelope.value.tx.toXdrObject(), ext });
  const unsigned = new xdr.TransactionV1Envelope({ tx, signatures: [] });
  return new Transaction(xdr.TransactionEnvelope.envelopeTypeTx(unsigned), PASSPHRASE);
}
