export { RELEASED_HASHES } from './bindings/hashes.ts';
export type * from './chain/api.ts';
export { createClient } from './chain/client.ts';
export * from './engine/index.ts';
export type * from './network/api.ts';
export { connect } from './network/network.ts';
export type * from './outbox/api.ts';
export { addressOf } from './network/signer.ts';
export type { AnySigner, AuthWallet, Signer, Sponsored, Wallet } from './network/signer.ts';
