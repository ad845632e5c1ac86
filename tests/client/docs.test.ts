import { after, test } from 'node:test';

import { startDevnet } from '../support/devnet.ts';
import { assertPrintsAsSaid, CLIENT_PAGES, programOf } from '../support/pages.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

for (const page of CLIENT_PAGES) {
  test(`the examples in ${page} print what they say`, () => {
    assertPrintsAsSaid(programOf(page, devnet.rpcUrl), import.meta.dirname);
  });
}
