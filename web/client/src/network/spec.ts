// Between JavaScript values and a contract's, by the interface in its bindings.

import { xdr } from '@stellar/stellar-sdk';
import { Ok, type Spec } from '@stellar/stellar-sdk/contract';

import { ClientError } from '../engine/errors.ts';
import type { Bindings } from './api.ts';
import type { Rpc } from './rpc.ts';

/** A generated class has the contract's spec only on its instances, so one is made just to read it. */
export function specOf(bindings: Bindings<unknown>, { server, passphrase }: Rpc): Spec {
  return new bindings({ contractId: '', rpcUrl: server.serverURL.href, networkPassphrase: passphrase, server }).spec;
}

export function encodeArgs(spec: Spec, name: string, args: unknown): xdr.ScVal[] {
  try {
    return spec.funcArgsToScVals(name, args as object);
  } catch (cause) {
    throw new ClientError('bad-input', `The arguments do not fit the contract's "${name}".`, { cause });
  }
}

export function decodeResult(spec: Spec, name: string, result: xdr.ScVal | undefined, address: string): unknown {
  try {
    const value: unknown = spec.funcResToNative(name, result ?? xdr.ScVal.scvVoid());
    // The bindings promise a Map, where the SDK gives a list of pairs.
    if (result?.type === 'scvMap' && Array.isArray(value)) return new Map(value as [unknown, unknown][]);
    return value instanceof Ok ? value.unwrap() : value;
  } catch (cause) {
    throw new ClientError('untrusted-contract', 'The contract does not answer as its interface says.', {
      cause,
      address,
    });
  }
}
