// What the SDK's signing.js exports, by Node's own ed25519. The bytes are the same, and come many times sooner.

import * as native from 'node:crypto';

const MAX_KEYS = 256;
const keys = new Map<string, native.KeyObject>();

function keyOf(secret: Uint8Array): native.KeyObject {
  const d = Buffer.from(secret).toString('base64url');
  if (keys.size === MAX_KEYS) keys.clear();
  // Node works out the public half, `x`, by itself.
  const key = keys.get(d) ?? native.createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d, x: '' } });
  keys.set(d, key);
  return key;
}

export const generate = (secret: Uint8Array): Uint8Array =>
  new Uint8Array(Buffer.from(keyOf(secret).export({ format: 'jwk' }).x ?? '', 'base64url'));

export const sign = (data: Uint8Array, secret: Uint8Array): Uint8Array =>
  new Uint8Array(native.sign(null, data, keyOf(secret)));

export function verify(data: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
  return native.verify(null, data, { format: 'jwk', key }, signature);
}
