// Small functions that a page shares with this package. None of them loads the Stellar SDK.

export { toHex } from './network/hex.ts';
export { type HttpReply, isKeyRefused, replyBehind, secondsToWait } from './network/http.ts';
export { sleep, sleepWhileHidden } from './network/time.ts';
