import {
  FeeBumpTransaction,
  hash,
  type Keypair,
  type Transaction,
  TransactionBuilder,
  xdr,
} from '@stellar/stellar-sdk';

import { fromBase64, toBase64 } from '../engine/base64.ts';
import { ClientError } from '../engine/errors.ts';
import { badInput, checkObject } from '../engine/input.ts';
import { accountOf, accountOrContractOf } from './input.ts';
import { withPromptTimeout } from './prompt.ts';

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

/** A wallet that signs a call's authorisation and leaves the transaction to someone else, as a smart wallet must. */
export interface AuthWallet extends Pick<Wallet, 'getAddress' | 'getNetwork'> {
  /**
   * Signs the SHA-256 of `preimage`, a `HashIdPreimage` in base64. The answer is in base64 too: for a `G…`
   * account its ed25519 signature, and for a `C…` one the XDR of the `ScVal` that its `__check_auth` takes.
   */
  signAuthEntry(
    preimage: string,
    options: { networkPassphrase: string; address: string },
  ): Promise<{ signedAuthEntry: string | null; error?: Sep43Error }>;
}

/** Signs transactions, and pays for them. */
export type Signer = Keypair | Wallet;

/** `player` holds the seat and the stakes. `feePayer` sends each transaction, and pays only its fee. */
export interface Sponsored {
  readonly player: Keypair | AuthWallet;
  readonly feePayer: Signer;
}

export type AnySigner = Signer | Sponsored;
export type Signed = Transaction | FeeBumpTransaction;

/** Goes by shape, since the caller's `Keypair` may come from another copy of the SDK. */
export function isWallet(signer: Signer): signer is Wallet {
  checkObject(signer, 'A signer');
  if ('signTransaction' in signer) return true;
  if (!('canSign' in signer)) throw badInput('A signer is a Keypair or a SEP-43 wallet.');
  return false;
}

export function isSponsored(signer: AnySigner): signer is Sponsored {
  checkObject(signer, 'A signer');
  return 'feePayer' in signer && 'player' in signer;
}

export const payerOf = (signer: AnySigner): Signer => (isSponsored(signer) ? signer.feePayer : signer);

/** Who acts, if that is known without asking a wallet. */
export function keyAddressOf(signer: AnySigner): string | undefined {
  const player = isSponsored(signer) ? signer.player : signer;
  checkObject(player, 'A player');
  return 'canSign' in player ? player.publicKey() : undefined;
}

function isAuthWallet(player: Sponsored['player']): player is AuthWallet {
  checkObject(player, 'A player');
  if ('signAuthEntry' in player) return true;
  if (!('canSign' in player)) throw badInput('A player with a fee payer is a Keypair, or a wallet with signAuthEntry.');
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

async function walletAddress(wallet: Wallet | AuthWallet): Promise<string> {
  const locked = (cause?: unknown): ClientError =>
    new ClientError('no-signer', 'The wallet gave no address.', { cause });
  const { address } = await withPromptTimeout(() => askWallet(() => wallet.getAddress(), locked));
  if (!address) throw locked();
  return address;
}

/** Who acts: with a fee payer, the player. */
export async function addressOf(signer: AnySigner): Promise<string> {
  if (isSponsored(signer)) {
    return isAuthWallet(signer.player)
      ? accountOrContractOf(await walletAddress(signer.player))
      : signer.player.publicKey();
  }
  if (!isWallet(signer)) return signer.publicKey();
  const address = await walletAddress(signer);
  if (/^C[A-Z2-7]{55}$/.test(address))
    throw badInput('A smart wallet cannot pay fees. Give it as { player, feePayer }.');
  return accountOf(address);
}

/** A wallet that cannot say which network it is on gets the benefit of the doubt. */
async function checkNetwork(wallet: Wallet | AuthWallet, passphrase: string): Promise<void> {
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

function signWith(keypair: Keypair, digest: Uint8Array): Uint8Array {
  if (keypair.canSign()) return keypair.sign(digest);
  throw new ClientError('no-signer', 'That keypair has no secret key.', { address: keypair.publicKey() });
}

const declined =
  (address: string) =>
  (cause: unknown): ClientError =>
    new ClientError('signature-rejected', 'The wallet did not sign.', { cause, address });

/** In the forms that the SDK's `authorizeEntry` takes. */
export async function signPreimage(
  player: Sponsored['player'],
  address: string,
  preimage: xdr.HashIdPreimage,
  networkPassphrase: string,
): Promise<Uint8Array | { signatureScVal: xdr.ScVal }> {
  if (!isAuthWallet(player)) return signWith(player, hash(preimage.toXdr()));
  await checkNetwork(player, networkPassphrase);
  const ask = (): ReturnType<AuthWallet['signAuthEntry']> =>
    player.signAuthEntry(preimage.toXdr('base64'), { networkPassphrase, address });
  const signature = (await askWallet(ask, declined(address))).signedAuthEntry ?? '';
  if (address.startsWith('C')) return { signatureScVal: xdr.ScVal.fromXdr(signature, 'base64') };
  return fromBase64(signature);
}

export async function sign(signer: Signer, transaction: Signed): Promise<Signed> {
  const { source: address, networkPassphrase } = innerOf(transaction);
  if (!isWallet(signer)) {
    transaction.addSignature(address, toBase64(signWith(signer, transaction.hash())));
    return transaction;
  }
  await checkNetwork(signer, networkPassphrase);
  const { signedTxXdr } = await askWallet(
    () => signer.signTransaction(transaction.toXdr(), { networkPassphrase, address }),
    declined(address),
  );
  return readSigned(signedTxXdr, transaction);
}
