// Notices within five seconds that the RPC has stopped answering. The client's own requests wait far longer.

import { isKeyRefused, replyBehind, sleep } from 'dots-and-boxes-client/helpers';

import { isOutage } from '../base/problem.ts';
import { pauseToPoll } from '../base/time.ts';
import { loadNetwork } from '../store/config.ts';
import { noteReply, quietMilliseconds } from '../store/outage.ts';
import { mark, unanswered } from '../store/waits.ts';

/** The first probe comes sooner, since the page may already have spent a while loading. */
const FIRST_MILLISECONDS = 700;
const BETWEEN_MILLISECONDS = 1500;
const PATIENCE_MILLISECONDS = 2500;
const RETRY_MILLISECONDS = 1500;
const PROBE = 'probe';

let waiting = 0;
let isProbing = false;

async function answers(): Promise<boolean> {
  if (quietMilliseconds() > 0) return false;
  const { rpcUrl, headers: configured } = await loadNetwork();
  const headers = new Headers(configured);
  headers.set('content-type', 'application/json');
  const response = await fetch(rpcUrl, {
    method: 'POST',
    headers,
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'getHealth' }),
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  }).catch(() => undefined);
  noteReply(response);
  if (!response?.ok) return false;
  // A node that is 30 seconds behind answers with an error, and still serves the client.
  const answer = (await response.json()) as object;
  return 'result' in answer || 'error' in answer;
}

async function probeWhileWaiting(): Promise<void> {
  isProbing = true;
  for (let gap = FIRST_MILLISECONDS; waiting > 0; gap = BETWEEN_MILLISECONDS) {
    await sleep(gap);
    const isSilent = waiting > 0 && !document.hidden && !(await answers().catch(() => false));
    mark(unanswered, PROBE, isSilent && waiting > 0);
  }
  isProbing = false;
}

/** Until `work` ends, the banner says whenever the network is not answering. Quick work costs no request. */
export async function waitingFor<Result>(work: Promise<Result>): Promise<Result> {
  waiting += 1;
  if (!isProbing) void probeWhileWaiting();
  try {
    return await work;
  } catch (error) {
    if (isOutage(error)) noteReply(replyBehind(error));
    throw error;
  } finally {
    if (--waiting === 0) mark(unanswered, PROBE, false);
  }
}

/** For a screen that depends on the network for as long as it is open. */
export function watchNetwork(signal: AbortSignal): void {
  if (!signal.aborted) void waitingFor(new Promise((left) => signal.addEventListener('abort', left)));
}

let reads = 0;

/** Tries a read again through an outage. A refused key is its failure, as is any outage once `signal` aborts. */
export async function untilAnswered<Result>(read: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  const name = `read ${++reads}`;
  const forget = (): void => mark(unanswered, name, false);
  signal.addEventListener('abort', forget);
  try {
    for (;;) {
      try {
        return await waitingFor(read());
      } catch (error) {
        if (!isOutage(error) || isKeyRefused(replyBehind(error)) || signal.aborted) throw error;
      }
      mark(unanswered, name, true);
      await pauseToPoll(RETRY_MILLISECONDS, signal);
    }
  } finally {
    signal.removeEventListener('abort', forget);
    forget();
  }
}
