// The unmodified Stellar CLI.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { createCli } from '../support/cli.ts';
import { startDevnet } from '../support/devnet.ts';
import { DOTS_WASM, allEdges, type Edge } from './support/contracts.ts';

const devnet = await startDevnet();
const cli = await createCli(devnet);
after(() => Promise.all([devnet.stop(), cli.remove()]));

/** Runs a command whose fixed words are in one string. */
const stellar = (words: string, ...more: string[]): Promise<string> => cli.run(...words.split(' '), ...more);

const [alice, bob] = [await cli.fund('alice'), await cli.fund('bob')];
const wasmHash = await stellar('contract upload --source alice --wasm', DOTS_WASM);

function deployMatch(dots = 2): Promise<string> {
  const terms = `--grid_size ${dots} --player_one alice --player_two bob --match_id match-1`;
  return stellar(`contract deploy --source alice --wasm-hash ${wasmHash} -- ${terms}`);
}

function play(match: string, player: string, [from, to]: Edge, source = player): Promise<string> {
  const move = `--submitter ${player} --from ${JSON.stringify(from)} --to ${JSON.stringify(to)}`;
  return stellar(`contract invoke --id ${match} --source ${source} -- play ${move}`);
}

test('a match is played to its end, and its events are read back', async () => {
  const { sequence } = await devnet.advance({});
  const match = await deployMatch();
  for (const [index, edge] of allEdges(2).entries()) await play(match, index % 2 === 0 ? 'alice' : 'bob', edge);

  const score = await stellar(`contract invoke --id ${match} --source alice -- get_score`);
  assert.deepEqual(JSON.parse(score), { [alice]: 0, [bob]: 1 });
  const events = await stellar(`events --id ${match} --start-ledger ${sequence} --output plain`);
  assert.equal(events.match(/^Event /gm)?.length, 6, events);
});

test("a refusal shows the contract's error number, and one account can pay for another's move", async () => {
  const match = await deployMatch();
  await assert.rejects(
    play(match, 'alice', [
      [0, 0],
      [1, 1],
    ]),
    /Error\(Contract, #201\)/,
  );
  assert.match(
    await play(
      match,
      'alice',
      [
        [0, 0],
        [1, 0],
      ],
      'bob',
    ),
    new RegExp(alice),
  );
});

test("a constructor's error number shows in the event log", async () => {
  await assert.rejects(deployMatch(33), /Error\(Context, InvalidAction\).*Event log.*Error\(Contract, #203\)/s);
});

test('funding a funded account succeeds', async () => {
  await cli.fund('carol');
  assert.equal((await cli.attempt('keys', 'fund', 'carol')).status, 0);
});

test("lumens move by payment and through the native asset's contract", async () => {
  const dave = await cli.fund('dave');
  const lumens = await stellar('contract id asset --asset native');
  await stellar(`tx new payment --source alice --destination ${dave} --amount 5`);
  await stellar(`contract invoke --id ${lumens} --source alice -- transfer --from alice --to ${dave} --amount 7`);
  assert.equal(await stellar(`contract invoke --id ${lumens} --source bob -- balance --id dave`), '"100000000012"');
});

test("the network's health and settings can be read", async () => {
  assert.match(await stellar('network health --output json'), /"healthy"/);
  assert.match(await stellar('network settings --output json'), /"tx_max_instructions": ?"400000000"/);
});

test('a match is extended, archived, restored, and plays on', async () => {
  const match = await deployMatch();
  const liveUntil = (words: string): Promise<number> =>
    stellar(`contract ${words} --id ${match} --source alice --durability persistent --ttl-ledger-only`).then(Number);

  const start = await devnet.advance({});
  const extended = await liveUntil('extend --ledgers-to-extend 3000000');
  assert.ok(extended > start.sequence + 3_000_000);

  const later = await devnet.advance({ ledgers: 3_100_000 });
  assert.ok(later.sequence > extended);
  await stellar(`contract restore --wasm-hash ${wasmHash} --source alice`);
  assert.match(
    await play(match, 'alice', [
      [0, 0],
      [1, 0],
    ]),
    new RegExp(alice),
  );
});
