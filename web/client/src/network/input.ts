// Checks addresses, amounts and settings before they reach the SDK.

import { Keypair, StrKey } from '@stellar/stellar-sdk';

import { badInput } from '../engine/input.ts';

const MAX_STROOPS = 2n ** 63n - 1n;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const HASH = /^[0-9A-F]{64}$/;

/** Pasted text, without its blanks and in capitals. No message quotes it: it may be a secret in the wrong field. */
function pasted(value: unknown, isValid: (text: string) => boolean, message: string): string {
  const text = typeof value === 'string' ? value.trim().toUpperCase() : '';
  if (!isValid(text)) throw badInput(message);
  return text;
}

const isAccount = (text: string): boolean => StrKey.isValidEd25519PublicKey(text);
const isContract = (text: string): boolean => StrKey.isValidContract(text);

export const accountOf = (value: unknown): string =>
  pasted(value, isAccount, "That is not an account's address: 56 characters, starting with G.");

export const contractOf = (value: unknown): string =>
  pasted(value, isContract, "That is not a contract's address: 56 characters, starting with C.");

export const accountOrContractOf = (value: unknown): string =>
  pasted(
    value,
    (text) => isAccount(text) || isContract(text),
    'That is not an address: 56 characters, starting with G or C.',
  );

export function keypairOf(secret: unknown): Keypair {
  const isSecret = (text: string): boolean => StrKey.isValidEd25519SecretSeed(text);
  return Keypair.fromSecret(pasted(secret, isSecret, 'That is not a secret key: 56 characters, starting with S.'));
}

export const hashOf = (value: unknown, what = 'A Wasm hash'): string =>
  pasted(value, (text) => HASH.test(text), `${what} is 64 hexadecimal digits.`).toLowerCase();

export function stroopsOf(value: unknown): bigint {
  if (typeof value === 'bigint' && value > 0n && value <= MAX_STROOPS) return value;
  throw badInput('An amount is a positive bigint of stroops, below 2^63.');
}

export function rpcUrlOf(value: string, allowHttp: boolean): string {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url?.protocol === 'https:') return url.href;
  if (url?.protocol !== 'http:') throw badInput("The RPC's address must be an https:// URL.");
  if (!allowHttp && !LOOPBACK.test(url.hostname)) throw badInput('An RPC on plain HTTP needs "allowHttp".');
  return url.href;
}
