import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { type ChainMatch, type Edge, loadEngine } from 'dots-and-boxes-client';

import { firstWasmPath } from '../support/paths.ts';
import { startWorld, wasmOf } from './support/world.ts';

const { devnet, alice, bob, players, client, fundedKey } = await startWorld();
await (await client()).network.upload(wasmOf('wild_dots'), alice);
const engine = await loadEngine();

const [HER_KEY, HIS_KEY] = ['a1'.repeat(32), 'b2'.repeat(32)];
// prettier-ignore
const SIDES: Edge[] = [[[0, 0], [1, 0]], [[0, 1], [1, 1]], [[0, 0], [0, 1]], [[1, 0], [1, 1]]];
const TOP: Edge = [
  [0, 0],
  [1, 0],
];
const FACE_DOWN = [null, null, null];

type Wild = ChainMatch<'wild-dots'>;

async function join(address: string, options: Parameters<typeof client>[0]): Promise<Wild> {
  const match = await (await client(options)).join(address);
  assert.equal(match.state.game, 'wild-dots');
  return match as unknown as Wild;
}

async function sealed(): Promise<[Wild, Wild]> {
  const hers = await (await client({ cardKey: HER_KEY })).create({ game: 'wild-dots', dots: [3, 2], players });
  await hers.play('seal pass veto mine B1');
  const his = await join(hers.address, { signer: bob, cardKey: () => HIS_KEY });
  await his.play('seal veto mine A1 mine A1');
  await hers.refresh();
  return [hers, his];
}

test('each client sees its own hand alone, and a Veto of a Veto puts the edge back', async () => {
  const [hers, his] = await sealed();
  const watcher = await join(hers.address, { signer: undefined, cardKey: HER_KEY });
  const held = ({ state }: Wild) => state.hands.map((hand) => hand.sealed.toSorted());
  assert.deepEqual(held(hers), [['mine B1', 'pass', 'veto'], FACE_DOWN]);
  assert.deepEqual(held(his), [FACE_DOWN, ['mine A1', 'mine A1', 'veto']]);
  assert.deepEqual(held(watcher), [FACE_DOWN, FACE_DOWN]);

  await hers.play(TOP);
  await his.refresh();
  await his.play('veto');
  assert.deepEqual([his.state.drawn, his.state.vetoed], [[], TOP]);
  const again = await join(hers.address, { cardKey: HER_KEY });
  await again.play('veto');
  assert.deepEqual([again.state.drawn, again.state.turn, again.state.decision], [[2], 1, 'veto']);
  await his.refresh();
  await assert.rejects(his.play('veto'), { reason: 'CardSpent', code: 611 });
  assert.deepEqual(engine.importLog(engine.exportLog(again.state)).moves, ['seal', 'seal', TOP, 'veto', 'veto']);
});

test('a delegate that both seats have named asks which it plays, unless it knew already', async () => {
  const [hers, his] = await sealed();
  const signer = await fundedKey();
  const bot = await client({ signer, cardKey: HIS_KEY });
  await his.setDelegate(signer.publicKey());
  const early = (await bot.join(hers.address)) as unknown as Wild;
  await hers.setDelegate(signer.publicKey());
  await hers.play(TOP);

  const late = (await bot.join(hers.address)) as unknown as Wild;
  await assert.rejects(late.play('veto'), { kind: 'bad-input', message: /Both seats.*\{ seat: 1 \}/ });
  await late.use({ seat: 1 });
  await early.refresh();
  for (const { state } of [early, late]) assert.ok(state.hands[1].sealed.includes('veto'));
  assert.deepEqual((await late.play('veto')).vetoed, TOP);
});

test('without its key a player loses their cards, and can still finish the match', async () => {
  const [{ address }, his] = await sealed();
  const hers = await join(address, { cardKey: HIS_KEY });
  await assert.rejects(hers.play('pass'), /Another card key sealed this hand/);
  while (hers.state.outcome === null) {
    const match = hers.state.turn === 0 ? hers : his;
    await match.refresh();
    await match.playTurn(engine.botTurn(match.state, { level: 'chain', seed: 1 }));
    await hers.refresh();
  }
  assert.deepEqual([hers.state.outcome.reason, hers.state.hands[0].played], ['played', []]);
});

test('a silent leader wins a full board, but on the first release loses it on time, and both are foretold', async () => {
  const codes = [
    [wasmOf('wild_dots'), { winner: 1, reason: 'played' }],
    [readFileSync(firstWasmPath('wild-dots')), { winner: 0, reason: 'timeout' }],
  ] as const;
  for (const [wasm, outcome] of codes) {
    const terms = { game: 'wild-dots', dots: [2, 2], players, moveSeconds: 600, wasm } as const;
    const hers = await (await client({ cardKey: HER_KEY })).create(terms);
    const his = await join(hers.address, { signer: bob, cardKey: HIS_KEY });
    const moves = ['seal pass shield veto', 'seal pass veto mine A1', ...SIDES, 'allow'];
    for (const [index, move] of moves.entries()) {
      const match = index % 2 === 0 ? hers : his;
      await match.refresh();
      await match.play(move);
    }
    assert.deepEqual([hers.state.score, hers.state.turn, hers.state.outcomeOnTime], [[0, 1], 1, outcome]);
    await devnet.advance({ seconds: 601, ledgers: 1 });
    await hers.claimTimeout();
    assert.deepEqual(hers.state.outcome, outcome);
    assert.deepEqual(engine.importLog(hers.exportLog()).outcome, outcome);
  }
});

test('a bad key, mode or hand is refused before anything is sent', async () => {
  const terms = { game: 'wild-dots', dots: [3, 3], players } as const;
  await assert.rejects((await client({ cardKey: 'secret' })).create(terms), /A card key/);
  await assert.rejects((await client()).create({ ...terms, mode: 'heroes' }), /cards, characters/);
  const keyless = await (await client()).create(terms);
  await assert.rejects(keyless.play('seal pass veto mine A1'), /takes a card key/);
  const hers = await join(keyless.address, { cardKey: HER_KEY });
  await assert.rejects(hers.play('seal pass veto mine C3'), { reason: 'InvalidSquare' });
  await assert.rejects(hers.play('seal'), /Name three cards/);
  assert.equal((await hers.refresh()).revision, 0);
});

test('a local match keeps both hands through a save, and a view hides one', async () => {
  const local = engine.createMatch({ game: 'wild-dots', dots: [3, 3], mode: 'characters' });
  for (const move of ['judge', 'sapper', 'seal pass veto mine A1', 'seal shield veto mine B2']) await local.play(move);
  const { state } = engine.restoreMatch(local.save());
  assert.deepEqual(state, local.state);
  assert.deepEqual(engine.view(state, 1).moves.slice(2), ['seal', 'seal shield veto mine B2']);
  assert.doesNotMatch(JSON.stringify(engine.view(state, null)), /mine [A-H]/);
});
