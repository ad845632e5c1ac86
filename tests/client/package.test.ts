// What the npm package promises. After a deliberate change, run with --test-update-snapshots.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import ts from 'typescript';

import { CLIENT_DIR, ROOT } from '../support/paths.ts';

/** The rules get the 260 KB of a local game, less 80 KB for the page and its font. The engine adds the bots and a book. */
const MAX_BYTES = { rules: 180_000, engine: 360_000 };

const builtFile = (name: string): Buffer => readFileSync(join(CLIENT_DIR, 'wasm', name));

/** An export's name, whether it exists at run time, and the members that this package gives it. */
function describeExport(checker: ts.TypeChecker, exported: ts.Symbol): string {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const isOurs = ({ declarations = [] }: ts.Symbol): boolean =>
    declarations.some((declaration) => !declaration.getSourceFile().fileName.includes('node_modules'));
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const members = checker
    .getPropertiesOfType(type)
    .filter(isOurs)
    .map(({ name }) => name);
  const literals = type.isUnion()
    ? type.types.filter((part) => part.isStringLiteral()).map(({ value }) => `'${value}'`)
    : [];
  const parts = [...members, ...literals].filter((part) => !part.startsWith('#')).sort();
  return `  ${symbol.flags & ts.SymbolFlags.Value ? 'value' : 'type'} ${exported.name} ${parts.join(' ')}`.trimEnd();
}

test('the exports are the released ones', (t) => {
  const { exports } = JSON.parse(readFileSync(join(CLIENT_DIR, 'package.json'), 'utf8')) as {
    exports: Record<string, string>;
  };
  const declarationsOf = (target: string): string => join(CLIENT_DIR, target.replace(/\.js$/, '.d.ts'));
  const modules = Object.values(exports).filter((target) => /^[^*]*\.js$/.test(target));
  const program = ts.createProgram(modules.map(declarationsOf), { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();

  const lines = Object.entries(exports).flatMap(([subpath, target]) => {
    if (!modules.includes(target)) return [subpath];
    const source = program.getSourceFile(declarationsOf(target));
    const module = source && checker.getSymbolAtLocation(source);
    assert.ok(module, `${subpath} has no types`);
    return [
      subpath,
      ...checker
        .getExportsOfModule(module)
        .map((symbol) => describeExport(checker, symbol))
        .sort(),
    ];
  });
  t.assert.fileSnapshot(`${lines.join('\n')}\n`, join(import.meta.dirname, 'samples/exports.txt'), {
    serializers: [String],
  });
});

test('the engine plays without loading any other package', () => {
  const program = `
    import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    const { loadEngine } = await import('dots-and-boxes-client/engine');
    await (await loadEngine()).createMatch({ game: 'connect-four' }).play(0);`;
  const loaded = execFileSync(process.execPath, ['--input-type=module'], { cwd: import.meta.dirname, input: program });
  assert.match(loaded.toString(), /wasm\/engine\.js/);
  assert.doesNotMatch(loaded.toString(), /node_modules/);
});

test('the rules and the whole engine stay within their budgets', (t) => {
  for (const [module, most] of Object.entries(MAX_BYTES)) {
    const sizes = [`${module}_bg.wasm`, `${module}.js`].map((name) => gzipSync(builtFile(name)).length);
    t.diagnostic(`${module}, gzipped bytes of Wasm and glue: ${sizes.join(' + ')}`);
    assert.ok(sizes.reduce((sum, size) => sum + size) <= most, module);
  }
});

test("a page needs the expert's network for neither the rules nor a channel", () => {
  const weights = readFileSync(join(ROOT, 'crates/bots/src/dots/net/weights.bin'));
  // A Wasm leaves out runs of zeros, so the sample has none.
  const start = weights.findIndex((_, at) => !weights.subarray(at, at + 24).includes(0));
  const sample = weights.subarray(start, start + 24);
  const holders = ['engine', 'rules', 'channel'].filter((module) => builtFile(`${module}_bg.wasm`).includes(sample));
  assert.deepEqual(holders, ['engine']);
});

test('the bindings are not generated until every contract is built', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dots-bindings-'));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(CLIENT_DIR, 'wasm/contracts'), folder, { recursive: true });
  rmSync(join(folder, 'dots.wasm'));
  const options = { env: { ...process.env, DOTS_WASM_DIR: folder }, encoding: 'utf8' } as const;
  const { status, stderr } = spawnSync(process.execPath, [join(CLIENT_DIR, 'scripts/bindings.ts')], options);
  assert.equal(status, 1);
  assert.match(stderr, /not built.*build-contracts\.sh dots$/m);
});
