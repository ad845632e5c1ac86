// One account that moves in several matches at the same moment.

import assert from 'node:assert/strict';

import type { Plugin } from './plugin.ts';

interface Result {
  played: number;
  late: number;
  /** Between the first clock's start and the last's. A loaded machine makes the matches in different ledgers. */
  spreadSeconds: number;
}

/** Each match gets an opponent of its own, so that all can be made at once. An unranked one would take a late move. */
export async function moveEverywhere(plugin: Plugin, count: number, clock: string): Promise<Result> {
  const rivals = Array.from({ length: count }, (_, index) => `rival${count}-${index}`);
  for (const rival of rivals) await plugin.cli.fund(rival);
  await plugin.newMatch('--size 3');
  const { sequence } = await plugin.devnet.advance({});
  const matches = await Promise.all(
    rivals.map((rival) =>
      plugin.run(`new -s ${rival} --opponent ${plugin.alice} --second --size 3 --ranked --clock ${clock}`),
    ),
  );
  const moves = await Promise.all(matches.map((match) => plugin.attempt(`move ${match} A1r -s alice`)));

  for (const [index, { status, stderr }] of moves.entries()) {
    assert.equal((await plugin.state(matches[index] ?? '')).move_count, status === 0 ? 1 : 0, stderr);
    if (status !== 0) assert.match(stderr, /deadline/);
  }
  const played = moves.filter(({ status }) => status === 0).length;
  const { transactions } = await plugin.devnet.call<{ transactions: { status: string; createdAt: number }[] }>(
    'getTransactions',
    { startLedger: sequence },
  );
  const times = transactions.filter(({ status }) => status === 'SUCCESS').map(({ createdAt }) => createdAt);
  assert.equal(times.length, count + played);
  return { played, late: count - played, spreadSeconds: (times[count - 1] ?? 0) - (times[0] ?? 0) };
}
