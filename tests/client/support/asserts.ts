import assert from 'node:assert/strict';

import { ClientError, type ErrorKind, isRefusal, type Refusal } from 'dots-and-boxes-client/engine';

type Attempt = Promise<unknown> | (() => unknown);

/** Asserts a failure of this kind, and gives it. */
export async function fails(attempt: Attempt, kind: ErrorKind, message?: RegExp): Promise<ClientError> {
  try {
    await (typeof attempt === 'function' ? attempt() : attempt);
  } catch (error) {
    if (!(error instanceof ClientError) || error.kind !== kind) throw error;
    if (message) assert.match(error.message, message);
    return error;
  }
  assert.fail(`expected a failure of kind ${kind}`);
}

export async function refused(attempt: Attempt, reason: string): Promise<Refusal> {
  const error = await fails(attempt, 'refused');
  assert.ok(isRefusal(error));
  assert.equal(error.reason, reason);
  return error;
}

/** Passes off a value as whatever type is wanted, as a caller without TypeScript could. */
export function untyped(value: unknown): never {
  return value as never;
}
