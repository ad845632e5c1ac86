// A watchtower defends players who are away, and holds no key of theirs. docs/watchtower.md is its manual.

import { Keypair } from '@stellar/stellar-sdk';
import bundled from 'dots-and-boxes-client/wasm-source/channel';

import init from '../../wasm/channel.js';
import { ClientError } from '../engine/errors.ts';
import { badInput, checkOptions } from '../engine/input.ts';
import { loadWasm } from '../engine/wasm.ts';
import { searchEvents } from '../network/events.ts';
import { stroopsOf } from '../network/input.ts';
import type { Rpc } from '../network/rpc.ts';
import { MAX_ROOMS } from '../relay/link.ts';
import { openRelays } from '../relay/room.ts';
import type { WatchtowerCaps, WatchtowerOptions } from './api.ts';
import type { MatchWatch } from './match-watch.ts';
import { Payer } from './payer.ts';
import { Records } from './records.ts';
import { describe, lumens, Trouble } from './reporter.ts';
import { WatchList } from './watch-list.ts';
import { openSite } from './site.ts';

export type * from './api.ts';

export const DEFAULT_CAPS = { maxMatches: 200, maxPerDay: 500_000_000n, maxPerMatch: 100_000_000n } as const;

function capsOf(given: WatchtowerCaps): Required<WatchtowerCaps> {
  const {
    maxMatches = DEFAULT_CAPS.maxMatches,
    maxPerDay = DEFAULT_CAPS.maxPerDay,
    maxPerMatch = DEFAULT_CAPS.maxPerMatch,
  } = given;
  if (!Number.isInteger(maxMatches) || maxMatches < 1 || maxMatches > MAX_ROOMS) {
    throw badInput(`A watchtower watches from 1 to ${MAX_ROOMS} matches.`);
  }
  return { maxMatches, maxPerDay: stroopsOf(maxPerDay), maxPerMatch: stroopsOf(maxPerMatch) };
}

/**
 * Any contract can emit these events, so only the sender counts, whose code is checked later. The search begins with the
 * oldest ledger that the RPC has.
 */
async function findOpenings(rpc: Rpc, watchList: WatchList, trouble: Trouble, signal: AbortSignal): Promise<void> {
  let cursor: string | null = null;
  while (!signal.aborted) {
    try {
      for await (const page of searchEvents(rpc, { patterns: [['channel_opened'], ['seated']] }, cursor)) {
        if (!page.isUnbroken && page.cursor === cursor)
          throw new ClientError('unreachable', 'The RPC serves no events.');
        ({ cursor } = page);
        for (const { contract, ledger, time } of page.events) {
          // A node that has yet to see the opening would show a match with nothing to watch.
          rpc.noteConfirmed(ledger);
          watchList.consider(contract, time);
        }
      }
      trouble.end('The RPC answers again.');
    } catch (error) {
      trouble.tell(`Cannot look for new channels: ${describe(error)}`);
    }
    await rpc.pauseForLedger(1, signal);
  }
}

/** Watches a site's instant matches until the signal aborts. It rejects if it cannot start, or another has taken over. */
export async function runWatchtower(options: WatchtowerOptions): Promise<void> {
  checkOptions(options, 'The options', ['maxMatches', 'maxPerDay', 'maxPerMatch', 'pollMilliseconds']);
  const { key, log } = options;
  if (!(key instanceof Keypair) || !key.canSign()) throw badInput('"key" must be a Keypair with its secret.');
  if (typeof log !== 'function') throw badInput('"log" must be a function.');
  const caps = capsOf(options);
  const address = key.publicKey();
  const [site] = await Promise.all([openSite(options.config, options.pollMilliseconds), loadWasm(init, bundled())]);
  const { config, rpc, network } = site;
  const balance = await network.balance(address);
  if (!balance)
    throw new ClientError('unfunded', `The account ${address} has no lumens to pay fees with.`, { address });
  log(`The account ${address} has ${lumens(balance)} on ${config.name}. One watchtower at a time can use it here.`);

  await Records.use({ passphrase: config.passphrase, address }, caps, log, async (records) => {
    const silence = new Trouble(log);
    const reach = (isReachable: boolean): void =>
      isReachable
        ? silence.end('A relay answers again.')
        : silence.tell('No relay answers, so new turns are not heard.');
    const services = {
      site,
      records,
      log,
      reach,
      posting: new Set<MatchWatch>(),
      relays: openRelays(config.relays),
      payer: new Payer(rpc, key, records),
    };
    const watchList = new WatchList(services, caps.maxMatches);
    log(
      `Watching up to ${caps.maxMatches} matches, for at most ${lumens(caps.maxPerMatch)} each and ${lumens(caps.maxPerDay)} a day.`,
    );

    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, records.lost, ...(options.signal ? [options.signal] : [])]);
    const finding = findOpenings(rpc, watchList, new Trouble(log), signal);
    try {
      while (!signal.aborted) {
        watchList.tick();
        await rpc.pause(1, signal);
      }
    } finally {
      ended.abort();
      await Promise.all([finding, watchList.stop()]);
    }
    records.lost.throwIfAborted();
  });
}
