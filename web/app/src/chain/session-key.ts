// The key that signs a wallet's moves without a prompt. A browser has one for each wallet account.

import { ClientError, type ChainMatch, type SessionKey } from 'dots-and-boxes-client';

import { Problem, InputProblem } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { channelNames, channelSeats } from '../store/channels.ts';
import { agreedSecret, askToKeepKeys, savedSessionKey } from '../store/keys.ts';
import type { Connection, SignedIn } from './connection.ts';
import { perform, type Intent } from './outbox/actions.ts';
import { actInMatch } from './outbox/match.ts';

/** What one approval gives the key for fees, in stroops: 1 XLM. */
export const TOP_UP = 10_000_000n;
/** What an account must hold for a second signer: 0.5 XLM. */
const OWNERS_RESERVE = 5_000_000n;
const ACCOUNT_RESERVE = 10_000_000n;
/** What the key's account must hold besides, and gives back when it is closed. */
export const RESERVE = ACCOUNT_RESERVE + OWNERS_RESERVE;
const NEARLY_EMPTY = TOP_UP / 10n;

export function storedSessionKey({ network, client, player }: SignedIn): SessionKey | undefined {
  const saved = savedSessionKey(network.passphrase, player.address).read();
  return saved && client.sessionKey(saved.secret);
}

/** The stored key, if it can pay for a match's moves. */
export async function usableSessionKey(connection: SignedIn): Promise<SessionKey | undefined> {
  const key = storedSessionKey(connection);
  return ((await key?.balance()) ?? 0n) >= NEARLY_EMPTY ? key : undefined;
}

export interface TopUp {
  /** What the key gets to spend. */
  amount: bigint;
  /** What leaves the wallet, which includes any reserve that the key has yet to lock. */
  cost: bigint;
}

/** What `addOwner` has yet to lock. A key from an earlier release has money, and no owner. */
const ownersReserve = async (key: SessionKey, owner: string): Promise<bigint> =>
  (await key.hasOwner(owner)) ? 0n : OWNERS_RESERVE;

export const reserveOf = async (key: SessionKey, owner: string): Promise<bigint> =>
  RESERVE - (await ownersReserve(key, owner));

/** Undefined if the key has enough. A top-up is at least `TOP_UP`, so that the next match needs none. */
export async function topUpFor(key: SessionKey, owner: string, shortfall: bigint): Promise<TopUp | undefined> {
  const balance = await key.balance();
  if (shortfall === 0n && (balance ?? 0n) >= NEARLY_EMPTY) return undefined;
  // The key pays the fee for `addOwner`, and must not fall short by that.
  const needed = shortfall + NEARLY_EMPTY;
  const amount = needed > TOP_UP ? needed : TOP_UP;
  return { amount, cost: amount + (await ownersReserve(key, owner)) + (balance === null ? ACCOUNT_RESERVE : 0n) };
}

/** The stored key, or a new one with no money on it. */
export async function ownSessionKey(connection: SignedIn): Promise<SessionKey> {
  const { network, client, player } = connection;
  const name = `session-key:${network.passphrase}:${player.address}`;
  const key = storedSessionKey(connection) ?? client.sessionKey(await agreedSecret(name, client.sessionKey().secret));
  // Stored first: money sent to a key that the browser then forgets is gone.
  if (!savedSessionKey(network.passphrase, player.address).write({ secret: key.secret })) {
    throw new Problem('This browser will not store a session key, so each move needs your wallet.');
  }
  return key;
}

/** Gives the news for the player. */
export async function fundSessionKey(connection: SignedIn, signal: AbortSignal, amount = TOP_UP): Promise<string> {
  const { client, player } = connection;
  const key = await ownSessionKey(connection);
  const name = 'Your top-up of the session key';
  const intent: Intent = { name, topic: key.address, terms: `fund ${amount}`, followUp: { type: 'top-up' } };
  async function fund(id: string): Promise<void> {
    await key.fund(amount + (await ownersReserve(key, player.address)), player.signer, { id });
  }
  askToKeepKeys();
  const { text } = await perform(client.network, intent, signal, fund);
  await addOwner(key, player.address);
  return text;
}

/**
 * Lets the wallet sign for the key's account, so that the money can come back if this browser forgets the key. The key
 * works without that, so a failure stops nothing: it is tried again with each top-up and each match.
 */
async function addOwner(key: SessionKey, owner: string): Promise<void> {
  await key.addOwner(owner).catch(console.warn);
}

/** For a key that this browser no longer has. Gives the news for the player. */
export async function recover({ client, player }: SignedIn, address: string, signal: AbortSignal): Promise<string> {
  const name = 'Your withdrawal from the lost session key';
  const topic = address.trim().toUpperCase();
  const intent: Intent = { name, topic, terms: 'take back', followUp: { type: 'payout' } };
  const send = (id: string): Promise<bigint> => client.recoverSessionKey(address, player.signer, { id });
  return (await perform(client.network, intent, signal, send)).text;
}

/** Gives the news for the player. */
export async function takeBack(
  { client }: Connection,
  key: SessionKey,
  owner: string,
  signal: AbortSignal,
): Promise<string> {
  const name = 'Your withdrawal from the session key';
  const intent: Intent = { name, topic: key.address, terms: 'take back', followUp: { type: 'payout' } };
  try {
    return (await perform(client.network, intent, signal, (id) => key.takeBack(owner, { id }))).text;
  } catch (cause) {
    // The key defends an open channel, in the match that the refusal names.
    if (!(cause instanceof ClientError && cause.kind === 'bad-input' && cause.address !== undefined)) throw cause;
    throw new InputProblem(cause.message, [{ label: 'Go to that match', href: href(`match/${cause.address}`) }], {
      cause,
    });
  }
}

/** While a channel is open, the key's balance may be all that defends a stake. */
async function canSpareReserve(key: SessionKey): Promise<boolean> {
  const isDefending = channelSeats(await channelNames()).some(({ isHeld }) => isHeld);
  return !isDefending && ((await key.balance()) ?? 0n) >= OWNERS_RESERVE + 2n * NEARLY_EMPTY;
}

/** Takes one approval, if the key needs funds. */
async function ensureSessionKey(connection: SignedIn, signal: AbortSignal): Promise<SessionKey> {
  const usable = await usableSessionKey(connection);
  if (usable === undefined) await fundSessionKey(connection, signal);
  else if (await canSpareReserve(usable)) await addOwner(usable, connection.player.address);
  return ownSessionKey(connection);
}

/** Takes one more approval, to name the key in this match. */
export async function delegateMoves(connection: SignedIn, match: ChainMatch, signal: AbortSignal): Promise<void> {
  const sessionKey = await ensureSessionKey(connection, signal);
  await match.use({ sessionKey });
  if (match.delegated) return;
  await actInMatch(connection, match, 'choice of a session key', signal, (id) => match.setDelegate(sessionKey, { id }));
}
