// Following a match on a network that drops, forgets and restarts.

import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';

import type { ChainMatch, ClientError, MatchState } from 'dots-and-boxes-client';

import type { Relay, Rule } from '../support/relay.ts';
import { scratchFile } from '../support/scratch.ts';
import { fails } from './support/asserts.ts';
import { CONNECT_FOUR, startWorld } from './support/world.ts';

const world = await startWorld({ stateFile: await scratchFile('ledger') });

interface Follower {
  next(): Promise<MatchState>;
  /** Resolves at the next report of trouble, or of its end. */
  connection(state: 'lost' | 'back'): Promise<void>;
}

async function follow(test: TestContext, match: ChainMatch): Promise<Follower> {
  const stop = new AbortController();
  test.after(() => stop.abort());
  const waiting: Partial<Record<'lost' | 'back', () => void>> = {};
  const onConnection = (trouble: ClientError | null): void => waiting[trouble ? 'lost' : 'back']?.();
  const states = match.follow({ signal: stop.signal, onConnection })[Symbol.asyncIterator]();
  await states.next();
  return {
    next: async () => (await states.next()).value as MatchState,
    connection: (state) => new Promise((resolve) => (waiting[state] = resolve)),
  };
}

/** Resolves when the follower next asks for events, having first done `meanwhile`. */
function atNextPoll(relay: Relay, meanwhile?: () => Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const rule: Rule = async ({ pass }) => {
      await meanwhile?.();
      resolve();
      return pass();
    };
    relay.on('getEvents', rule, 1);
  });
}

test('an idle match is not read again, and an offer shows though the revision stays', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  const follower = await follow(t, hers);
  const reads = (): number => relay.count('simulateTransaction');
  await atNextPoll(relay);
  const before = reads();
  for (let polls = 0; polls < 3; polls++) await atNextPoll(relay, () => world.devnet.advance({ ledgers: 1 }));
  assert.equal(reads(), before);
  await his.offer(1, 'draw');
  assert.deepEqual((await follower.next()).offer, { by: 1, kind: 'draw' });
});

test('it resumes after a dropped connection', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  const follower = await follow(t, hers);
  const mend = relay.on('*', () => 'drop');
  await follower.connection('lost');
  await his.resign(1);
  mend();
  const [state] = await Promise.all([follower.next(), follower.connection('back')]);
  assert.equal(state.status, 'won');
});

test('it outlasts a restart of the devnet', async (t) => {
  const [hers, his] = await world.match(CONNECT_FOUR);
  const follower = await follow(t, his);
  await world.devnet.restart();
  await hers.play(5);
  assert.deepEqual((await follower.next()).moves, [5]);
});

test('it falls back on stored state when the events have expired', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  const follower = await follow(t, hers);
  await atNextPoll(relay, () => his.resign(1).then(() => world.devnet.advance({ ledgers: 200_000 })));
  assert.equal((await follower.next()).status, 'won');
});

test('it misses nothing beyond the ledgers that one page of events covers', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  const follower = await follow(t, hers);
  await atNextPoll(relay, () => world.devnet.advance({ ledgers: 15_000 }).then(() => his.resign(1)));
  assert.equal((await follower.next()).status, 'won');
});

test('it works on an RPC that serves no events', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  relay.on('getEvents', () => 403);
  const follower = await follow(t, hers);
  await his.resign(1);
  assert.equal((await follower.next()).status, 'won');
});

test('it fails when the match is gone, as after the reset of a test network', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  relay.on('simulateTransaction', () => ({ error: 'HostError: Error(Storage, MissingValue)', latestLedger: 1 }));
  await fails((await follow(t, hers)).next(), 'not-found');
});
