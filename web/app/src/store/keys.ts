// Who plays in this browser, and the keys that it holds. Each network has its own.

import { database } from 'dots-and-boxes-client/browser-store';
import { update } from 'idb-keyval';
import * as v from 'valibot';

import { ifReadable, SECRET } from './schemas.ts';
import { slot, slots, type Slot, type Slots } from './slot.ts';

const PLAYER_KIND = v.picklist(['built-in', 'wallet']);
export type PlayerKind = v.InferOutput<typeof PLAYER_KIND>;

/** The built-in key is kept while a wallet is in use, so that its matches are not lost. */
const ACCOUNT = v.object({
  kind: ifReadable(PLAYER_KIND),
  builtInSecret: ifReadable(SECRET),
  walletAddress: ifReadable(v.string()),
});

/** On any network. */
export const hasAccount = (): boolean => slots('account', ACCOUNT).all().length > 0;

export const savedAccount = (passphrase: string): Slot<v.InferOutput<typeof ACCOUNT>> =>
  slot(`account:${passphrase}`, ACCOUNT);

/** What seals this browser's cards, on any network. */
export const savedCardKey = slot('card-key', v.object({ key: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)) }));

/** By their owners' addresses. */
export const savedSessionKeys = (passphrase: string): Slots<{ secret: string }> =>
  slots(`session-key:${passphrase}`, v.object({ secret: SECRET }));

export const savedSessionKey = (passphrase: string, owner: string): Slot<{ secret: string }> =>
  savedSessionKeys(passphrase).at(owner);

/** A browser may otherwise clear a site's storage to make room, and Safari does after a week without a visit. */
export function askToKeepKeys(): void {
  // Plain HTTP has no `storage`. Firefox asks the player, so the answer is not awaited.
  if ('storage' in navigator) navigator.storage.persist().catch(reportError);
}

const keys = database('keys');

/** The first secret that any tab proposed under this name. Two tabs that each made one would fund a key that is lost. */
export async function agreedSecret(name: string, proposed: string): Promise<string> {
  let secret = proposed;
  const agree = (old = { version: 1, secret }): typeof old => {
    ({ secret } = old);
    return old;
  };
  // Without IndexedDB nothing can be paid for, so there is nothing to lose.
  await update(name, agree, keys).catch(() => undefined);
  return secret;
}
