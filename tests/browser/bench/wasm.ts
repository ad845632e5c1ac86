// The Dots expert plays itself in Chromium, and the native expert is asked for each move too. Times are CPU time.
// `scripts/bench-bots.sh` runs it.
// Usage: wasm.ts BOTS_BENCH [GAMES]   (the built bots-bench, and the games on each board)

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

import type { Edge } from 'dots-and-boxes-client/engine';

import { startTimedEngine } from './timed-engine.ts';

const SIZES = [6, 7, 8];
/** Those of `Budget::DEFAULT`. */
const NODES = 3_000_000;
const LEAST_SPEED = 0.5;

const [, , bench, given = '3'] = process.argv;
const games = Number(given);
if (bench === undefined || !Number.isInteger(games) || games < 1) throw new Error('usage: wasm.ts BOTS_BENCH [GAMES]');

const engine = await startTimedEngine();
const seat = spawn(bench, ['seat'], { stdio: ['pipe', 'pipe', 'inherit'] });
const answers: AsyncIterator<string, undefined> = createInterface(seat.stdout)[Symbol.asyncIterator]();

async function nativeMove(size: number, seed: number, played: number[]): Promise<{ edge: number; seconds: number }> {
  seat.stdin.write(`${[size, size, NODES, seed, ...played].join(' ')}\n`);
  const { value } = await answers.next();
  if (value === undefined) throw new Error('bots-bench gave no move');
  const [edge = NaN, seconds = NaN] = value.split(' ').map(Number);
  return { edge, seconds };
}

/** Prints one board's figures, and says whether they meet the targets. */
async function compareOn(size: number): Promise<boolean> {
  const empty = { game: 'dots', dots: [size, size], moves: [] } as const;
  // An empty board lists its edges in the order of their numbers.
  const numbered = (await engine.legalMoves(empty)).map(String);
  const total = { moves: 0, different: 0, native: 0, wasm: 0, slowest: 0 };
  for (let seed = 1; seed <= games; seed++) {
    const moves: Edge[] = [];
    const played: number[] = [];
    while (moves.length < numbered.length) {
      const turn = await engine.botTurn({ ...empty, moves }, { level: 'expert', seed });
      total.wasm += turn.seconds;
      total.slowest = Math.max(total.slowest, turn.seconds);
      for (const move of turn.moves) {
        const native = await nativeMove(size, seed, played);
        moves.push(move);
        played.push(numbered.indexOf(String(move)));
        total.moves++;
        total.native += native.seconds;
        if (native.edge !== played.at(-1)) total.different++;
      }
    }
  }
  const speed = total.native / total.wasm;
  const isMet = total.different === 0 && speed >= LEAST_SPEED;
  console.log(
    `  ${size}x${size} dots: ${total.different} of ${total.moves} moves differ;`,
    `${total.wasm.toFixed(1)} s against ${total.native.toFixed(1)} s, or ${speed.toFixed(2)} of the native speed;`,
    `slowest turn ${total.slowest.toFixed(2)} s (target: none, and ${LEAST_SPEED}; ${isMet ? 'met' : 'MISSED'})`,
  );
  return isMet;
}

console.log(`The expert in Chromium against the native one, ${games} games on each board`);
try {
  for (const size of SIZES) if (!(await compareOn(size))) process.exitCode = 1;
} finally {
  seat.stdin.end();
  await engine.stop();
}
