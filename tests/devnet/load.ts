// Plays many matches at once against a devnet with a state file, kills it half way, and checks that no
// acknowledged move is lost and that its memory stays bounded.
//
// Usage: node devnet/load.ts [--matches 100] [--dots 6] [--ledger-seconds N]

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { rpc, scValToNative, type Contract, type Keypair } from '@stellar/stellar-sdk';

import { startDevnet } from '../support/devnet.ts';
import { scratchFile } from '../support/scratch.ts';
import { Chain } from './support/chain.ts';
import { allEdges, deployMatch, play, read, u32, uploadDots, type Dot, type Edge } from './support/contracts.ts';
import { type Signed } from './support/transactions.ts';
import { usageOf, type Usage } from './support/usage.ts';

const MAX_RESIDENT_MIB = 256;
const MOVE_LOG_PAGE = 50;
const POLL_MS = 250;

interface Match {
  contract: Contract;
  players: [Keypair, Keypair];
  /** The hash of each move that the devnet answered with PENDING. */
  acknowledged: string[];
}

function count(text: string, name: string, least: number, most: number): number {
  const value = Number(text);
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  console.error(`error: --${name} takes a whole number from ${least} to ${most}`);
  return process.exit(2);
}

const { values } = parseArgs({
  options: {
    matches: { type: 'string', default: '100' },
    dots: { type: 'string', default: '6' },
    'ledger-seconds': { type: 'string' },
  },
});
const matchCount = count(values.matches, 'matches', 1, 400);
const dots = count(values.dots, 'dots', 2, 32);
const period = values['ledger-seconds'];
const ledgerSeconds = period === undefined ? undefined : count(period, 'ledger-seconds', 1, 30);

const edges = allEdges(dots);
const total = matchCount * edges.length;
const stateFile = await scratchFile('state');
const devnet = await startDevnet({ stateFile, ledgerSeconds });
const chain = new Chain(devnet);

let moves = 0;
let interrupted = 0;
let outage: Promise<void> | undefined;
let beforeKill: Usage | undefined;

/** Repeats a request that the kill cut off. Any other failure ends the run. */
async function despiteKill<Result>(request: () => Promise<Result>): Promise<Result> {
  const wasOver = outage !== undefined && (await outage.then(() => true));
  try {
    return await request();
  } catch (error) {
    if (wasOver || outage === undefined) throw error;
    interrupted++;
    await outage;
    return request();
  }
}

/** Sends a move and waits for its ledger. Once acknowledged it is never sent again, so a loss would show. */
async function submit(match: Match, tx: Signed): Promise<rpc.Api.GetSuccessfulTransactionResponse> {
  // A move that was stored just before the kill is known when it is sent again, so any status may come.
  const { hash, status } = await despiteKill(() => chain.server.sendTransaction(tx));
  if (status === 'PENDING') match.acknowledged.push(hash);
  if (++moves === Math.ceil(total / 2)) {
    beforeKill = usageOf(devnet.pid);
    outage = devnet.restart();
  }
  for (let waited = 0; waited < 120_000; waited += POLL_MS) {
    const found = await despiteKill(() => chain.server.getTransaction(hash));
    if (found.status === rpc.Api.GetTransactionStatus.SUCCESS) return found;
    assert.equal(found.status, 'NOT_FOUND', `move ${hash} failed`);
    await sleep(POLL_MS);
  }
  throw new Error(`move ${hash} was answered with ${status}, and is lost`);
}

async function playOut(match: Match): Promise<void> {
  let [mover, other] = match.players;
  for (const edge of edges) {
    const tx = await despiteKill(() => chain.prepare(mover, play(match.contract, mover, edge)));
    const { returnValue } = await submit(match, tx);
    assert.ok(returnValue);
    const played = scValToNative(returnValue) as { squares_closed: number };
    if (played.squares_closed === 0) [mover, other] = [other, mover];
  }
}

async function verify({ contract, players, acknowledged }: Match): Promise<void> {
  const logged: Edge[] = [];
  for (let start = 0; start < edges.length; start += MOVE_LOG_PAGE) {
    const page = contract.call('get_move_log', u32(start), u32(MOVE_LOG_PAGE));
    for (const { from, to } of await read<{ from: Dot; to: Dot }[]>(chain, players[0], page)) logged.push([from, to]);
  }
  assert.deepEqual(logged, edges);
  for (const hash of acknowledged) {
    assert.equal((await devnet.call<{ status: string }>('getTransaction', { hash })).status, 'SUCCESS');
  }
}

const wasmHash = await uploadDots(chain, await chain.fund());
const matches = await Promise.all(
  Array.from({ length: matchCount }, async (): Promise<Match> => {
    const players: Match['players'] = [await chain.fund(), await chain.fund()];
    return { contract: await deployMatch(chain, wasmHash, dots, players), players, acknowledged: [] };
  }),
);

const beforePlay = usageOf(devnet.pid);
const started = performance.now();
await Promise.all(matches.map(playOut));
await outage;
const seconds = (performance.now() - started) / 1_000;
const afterPlay = usageOf(devnet.pid);
for (const match of matches) await verify(match);
const stateMib = statSync(stateFile).size / 2 ** 20;
await devnet.stop();

const acknowledged = matches.reduce((sum, match) => sum + match.acknowledged.length, 0);
console.log(`${matchCount} matches of ${dots}x${dots} dots: ${total} moves in ${seconds.toFixed(1)} s`);
console.log(`killed half way, cutting off ${interrupted} requests; all ${acknowledged} acknowledged moves were kept`);
console.log(`moves a second: ${(total / seconds).toFixed(1)}`);
console.log(`state file: ${stateMib.toFixed(0)} MiB`);
if (beforePlay && beforeKill && afterPlay) {
  const cpuSeconds = beforeKill.cpuSeconds - beforePlay.cpuSeconds + afterPlay.cpuSeconds;
  const peaks = [beforeKill.peakMib, afterPlay.peakMib];
  console.log(`devnet CPU: ${cpuSeconds.toFixed(1)} s, so ${(total / cpuSeconds).toFixed(1)} moves a CPU second`);
  console.log(`peak memory, before and after the kill: ${peaks.map((mib) => mib.toFixed(0)).join(' and ')} MiB`);
  assert.ok(Math.max(...peaks) <= MAX_RESIDENT_MIB, `the devnet held more than ${MAX_RESIDENT_MIB} MiB`);
} else {
  console.log('CPU and memory were not checked: that needs /proc');
}
