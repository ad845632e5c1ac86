import { ClientError, type ErrorKind } from 'dots-and-boxes-client/engine';
import { isKeyRefused, replyBehind } from 'dots-and-boxes-client/helpers';

import { href } from './route.ts';

/** A way out of a problem: a link, or something to run. */
export type WayOn = { label: string; href: string } | { label: string; run: () => unknown };

/** A secret key, whole or nearly: any long run of a key's letters that is not an address. */
const SECRET_LIKE = /\b(?![GC][A-Z2-7]{55}\b)[A-Z0-9]{48,}/g;

export const withoutSecrets = (text: string): string => text.replace(SECRET_LIKE, '[hidden]');

/** A failure whose message is written for the player. */
export class Problem extends Error {
  readonly waysOn: readonly WayOn[];

  constructor(message: string, waysOn: readonly WayOn[] = [], options?: ErrorOptions) {
    super(withoutSecrets(message), options);
    this.waysOn = waysOn;
  }
}

/** A mistake in what was typed or chosen. Trying the same again cannot help. */
export class InputProblem extends Problem {}

const FINAL: readonly ErrorKind[] = ['refused', 'bad-input', 'bad-log', 'untrusted-contract'];

/** Whether a retry of the same request could succeed. */
export const isRetryable = (error: unknown): boolean =>
  !(error instanceof InputProblem || (error instanceof ClientError && FINAL.includes(error.kind)));

export const RELOAD: WayOn = { label: 'Reload', run: () => location.reload() };

/** For the `catch` of an `import()`. A browser remembers a failed one until the page is reloaded. */
export function notLoaded(cause: unknown): never {
  throw new Problem('Part of this site could not be loaded. Check your connection.', [RELOAD], { cause });
}

/** Wallets reject with plain objects, so anything with a `message` counts. */
export function messageOf(error: unknown): string {
  const message = typeof error === 'object' && error !== null && 'message' in error ? error.message : error;
  return typeof message === 'string' && message !== '' ? withoutSecrets(message) : 'Something went wrong.';
}

/** Whether the network gave no answer, which says nothing of what was asked. */
export const isOutage = (error: unknown): boolean =>
  error instanceof ClientError && (error.kind === 'unreachable' || error.kind === 'unconfirmed');

/** Throws one of them, if there are any. An outage goes first, or a lasting failure would end the retries for it. */
export function throwAnyOf(failures: readonly unknown[]): void {
  if (failures.length > 0) throw failures.find(isOutage) ?? failures[0];
}

export const KEY_REFUSED =
  'The network’s provider refused this site’s key. Whoever runs the site has to put that right.';

/** Whether the player, or their wallet, said no or nothing. */
export const wasDeclined = (error: unknown): boolean =>
  error instanceof ClientError
    ? error.kind === 'signature-rejected'
    : error instanceof Problem && wasDeclined(error.cause);

export const ACCOUNT: WayOn = { label: 'Account', href: href('account') };
export const ANOTHER_MATCH: WayOn = { label: 'Open another match', href: href('open') };

/** What to do about a failure, said after the client's own sentence on what it was. */
const ADVICE: Partial<Record<ErrorKind, [advice: string, ...waysOn: WayOn[]]>> = {
  unreachable: ['Check your connection, or play on this device meanwhile.'],
  'signature-rejected': ['Try again when you are ready.'],
  unfunded: ['The account page shows what is missing.', ACCOUNT],
  'wrong-network': ['The account page names the network that this site plays on.', ACCOUNT],
  'no-signer': ['Connect the account that holds the seat.', ACCOUNT],
  'not-found': ['Check the link. A test network forgets everything when it is reset.', ANOTHER_MATCH],
  'untrusted-contract': ['This page will not sign anything for it.', ANOTHER_MATCH],
};

/** Any failure as a message for the player, with the links and buttons to offer. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof ClientError && error.kind === 'unreachable' && isKeyRefused(replyBehind(error))) {
    return new Problem(KEY_REFUSED, [], { cause: error });
  }
  // The client knows only that a wallet did not sign. If the app's own prompt was the cause, it has the reason.
  if (error instanceof ClientError && error.cause instanceof Problem) {
    return new Problem(`${error.message} ${error.cause.message}`, error.cause.waysOn, { cause: error });
  }
  const [advice = '', ...waysOn] = (error instanceof ClientError ? ADVICE[error.kind] : undefined) ?? [];
  return new Problem(`${messageOf(error)} ${advice}`.trim(), waysOn, { cause: error });
}
