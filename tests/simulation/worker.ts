// A real process that runs the seeds which its parent sends, on a devnet of its own.

import { furnish } from './live/arena.ts';
import { runSeed } from './run.ts';
import { Chain } from './world/chain.ts';
import type { Edit } from './world/edits.ts';
import { replaceGlobals } from './world/process.ts';
import { loadProgram } from './world/program.ts';

const program = await loadProgram(JSON.parse(process.argv[2] ?? '') as Edit[]);
const chain = new Chain();
const isLive = process.argv[3] === 'live';
const stage = {
  chain,
  program,
  isLive,
  venues: await chain.found(isLive ? (venue) => furnish(chain, venue) : undefined),
};
replaceGlobals();

process.on('message', (seed: number) => void runSeed(stage, seed).then((report) => process.send?.(report)));
process.on('disconnect', () => chain.stop());
process.send?.('ready');
