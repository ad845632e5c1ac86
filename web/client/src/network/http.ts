// What an RPC provider asks of a request, and what its refusals mean.

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';

/** The longest `Retry-After` that is waited for. */
const MAX_RETRY_AFTER_SECONDS = 60;

/** The SDK throws a JSON-RPC error as the plain object that it is. */
function isRpcError(thrown: unknown): thrown is { code: number; message: string } {
  return typeof thrown === 'object' && thrown !== null && !(thrown instanceof Error) && 'code' in thrown;
}

/** Whether the RPC itself said no to a request, so that asking again is no use. */
export const isRpcRefusal = (error: unknown): boolean => error instanceof ClientError && isRpcError(error.cause);

function responseOf(thrown: unknown): { status: number; headers: HeadersInit } | undefined {
  return (thrown as { response?: { status: number; headers: HeadersInit } } | undefined)?.response;
}

export function whyNot(thrown: unknown): string {
  if (isRpcError(thrown)) return `The RPC gave an error: ${thrown.message}`;
  const status = responseOf(thrown)?.status;
  if (status === 401 || status === 403) return `The RPC refused access (HTTP ${status}). Its key is missing or wrong.`;
  return status === 429 ? 'The RPC is limiting the rate of requests.' : 'The network cannot be reached.';
}

/** `Retry-After` is seconds, or a date, which is read against the server's own. */
export function secondsToWait(thrown: unknown): number {
  const headers = new Headers(responseOf(thrown)?.headers);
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
