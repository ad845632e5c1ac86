// Times Connect Four's perfect bot in Chromium, in CPU time of the page's thread. `scripts/bench-bots.sh` runs it.

import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import { CLIENT_DIR } from '../../support/paths.ts';
import { startBrowser } from '../support/browser.ts';
import { startSite } from '../support/site.ts';

const GAMES = 28;
const MOST_SECONDS = 2.5;
const PAGE = `<script type="module">
  import init, * as wasm from './wasm/engine.js';
  await init({ module_or_path: './wasm/engine_bg.wasm' });
  wasm.provide_book(new Uint8Array(await (await fetch('./wasm/book.bin')).arrayBuffer()));
  window.isOver = (record) => wasm.legal_moves(record) === '[]';
  window.turn = (record, seed) => JSON.parse(wasm.bot_turn(record, 'perfect', seed));
</script>`;

const [site, browser] = await Promise.all([startSite(), startBrowser('whole')]);
await cp(join(CLIENT_DIR, 'wasm'), join(site.dir, 'wasm'), { recursive: true });
await writeFile(join(site.dir, 'bench.html'), PAGE);
const page = await browser.open(`${site.url}bench.html`);
await page.waitForFunction('window.turn !== undefined');
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable', { timeDomain: 'threadTicks' });

async function cpuSeconds(): Promise<number> {
  const { metrics } = await session.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
}

// Each game starts with another pair of columns, and the bot plays both seats from there.
const times: number[] = [];
for (let game = 0; game < GAMES; game++) {
  const moves = [Math.floor(game / 7), game % 7];
  const record = (): string => `'${JSON.stringify({ game: 'connect-four', moves })}'`;
  while (!(await page.evaluate<boolean>(`isOver(${record()})`))) {
    const started = await cpuSeconds();
    moves.push(...(await page.evaluate<number[]>(`turn(${record()}, ${game})`)));
    times.push((await cpuSeconds()) - started);
  }
}
await Promise.all([site.stop(), browser.stop()]);

const [slowest, mean] = [Math.max(...times), times.reduce((sum, time) => sum + time) / times.length];
const isMet = slowest <= MOST_SECONDS;
console.log(`\`perfect\` against itself in Chromium, ${GAMES} games`);
console.log(
  `  ${times.length} moves; mean ${(mean * 1000).toFixed(0)} ms, slowest ${slowest.toFixed(2)} s`,
  `(target: about 2 s; ${isMet ? 'met' : 'MISSED'})`,
);
process.exitCode = isMet ? 0 : 1;
