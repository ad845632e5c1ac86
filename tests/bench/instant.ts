// Plays one seeded 6x6 match between two clients, on chain and then with signed turns, on one devnet.
// Usage: instant.ts [LEDGER_SECONDS]

import { setTimeout as sleep } from 'node:timers/promises';

import { Keypair } from '@stellar/stellar-sdk';
import { type ChainMatch, type Client, createClient } from 'dots-and-boxes-client';

import { wasmOf } from '../client/support/world.ts';
import { transactionsAfter } from '../support/channel.ts';
import { type Devnet, startDevnet } from '../support/devnet.ts';
import { percentile } from './percentile.ts';

/** A brisk player's pause before each turn. */
const THINK_MILLISECONDS = 1000;
const TERMS = { game: 'dots', dots: [6, 6], moveSeconds: 120, ranked: true } as const;

interface Figures {
  /** For each turn, the milliseconds from the mover's call until the opponent's `follow` shows it. */
  readonly delays: number[];
  readonly seconds: number;
  readonly transactions: number;
  readonly stroops: bigint;
}

/** `sent` holds when each turn was made, by the move count that it led to. */
async function playSeat(client: Client, match: ChainMatch, sent: Map<number, number>, delays: number[]): Promise<void> {
  let own = 0;
  for await (const state of match.follow()) {
    const at = sent.get(state.moves.length);
    if (at !== undefined && state.moves.length > own) delays.push(performance.now() - at);
    own = Math.max(own, state.moves.length);
    if (state.outcome) return;
    // Opening the channel is part of the match's time, but not of a move's.
    const isReady = match.instant === undefined || state.channel?.stage === 'open';
    if (state.turn !== match.seat || state.finish || !isReady || state.moves.length < own) continue;
    const turn = client.engine.botTurn(state, { level: 'greedy', seed: 1 });
    await sleep(THINK_MILLISECONDS);
    own = state.moves.length + turn.length;
    sent.set(own, performance.now());
    await match.playTurn(turn);
  }
}

async function playMatch(devnet: Devnet, keys: readonly [Keypair, Keypair], relays: string[]): Promise<Figures> {
  const settings = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, relays };
  const [hers, his] = [
    await createClient({ ...settings, signer: keys[0] }),
    await createClient({ ...settings, signer: keys[1] }),
  ];
  const players = [keys[0].publicKey(), keys[1].publicKey()] as const;
  const funds = async (): Promise<bigint> =>
    (await Promise.all(players.map((player) => hers.network.balance(player)))).reduce<bigint>(
      (sum, each) => sum + (each ?? 0n),
      0n,
    );
  const [before, { sequence }] = [await funds(), await devnet.call<{ sequence: number }>('getLatestLedger')];

  const [started, sent, delays] = [performance.now(), new Map<number, number>(), [] as number[]];
  const made = await hers.create({ ...TERMS, players });
  await Promise.all([playSeat(hers, made, sent, delays), playSeat(his, await his.join(made.address), sent, delays)]);
  const seconds = (performance.now() - started) / 1000;
  return {
    delays,
    seconds,
    transactions: (await transactionsAfter(devnet, sequence)).length,
    stroops: before - (await funds()),
  };
}

function row(name: string, { delays, seconds, transactions, stroops }: Figures): string {
  const cells = [0.5, 0.9].map((share) => `${percentile(delays, share).toFixed(0)} ms`);
  return `| ${[name, delays.length, ...cells, transactions, `${seconds.toFixed(0)} s`, (Number(stroops) / 1e7).toFixed(3)].join(' | ')} |`;
}

const devnet = await startDevnet({ ledgerSeconds: Number(process.argv[2] ?? 5) });
try {
  const keys = [Keypair.random(), Keypair.random()] as const;
  const { network } = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
  for (const key of keys) await network.requestAirdrop(key.publicKey());
  await network.upload(wasmOf('dots'), keys[0]);

  const onChain = await playMatch(devnet, keys, []);
  const instant = await playMatch(devnet, keys, [devnet.relayUrl]);
  console.log('| Way | Turns | Seen after, median | 90th percentile | Transactions | Whole match | Fees, XLM |');
  console.log('|---|--:|--:|--:|--:|--:|--:|');
  console.log(row('On chain', onChain));
  console.log(row('Instant', instant));
  console.log(
    `\nThe median move is seen ${(percentile(onChain.delays, 0.5) / percentile(instant.delays, 0.5)).toFixed(0)} times sooner.`,
  );
} finally {
  await devnet.stop();
}
