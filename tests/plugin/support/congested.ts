import assert from 'node:assert/strict';

import type { Plugin } from './plugin.ts';

/** Two bots play a 30-second clock through a surge that the fee statistics do not show, and that takes two raises. */
export async function playThroughSurge(plugin: Plugin): Promise<void> {
  const match = await plugin.newMatch('--size 2 --clock 30s --ranked');
  await plugin.devnet.congest({ inclusionFee: 500_000, reported: 100, dropAfter: 4 });
  const bots = ['alice', 'bob'].map((player) => plugin.start(`autoplay ${match} -s ${player} --claim`));
  for (const bot of bots) assert.equal(await bot.finished(), 0, bot.output);
  await plugin.devnet.congest({ inclusionFee: 0 });
  assert.equal((await plugin.state(match)).outcome?.reason, 'Played');
}
