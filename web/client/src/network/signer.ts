import { FeeBumpTransaction, type Keypair, type Transaction, TransactionBuilder } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { badInput, checkObject } from '../engine/input.ts';
import { accountOf } from './input.ts';

interface Sep43Error {
  readonly message: string;
  readonly code?: number;
}

/** The part of SEP-43 that this package calls. Stellar Wallets Kit and Freighter fit it as they are. */
export interface Wallet {
  getAddress(): Promise<{ address: string; error?: Sep43Error }>;
  signTransaction(
    xdr: string,
    options: { networkPassphrase: string; address: string },
  ): Promise<{ signedTxXdr: string; error?: Sep43Error }>;
  getNetwork?(): Promise<{ networkPassphrase: string; error?: Sep43Error }>;
}

export type Signer = Keypair | Wallet;
export type Payer = Signer;
export type Signed = Transaction | FeeBumpTransaction;

/** Goes by shape, since the caller's `Keypair` may come from another copy of the SDK. */
export function isWallet(signer: Signer): signer is Wallet {
  checkObject(signer, 'A signer');
  if ('signTransaction' in signer) return true;
  if (!('canSign' in signer)) throw badInput('A signer is a Keypair or a SEP-43 wallet.');
  return false;
}

/** SEP-43 returns its errors, and many wallets throw them. */
async function askWallet<Answer extends { error?: Sep43Error }>(
  question: () => Promise<Answer>,
  refusal: (cause: unknown) => ClientError,
): Promise<Answer> {
  let cause: unknown;
  try {
    const answer = await question();
    if (!answer.error) return answer;
    cause = answer.error;
  } catch (thrown) {
    cause = thrown;
  }
  throw refusal(cause);
}

export async function addressOf(signer: Signer): Promise<string> {
  if (!isWallet(signer)) return signer.publicKey();
  const locked = (cause?: unknown): ClientError =>
    new ClientError('no-signer', 'The wallet gave no address.', { cause });
  const { address } = await askWallet(() => signer.getAddress(), locked);
  if (!address) throw locked();
  return accountOf(address);
}

/** A wallet that cannot say which network it is on gets the benefit of the doubt. */
async function checkNetwork(wallet: Wallet, passphrase: string): Promise<void> {
  let theirs: string | undefined;
  try {
    theirs = (await wallet.getNetwork?.())?.networkPassphrase;
  } catch {
    return;
  }
  if (theirs && theirs !== passphrase) throw new ClientError('wrong-network', 'The wallet is on another network.');
}

export function innerOf(signed: Signed): Transaction {
  return signed instanceof FeeBumpTransaction ? signed.innerTransaction : signed;
}

/** What a wallet must leave as it is. It may change the fee, or wrap the transaction in a fee bump. */
function substance({ source, sequence, timeBounds, tx }: Transaction): string {
  return JSON.stringify([source, sequence, timeBounds, tx.operations.map((operation) => operation.toXdr('base64'))]);
}

function readSigned(signedXdr: string, asked: Signed): Signed {
  let cause: unknown;
  try {
    const signed = TransactionBuilder.fromXdr(signedXdr, asked.networkPassphrase);
    if (substance(innerOf(signed)) === substance(innerOf(asked))) return signed;
  } catch (thrown) {
    cause = thrown;
  }
  throw new ClientError('signature-rejected', 'The wallet did not return the transaction that it was given.', {
    cause,
  });
}

export async function sign(signer: Signer, transaction: Signed): Promise<Signed> {
  const { source: address, networkPassphrase } = innerOf(transaction);
  if (!isWallet(signer)) {
    if (!signer.canSign()) throw new ClientError('no-signer', 'That keypair has no secret key.', { address });
    transaction.addSignature(address, btoa(String.fromCharCode(...signer.sign(transaction.hash()))));
    return transaction;
  }
  await checkNetwork(signer, networkPassphrase);
  const { signedTxXdr } = await askWallet(
    () => signer.signTransaction(transaction.toXdr(), { networkPassphrase, address }),
    (cause) => new ClientError('signature-rejected', 'The wallet did not sign.', { cause, address }),
  );
  return readSigned(signedTxXdr, transaction);
}
