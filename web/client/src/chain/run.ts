// An action of several transactions: a run of captures too long for one.

import { ClientError, isRefusal, Refusal } from '../engine/errors.ts';
import type { SendOptions } from '../outbox/api.ts';

type Send = (options: SendOptions) => Promise<{ readonly hash: string }>;

/** `unreachable` promises that nothing changed, which is no longer so. */
function afterSome(error: ClientError, played: number, hash: string, id = error.id): ClientError {
  const message = `The first ${played} of these moves ${played === 1 ? 'was' : 'were'} played. ${error.message}`;
  const details = { address: error.address, hash: error.hash ?? hash, id, cause: error };
  if (isRefusal(error)) return new Refusal({ reason: error.reason, code: error.code, message }, details);
  return new ClientError(error.kind === 'unreachable' ? 'unconfirmed' : error.kind, message, details);
}

/** Gives the last transaction's hash. */
export async function sendRun(sends: readonly Send[], movesEach: number, options: SendOptions): Promise<string> {
  let hash = '';
  for (const [part, send] of sends.entries()) {
    const sent = await send({ ...options, part, isPersistent: part > 0 }).catch((error: unknown) => {
      throw part > 0 && error instanceof ClientError ? afterSome(error, part * movesEach, hash, options.id) : error;
    });
    hash = sent.hash;
  }
  return hash;
}
