// The secp256r1 key of a smart wallet, such as tests/devnet/support/account.wat.

import { generateKeyPairSync, sign } from 'node:crypto';

import { xdr } from '@stellar/stellar-sdk';

const CURVE_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;

export interface Passkey {
  /** An uncompressed point. */
  readonly publicKey: Uint8Array;
  /** Signs the SHA-256 of these bytes, in the form that the wallet's `__check_auth` takes. */
  sign(preimage: Uint8Array): xdr.ScVal;
}

export function newPasskey(): Passkey {
  const { publicKey, privateKey: key } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return {
    publicKey: publicKey.export({ type: 'spki', format: 'der' }).subarray(-65),
    sign(preimage) {
      const raw = sign('sha256', preimage, { key, dsaEncoding: 'ieee-p1363' });
      // Of the two values of `s` that verify, the host takes only the lower.
      const s = BigInt(`0x${raw.toString('hex', 32)}`);
      raw.write((s > CURVE_ORDER / 2n ? CURVE_ORDER - s : s).toString(16).padStart(64, '0'), 32, 'hex');
      return xdr.ScVal.scvBytes(raw);
    },
  };
}
