import { delimiter, dirname } from 'node:path';
import { test } from 'node:test';

import { assertPrintsAsSaid, programOf } from '../client/support/examples.ts';
import { blocks, paste, startReader } from '../contracts/support/page.ts';
import { PLUGIN_BINARY } from '../plugin/support/plugin.ts';

const PAGE = 'docs/arena.md';

test("the arena's page plays staked matches with the CLI, the plugin and the client", async () => {
  const cli = await startReader();
  cli.env.PATH = `${dirname(PLUGIN_BINARY)}${delimiter}${cli.env.PATH ?? ''}`;
  await paste(cli, blocks(PAGE, 'sh'));

  process.env.ARENA = await cli.run('contract', 'alias', 'show', 'arena');
  assertPrintsAsSaid(programOf(PAGE, `http://127.0.0.1:${cli.env.DEVNET_PORT ?? ''}/rpc`), import.meta.dirname);
});
