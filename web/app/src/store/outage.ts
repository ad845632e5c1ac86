// Why the RPC gives no answers, as far as its latest reply has said.

import { type HttpReply, isKeyRefused, secondsToWait } from 'dots-and-boxes-client/helpers';

import { cell } from '../base/cell.ts';
import { KEY_REFUSED } from '../base/problem.ts';

const SILENT = 'The network is not answering.';

/** The sentence that starts any news of an outage. */
export const outageCause = cell(SILENT);
let quietUntil = 0;

/** What is left of the RPC's `Retry-After`. Each client keeps its own, and this one outlasts them. */
export const quietMilliseconds = (): number => Math.max(quietUntil - Date.now(), 0);

/** Takes `undefined` for a request that had no reply at all. */
export function noteReply(reply: HttpReply | undefined): void {
  quietUntil = Math.max(quietUntil, Date.now() + secondsToWait(reply) * 1000);
  if (isKeyRefused(reply)) outageCause.set(KEY_REFUSED);
  else outageCause.set(reply?.status === 429 ? 'The network’s provider has asked this page to slow down.' : SILENT);
}
