// Why the RPC gives no answers, as far as its latest reply has said.

import { cell } from '../base/cell.ts';
import { isKeyRefused, KEY_REFUSED, type HttpReply } from '../base/problem.ts';

const MAX_RETRY_AFTER_SECONDS = 60;
const SILENT = 'The network is not answering.';

/** The sentence that starts any news of an outage. */
export const outageCause = cell(SILENT);
let quietUntil = 0;

/** What is left of the RPC's `Retry-After`. Each client keeps its own, and this one outlasts them. */
export const quietMilliseconds = (): number => Math.max(quietUntil - Date.now(), 0);

/** `Retry-After` is seconds, or a date, which is read against the server's own. */
function secondsToWait(headers: Headers): number {
  const asked = headers.get('retry-after') ?? '0';
  const serverNow = Date.parse(headers.get('date') ?? '') || Date.now();
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - serverNow) / 1000;
  return Math.min(seconds || 0, MAX_RETRY_AFTER_SECONDS);
}

/** Takes `undefined` for a request that had no reply at all. */
export function noteReply(reply: HttpReply | undefined): void {
  quietUntil = Math.max(quietUntil, Date.now() + secondsToWait(new Headers(reply?.headers)) * 1000);
  if (isKeyRefused(reply)) outageCause.set(KEY_REFUSED);
  else outageCause.set(reply?.status === 429 ? 'The network’s provider has asked this page to slow down.' : SILENT);
}
