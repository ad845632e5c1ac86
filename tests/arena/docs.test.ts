import { test } from 'node:test';

import { assertPrintsAsSaid, blocks, paste, programOf, startReader } from '../support/pages.ts';

const PAGE = 'docs/arena.md';

test("the arena's page plays staked matches with the CLI, the plugin and the client", async () => {
  const cli = await startReader();
  await paste(cli, blocks(PAGE, 'sh'));

  process.env.ARENA = await cli.run('contract', 'alias', 'show', 'arena');
  assertPrintsAsSaid(programOf(PAGE, `http://127.0.0.1:${cli.env.DEVNET_PORT ?? ''}/rpc`), import.meta.dirname);
});
