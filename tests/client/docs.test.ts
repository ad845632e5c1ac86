import { after, test } from 'node:test';

import { startDevnet } from '../support/devnet.ts';
import { assertPrintsAsSaid, PAGES, programOf } from './support/examples.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

for (const page of PAGES) {
  test(`the examples in ${page} print what they say`, () => {
    assertPrintsAsSaid(programOf(page, devnet.rpcUrl), import.meta.dirname);
  });
}
