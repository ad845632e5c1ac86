// Runs docs/recipes.md in projects of their own, with the packed client and no bundler settings. It needs the
// npm registry and PyPI.
// Usage: recipes.ts TARBALL

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test, type TestContext } from 'node:test';
import { promisify, stripVTControlCharacters } from 'node:util';

import { startBrowser } from '../browser/support/browser.ts';
import { blocks, DOCUMENTED_RPC } from '../support/pages.ts';
import { scratchFile } from '../support/scratch.ts';
import { SMALL_DOTS, startWorld } from './support/world.ts';

const tarball = resolve(process.argv[2] ?? '');
const world = await startWorld();
const browser = await startBrowser();
after(() => browser.stop());
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', SECRET_KEY: world.alice.secret() };

function recipe(language: string, heading: string): string {
  const found = blocks('docs/recipes.md', language).find((block) => block.heading === heading);
  return found?.code.replace(DOCUMENTED_RPC, world.devnet.rpcUrl) ?? assert.fail(`no recipe for ${heading}`);
}

async function project(t: TestContext, files: Record<string, string>) {
  const cwd = await scratchFile('project');
  for (const [name, text] of Object.entries({ 'package.json': '{ "private": true, "type": "module" }', ...files })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const run = async (command: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(command, args, { cwd, env })).stdout;
  return {
    run,
    install: (...packages: string[]) =>
      run('npm', 'install', '--silent', '--no-audit', '--no-fund', tarball, ...packages),
    /** Starts an installed server, and gives the address that it prints. */
    serve: async (program: string, ...args: string[]): Promise<string> => {
      const server = spawn(join(cwd, 'node_modules/.bin', program), args, {
        cwd,
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      t.after(() => server.kill());
      for await (const line of createInterface(server.stdout)) {
        const url = /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(line))?.[0];
        if (url !== undefined) return (server.stdout.resume(), url);
      }
      return assert.fail(`${program} did not start`);
    },
  };
}

test("React, under Vite 7's dev server and from its build", async (t) => {
  const { run, install, serve } = await project(t, {
    'index.html': '<div id="root"></div><script type="module" src="/main.jsx"></script>',
    'main.jsx': recipe('jsx', 'React'),
    // This is all that React itself needs of Vite.
    'vite.config.js': "export default { esbuild: { jsx: 'automatic' } };",
  });
  await install('vite@7', 'react@19', 'react-dom@19');
  await run('npx', 'vite', 'build');
  for (const mode of ['dev', 'preview']) {
    const page = await browser.open(await serve('vite', mode, '--host', '127.0.0.1', '--port', '0'));
    await page.getByRole('button', { name: 'A1-B1' }).click();
    await page.getByText('Played: A1-B1').waitFor();
  }
});

test('Python moves, and a Next 16 server component shows it', async (t) => {
  const [{ address }] = await world.match(SMALL_DOTS);
  const { run, install, serve } = await project(t, {
    'move.py': recipe('python', 'Python'),
    'app/layout.jsx': 'export default ({ children }) => <html><body>{children}</body></html>;',
    'app/[address]/page.jsx': recipe('jsx', 'A Next server component'),
  });
  await run('python3', '-m', 'venv', '.venv');
  await run('.venv/bin/pip', 'install', '--quiet', 'stellar-sdk');
  assert.equal(await run('.venv/bin/python', 'move.py', address), 'Moves: 1\n');
  await assert.rejects(run('.venv/bin/python', 'move.py', address), /Error\(Contract, #102\)/);
  await run('rm', '-r', '.venv');

  await install('next@16', 'react@19', 'react-dom@19');
  await run('npx', 'next', 'build');
  const url = await serve('next', 'start', '--hostname', '127.0.0.1', '--port', '0');
  assert.match(await (await fetch(`${url}/${address}`)).text(), /<p>Played: A1-B1<\/p>/);
});
