// Builds and signs a transaction, inside a fee bump when its fee needs one.

import { Account, Transaction, TransactionBuilder, xdr } from '@stellar/stellar-sdk';

import type { Quote } from './api.ts';
import { innerOf, type Signer, sign, type Signed } from './signer.ts';

/** A transaction's fee has 32 bits: about 429 XLM. Uploading or restoring code can cost more. */
const MAX_PLAIN_FEE = 0xffff_ffffn;
const LONG_AGO = Date.UTC(2001, 0) / 1000;

/** A transaction that lacks only its time limit and its signature. */
export interface Draft {
  readonly quote: Quote;
  /** The payer's last sequence number. */
  readonly sequence: bigint;
  /** The ledger as of which `sequence` and `funds` hold. */
  readonly sinceLedger: number;
  /** What the payer can spend. */
  readonly funds: bigint;
  /** The address of the contract that it makes. */
  readonly creates?: string;
  /** What is offered for a place in a ledger. */
  readonly bid: bigint;
  readonly operation: xdr.Operation;
  readonly resources?: xdr.SorobanTransactionData;
}

/** A fee bump counts as a second operation, and so bids twice. */
export function totalFee(bid: bigint, resources?: xdr.SorobanTransactionData): bigint {
  const plain = bid + (resources?.resourceFee ?? 0n);
  return plain > MAX_PLAIN_FEE ? plain + bid : plain;
}

function resourcesOf(signed: Signed): xdr.SorobanTransactionData | undefined {
  const { ext } = innerOf(signed).tx as xdr.Transaction;
  return ext.type === 'sorobanData' ? ext.value : undefined;
}

export const resourceFeeOf = (signed: Signed): bigint => resourcesOf(signed)?.resourceFee ?? 0n;

/** Read from the bytes, since a wallet may have changed it. */
export const bidOf = (signed: Signed): bigint =>
  (BigInt(signed.fee) - resourceFeeOf(signed)) / (signed === innerOf(signed) ? 1n : 2n);

export const listsArchived = (resources: xdr.SorobanTransactionData | undefined): boolean =>
  resources?.ext.type === 'resourceExt' && resources.ext.resourceExt.archivedSorobanEntries.length > 0;

export const restoresEntries = (signed: Signed): boolean =>
  innerOf(signed).operations[0]?.type === 'restoreFootprint' || listsArchived(resourcesOf(signed));

/** The SDK's builder refuses resources that cost more than 32 bits hold, so they are added after it. */
function build(
  { quote, sequence, operation, resources }: Draft,
  networkPassphrase: string,
  expiry: number,
): Transaction {
  // Any second long past will do. A random one keeps two programs that ask the same thing at the same moment from
  // signing the same bytes, and both taking one payment for their own.
  const minTime = Math.floor(Math.random() * LONG_AGO);
  const options = { fee: '0', networkPassphrase, timebounds: { minTime, maxTime: expiry } };
  const bare = new TransactionBuilder(new Account(quote.payer, String(sequence)), options)
    .addOperation(operation)
    .build();
  const { sourceAccount, seqNum, cond, memo, operations } = bare.tx as xdr.Transaction;
  const fee = quote.fee > MAX_PLAIN_FEE ? 0 : Number(quote.fee);
  const ext = resources ? xdr.TransactionExt.sorobanData(resources) : xdr.TransactionExt.v0();
  const tx = new xdr.Transaction({ sourceAccount, fee, seqNum, cond, memo, operations, ext });
  const envelope = xdr.TransactionEnvelope.envelopeTypeTx(new xdr.TransactionV1Envelope({ tx, signatures: [] }));
  return new Transaction(envelope, networkPassphrase);
}

/** The same transaction in a fee bump, which its own source pays. */
export function bump(signed: Signed, bid: bigint, signer: Signer): Promise<Signed> {
  const inner = innerOf(signed);
  return sign(
    signer,
    TransactionBuilder.buildFeeBumpTransaction(inner.source, String(bid), inner, inner.networkPassphrase),
  );
}

export async function seal(draft: Draft, signer: Signer, passphrase: string, expiry: number): Promise<Signed> {
  const signed = await sign(signer, build(draft, passphrase, expiry));
  return draft.quote.fee <= MAX_PLAIN_FEE || signed !== innerOf(signed) ? signed : bump(signed, draft.bid, signer);
}
