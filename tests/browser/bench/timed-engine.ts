// The engine's Wasm in a page of Chromium, timed in CPU time of the page's thread.

import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import type { Bot, Game, GameRecord, Move } from 'dots-and-boxes-client/engine';

import { CLIENT_DIR } from '../../support/paths.ts';
import { startBrowser } from '../support/browser.ts';
import { startSite } from '../support/site.ts';

const PAGE = `<script type="module">
  import init, * as wasm from './wasm/engine.js';
  await init({ module_or_path: './wasm/engine_bg.wasm' });
  wasm.provide_book(new Uint8Array(await (await fetch('./wasm/book.bin')).arrayBuffer()));
  window.wasm = wasm;
</script>`;

export interface TimedEngine {
  legalMoves<G extends Game>(record: GameRecord<G>): Promise<Move<G>[]>;
  botTurn<G extends Game>(record: GameRecord<G>, bot: Required<Bot>): Promise<{ moves: Move<G>[]; seconds: number }>;
  stop(): Promise<unknown>;
}

export async function startTimedEngine(): Promise<TimedEngine> {
  const [site, browser] = await Promise.all([startSite(), startBrowser('whole')]);
  await cp(join(CLIENT_DIR, 'wasm'), join(site.dir, 'wasm'), { recursive: true });
  await writeFile(join(site.dir, 'bench.html'), PAGE);
  const page = await browser.open(`${site.url}bench.html`);
  await page.waitForFunction('window.wasm !== undefined');
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });

  async function cpuSeconds(): Promise<number> {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  }

  const call = <G extends Game>(expression: string): Promise<Move<G>[]> => page.evaluate(`JSON.parse(${expression})`);
  const quoted = (record: GameRecord): string => JSON.stringify(JSON.stringify(record));

  return {
    legalMoves: (record) => call(`wasm.Replay.open(${quoted(record)}).legal_moves()`),
    async botTurn<G extends Game>(record: GameRecord<G>, { level, seed }: Required<Bot>) {
      const started = await cpuSeconds();
      const moves = await call<G>(`wasm.bot_turn(${quoted(record)}, '${level}', ${seed})`);
      return { moves, seconds: (await cpuSeconds()) - started };
    },
    stop: () => Promise.all([site.stop(), browser.stop()]),
  };
}
