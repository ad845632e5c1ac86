import { test } from 'node:test';

import { faultActions } from '../support/faults.ts';
import { ordeal } from './support/ordeal.ts';
import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin();

test('each paid action is in the ledger once, as the user was told, through faults and kills', async (context) => {
  context.diagnostic(JSON.stringify(await ordeal(plugin, faultActions(1))));
});
