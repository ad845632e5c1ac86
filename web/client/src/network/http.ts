// What an RPC provider asks of a request, and what its refusals mean.

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';

/** The longest `Retry-After` that is waited for. */
const MAX_RETRY_AFTER_SECONDS = 60;

/** The SDK throws a JSON-RPC error as the plain object that it is. */
export function isRpcError(thrown: unknown): thrown is { code: number; message: string } {
  return typeof thrown === 'object' && thrown !== null && !(thrown instanceof Error) && 'code' in thrown;
}

/** stellar-rpc's codes for a request that took too long, and for a fault of its own, such as a full queue. */
const PASSING_CODES = [-32_001, -32_603];

/** Whether the RPC itself said no to a request, so that asking again is no use. */
export const isRpcRefusal = (error: unknown): boolean =>
  error instanceof ClientError && isRpcError(error.cause) && !PASSING_CODES.includes(error.cause.code);

export interface HttpReply {
  readonly status: number;
  readonly headers: HeadersInit;
}

/** The RPC's HTTP error behind a failure, if there was one. */
export function replyBehind(error: unknown): HttpReply | undefined {
  if (!(error instanceof Error)) return undefined;
  return (error as { response?: HttpReply }).response ?? replyBehind(error.cause);
}

export const isKeyRefused = (reply: HttpReply | undefined): boolean => reply?.status === 401 || reply?.status === 403;

export function whyNot(thrown: unknown): string {
  if (isRpcError(thrown)) return `The RPC gave an error: ${thrown.message}`;
  const reply = replyBehind(thrown);
  if (reply && isKeyRefused(reply))
    return `The RPC refused access (HTTP ${reply.status}). Its key is missing or wrong.`;
  return reply?.status === 429 ? 'The RPC is limiting the rate of requests.' : 'The network cannot be reached.';
}

/** `Retry-After` is seconds, or a date, which is read against the server's own. */
export function secondsToWait(reply: HttpReply | undefined): number {
  const headers = new Headers(reply?.headers);
  const asked = headers.get('retry-after') ?? '0';
  const serverNow = Date.parse(headers.get('date') ?? '') || Date.now();
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - serverNow) / 1000;
  return Math.min(seconds || 0, MAX_RETRY_AFTER_SECONDS);
}

/** No message quotes them, since they hold a key. */
export function headersOf(given: unknown): Record<string, string> {
  try {
    const named = Object.entries(given as Record<string, unknown>);
    if (named.every(([, value]) => typeof value === 'string'))
      return Object.fromEntries(new Headers(given as HeadersInit));
  } catch {
    // Refused below.
  }
  throw badInput('"headers" must be an object of HTTP header names and their values.');
}
