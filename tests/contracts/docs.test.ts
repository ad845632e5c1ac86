import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { blocks, paste, startReader } from '../support/pages.ts';
import { readSource, ROOT } from '../support/paths.ts';

test('the CLI page plays both games', async () => {
  await paste(await startReader(), blocks('docs/cli.md', 'sh'));
});

test('the JS page plays both games', async () => {
  const cli = await startReader();
  await cli.fund('alice');
  for (const { heading, code } of blocks('docs/js.md', 'js')) await writeFile(join(cli.dir, heading), code);
  await paste(cli, blocks('docs/js.md', 'sh'));
});

test('the deploying page deploys and renews every contract', async () => {
  await paste(await startReader(), blocks('docs/deploying.md', 'sh'));
});

test("the demo plays the CLI page's match, and leaves the user's identities alone", async () => {
  const cli = await startReader();
  const alice = await cli.fund('alice');
  const { stdout, stderr } = await promisify(execFile)(join(ROOT, 'scripts/demo.sh'), { env: cli.env });

  assert.match(stdout, /^Score: {2}alice 3, bob 1\nWinner: alice\nFees: {3}0\.0*[1-9]\d* XLM for all the moves$/m);
  assert.equal(stdout.match(/^X alice /gm)?.length, 10, 'a board after each call');
  const edges = (commands: string): string[] => commands.match(/--(from|to|edges) '.*?'/g) ?? [];
  const accepted = readSource('docs/cli.md').replace(/^.* \|\|$/m, '');
  assert.deepEqual(edges(stdout), edges(accepted));

  assert.deepEqual(await readdir(join(cli.dir, 'config/stellar/identity')), ['alice.toml']);
  assert.equal(await cli.run('keys', 'address', 'alice'), alice);
  const url = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(stderr)?.[1];
  assert.ok(url !== undefined);
  await assert.rejects(fetch(url), 'its devnet has stopped');
});

test('every link between the pages leads somewhere, and the README lists every page', () => {
  const pages = readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  const anchors = (page: string): string[] =>
    [...readSource(page).matchAll(/^#+ (.*)$/gm)].map(([, title = '']) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of ['README.md', ...pages]) {
    for (const [link, path = '', anchor] of readSource(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)) {
      const target = path === '' ? page : join(dirname(page), path);
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (anchor !== undefined) assert.ok(anchors(target).includes(anchor), `${page}: ${link}`);
    }
  }
  assert.deepEqual(
    pages.filter((page) => !readSource('README.md').includes(`(${page})`)),
    [],
  );
});
