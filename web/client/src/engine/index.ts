// Rules, bots and local matches, without the Stellar SDK.

export * from './amount.ts';
export { loadBook } from './book.ts';
export { secondsLeft } from './clock.ts';
export type * from './engine.ts';
export { ClientError, isRefusal, Refusal } from './errors.ts';
export type { ErrorDetails, ErrorKind, RefusalText } from './errors.ts';
export { loadEngine, loadRules } from './load.ts';
export type * from './match.ts';
export type * from './state.ts';
export * from './summary.ts';
export type { WasmSource } from './wasm.ts';
