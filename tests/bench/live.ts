// `make bench-live`: what a 6x6 game takes as a staked challenge, as a staked live game and as a casual one. Ten pairs
// play each way side by side: a first game, and 30 days later the one that is measured. The last line is JSON.

import { setTimeout as sleep } from 'node:timers/promises';

import type { ChainMatch, Match, Seat } from 'dots-and-boxes-client';
import { type Live, openLive, type Preset } from 'dots-and-boxes-client/live';
import { openRated } from 'dots-and-boxes-client/rated';

import { XLM } from '../client/support/world.ts';
import { age, playOut, startSite, usageOf, visit, type Visitor } from './live-site.ts';
import { percentile } from './percentile.ts';

const GAMES = 10;
const POOL_SIZE = 40;
const MONTH_SECONDS = 30 * 86_400;
/** Between two pairs' starts, which so fall evenly over a ledger's five seconds. */
const STAGGER_MILLISECONDS = 1500;
const STAKE = 5n * XLM;
const CASUAL = { game: 'dots', dots: [6, 6], moveSeconds: 120 } as const satisfies Preset;

type Pair = readonly [Visitor, Visitor];
type Seated = Match & { readonly seat: Seat | null };

/** One pair's way of playing. `setUp` counts toward its first game. */
interface Table {
  readonly pair: Pair;
  setUp?(): Promise<unknown>;
  /** From both wanting to play until the side has its match. */
  meet(): readonly [Promise<Seated>, Promise<Seated>];
  /** From the end of the game until its stakes are paid. */
  close(matches: readonly Seated[]): Promise<unknown>;
}

const site = await startSite(6 * GAMES, { game: 'dots', gridSize: 6 }, POOL_SIZE);
const unused = [...site.accounts];
const lives: Live[] = [];
const newPair = async (): Promise<Pair> =>
  (await Promise.all(unused.splice(0, 2).map((key) => visit(site, key)))) as never;

/** The opponent is handed the challenge's id, and so loses no time in the lobby. The winner collects. */
async function today(): Promise<Table> {
  const pair = await newPair();
  const [one, two] = pair;
  const keys = pair.map(({ client }) => client.sessionKey());
  const join = (side: 0 | 1, address: string): Promise<ChainMatch> =>
    pair[side].client.join(address, { sessionKey: keys[side] });
  async function accepted(id: string): Promise<string> {
    for await (const { matchAddress } of one.arena.follow(() => one.arena.getChallenge(id)))
      if (matchAddress) return matchAddress;
    throw new Error('The challenge was never accepted.');
  }
  return {
    pair,
    setUp: () => Promise.all(keys.map((key) => key.fund(3n * XLM))),
    meet() {
      const expiresAt = one.client.network.now() + 3600;
      const posted = one.arena.challenge(
        { game: 'dots', stake: STAKE, moveSeconds: CASUAL.moveSeconds, expiresAt },
        one.wallet,
      );
      return [
        posted.then(async (id) => join(0, await accepted(id))),
        posted.then(async (id) => join(1, await two.arena.accept(id, two.wallet))),
      ];
    },
    close([match]) {
      const { arena, wallet } = pair[match?.state.outcome?.winner ?? 0];
      return arena.collect(wallet);
    },
  };
}

async function seeking(preset: Preset, lobby: string): Promise<Table & { both: Live[] }> {
  const open = (): Promise<Live> => openLive({ relays: [site.devnet.relayUrl], lobby, store: 'memory' });
  const [one, two] = [await open(), await open()];
  lives.push(one, two);
  let matches: ReturnType<Live['seek']>[] = [];
  return {
    pair: await newPair(),
    both: [one, two],
    meet: () => (matches = [one.seek([preset]), two.seek([preset])]) as never,
    async close() {
      for (const match of await Promise.all(matches)) {
        await match.rated?.settled();
        await match.close();
      }
    },
  };
}

async function staked(index: number): Promise<Table> {
  const table = await seeking({ ...CASUAL, rated: true, stake: STAKE }, `staked ${index}`);
  const setBudget = async ({ client, arena, wallet }: Visitor, side: number): Promise<void> => {
    const rated = await openRated(table.both[side] as Live, { network: client.network, arena, signer: wallet });
    await rated.setBudget({ fromWallet: 4n * STAKE, days: 60 });
  };
  return { ...table, setUp: () => Promise.all(table.pair.map(setBudget)) };
}

/** Gives the seconds from both wanting to play until the second mover sees the first move. */
async function playGame(table: Table, index: number, isFirst: boolean): Promise<number> {
  await sleep(index * STAGGER_MILLISECONDS);
  await Promise.all(table.pair.map(({ client }) => client.network.readTime()));
  const began = performance.now();
  let seenAt = Infinity;
  if (isFirst) await table.setUp?.();
  const playing = table.meet().map(async (meeting, side) => {
    const match = await meeting;
    const seen = (moves: number): void => {
      if (moves > 0 && match.seat !== match.state.firstSeat) seenAt = Math.min(seenAt, performance.now());
    };
    await playOut(table.pair[side] as Visitor, match, index, seen);
    return match;
  });
  await table.close(await Promise.all(playing));
  return (seenAt - began) / 1000;
}

async function measure(tables: readonly Table[], isFirst: boolean): Promise<Record<string, number>> {
  const prompts = (): number => tables.flatMap(({ pair }) => pair.flatMap(({ wallet }) => wallet.prompts)).length;
  const before = prompts();
  let seconds: number[] = [];
  const usage = await usageOf(site, async () => {
    seconds = await Promise.all(tables.map((table, index) => playGame(table, index, isFirst)));
  });
  return {
    first_move_seconds: Number(percentile(seconds, 0.5).toFixed(1)),
    transactions: usage.transactions / GAMES,
    signatures: (prompts() - before) / GAMES,
    fee_xlm: Number((usage.stroops / Number(XLM) / GAMES).toFixed(4)),
    lasting_entries: usage.lastingEntries / GAMES,
    written_bytes: Math.round(usage.writtenBytes / GAMES),
    written_entries: usage.writtenEntries / GAMES,
  };
}

try {
  const ways = { today, staked, casual: (index: number) => seeking(CASUAL, `casual ${index}`) };
  const columns = [];
  await age(site, MONTH_SECONDS);
  for (const [name, way] of Object.entries(ways)) {
    const tables = await Promise.all(Array.from({ length: GAMES }, (_, index) => way(index)));
    console.error(`${name}: the first games`);
    columns.push({ name, tables, first: await measure(tables, true) });
  }
  await age(site, MONTH_SECONDS);
  const figures: Record<string, object> = {};
  const rows: Record<string, object> = {};
  for (const { name, tables, first } of columns) {
    console.error(`${name}: the measured games`);
    const later = await measure(tables, false);
    figures[name] = { ...later, first_game: first };
    Object.assign(rows, { [name]: later, [`${name}, first game`]: first });
  }
  console.table(rows);
  console.log(JSON.stringify(figures));
} finally {
  await Promise.all(lives.map((live) => live.close()));
  await site.devnet.stop();
}
