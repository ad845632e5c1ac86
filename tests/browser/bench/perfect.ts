// Times Connect Four's perfect bot in Chromium, in CPU time of the page's thread. `scripts/bench-bots.sh` runs it.

import { startTimedEngine } from './timed-engine.ts';

const GAMES = 28;
const MOST_SECONDS = 2.5;

const engine = await startTimedEngine();

// Each game starts with another pair of columns, and the bot plays both seats from there.
const times: number[] = [];
for (let seed = 0; seed < GAMES; seed++) {
  const record = { game: 'connect-four' as const, moves: [Math.floor(seed / 7), seed % 7] };
  while ((await engine.legalMoves(record)).length > 0) {
    const { moves, seconds } = await engine.botTurn(record, { level: 'perfect', seed });
    record.moves.push(...moves);
    times.push(seconds);
  }
}
await engine.stop();

const [slowest, mean] = [Math.max(...times), times.reduce((sum, time) => sum + time) / times.length];
const isMet = slowest <= MOST_SECONDS;
console.log(`\`perfect\` against itself in Chromium, ${GAMES} games`);
console.log(
  `  ${times.length} moves; mean ${(mean * 1000).toFixed(0)} ms, slowest ${slowest.toFixed(2)} s`,
  `(target: about 2 s; ${isMet ? 'met' : 'MISSED'})`,
);
process.exitCode = isMet ? 0 : 1;
