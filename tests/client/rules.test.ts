// The engine without its bots, and the whole engine from one file.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { loadEngine, loadRules } from 'dots-and-boxes-client/engine';

import { fails } from './support/asserts.ts';

test('the rules play alone, and a match goes on once the bots have come', async () => {
  await fails(loadRules(new Uint8Array([1, 2, 3])), 'no-engine');
  const engine = await loadRules();
  const match = engine.createMatch({ game: 'connect-four' });
  await match.play(3);
  const lost = { ...match.state, outcome: { winner: 0, reason: 'played' } } as const;
  const searches = [
    () => engine.botTurn(match.state, { level: 'easy' }),
    () => engine.hint(match.state),
    () => engine.solve(match.state),
    () => engine.review(lost),
  ];
  for (const search of searches) await fails(search, 'no-engine', /loadEngine/);

  await fails(loadEngine(new Uint8Array([1, 2, 3])), 'no-engine');
  assert.equal((await loadRules()).legalMoves(match.state).length, 7);
  assert.equal(await loadEngine(), engine);
  await match.playTurn(engine.botTurn(match.state, { level: 'easy' }));
  assert.equal(engine.restoreMatch(match.save()).state.moves.length, 2);
});

test('a program that serves only engine.wasm has the rules and the bots', () => {
  const program = `
    import { registerHooks } from 'node:module';
    const lost = { format: 'module', shortCircuit: true, source: 'export default () => new URL("file:///lost")' };
    registerHooks({ load: (url, context, next) => (url.endsWith('_bytes.js') ? lost : next(url, context)) });
    const { loadEngine, loadRules } = await import('dots-and-boxes-client/engine');
    const engine = await loadEngine(new URL(import.meta.resolve('dots-and-boxes-client/engine.wasm')));
    const match = (await loadRules()).createMatch({ game: 'dots', dots: [3, 3] });
    console.log((await match.playTurn(engine.botTurn(match.state, { level: 'expert' }))).revision + ' move');`;
  const options = { cwd: import.meta.dirname, input: program, encoding: 'utf8' } as const;
  assert.equal(execFileSync(process.execPath, ['--input-type=module'], options), '1 move\n');
});
