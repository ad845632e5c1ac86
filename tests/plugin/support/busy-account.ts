// One account that moves in several matches at the same moment.

import assert from 'node:assert/strict';

import { ledgerOf } from '../../support/faults.ts';
import type { Plugin } from './plugin.ts';

/** Each match gets an opponent of its own, so that all of their clocks start in one ledger. */
export async function moveEverywhere(plugin: Plugin, count: number, clock: string): Promise<{ played: number; late: number }> {
  const rivals = Array.from({ length: count }, (_, index) => `rival${count}-${index}`);
  for (const rival of rivals) await plugin.cli.fund(rival);
  const hash = await plugin.cli.run('contract', 'info', 'hash', '--id', await plugin.newMatch('--size 3'));
  const matches = await Promise.all(
    rivals.map((rival) => plugin.run(`new -s ${rival} --opponent alice --second --size 3 --clock ${clock} --wasm-hash ${hash}`)),
  );
  const paidSince = await ledgerOf(plugin.devnet);
  const moves = await Promise.all(matches.map((match) => plugin.attempt(`move ${match} A1r -s alice`)));

  for (const [index, { status, stderr }] of moves.entries()) {
    assert.equal((await plugin.state(matches[index] ?? '')).move_count, status === 0 ? 1 : 0, stderr);
    if (status !== 0) assert.match(stderr, /deadline/);
  }
  const played = moves.filter(({ status }) => status === 0).length;
  assert.equal((await paidSince()).filter(({ succeeded }) => succeeded).length, played);
  return { played, late: count - played };
}
