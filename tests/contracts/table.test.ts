// The table on the devnet, with real keys and signatures.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { suite, test } from 'node:test';

import { contract, type Keypair, type xdr } from '@stellar/stellar-sdk';

import { Chain } from '../devnet/support/chain.ts';
import { deploy, read, upload } from '../devnet/support/contracts.ts';
import { wasmPath } from '../support/paths.ts';

interface Game {
  name: string;
  terms: object;
  /** A whole game, which the first player wins with the turn passing after every move but the last. */
  moves: ((signer: string) => [string, object])[];
}

interface Outcome {
  winner: string | null;
  reason: [string];
}

const EDGES = [
  [0, 0, 1, 0],
  [1, 0, 2, 0],
  [0, 1, 1, 1],
  [1, 1, 2, 1],
  [0, 0, 0, 1],
  [2, 0, 2, 1],
  [1, 0, 1, 1],
];
const GAMES: Game[] = [
  {
    name: 'dots',
    terms: { grid_size: 3, grid_rows: 2, match_id: 'match-1' },
    moves: EDGES.map((dots) => (submitter) => ['play', { submitter, from: dots.slice(0, 2), to: dots.slice(2) }]),
  },
  {
    name: 'connect_four',
    terms: {},
    moves: [3, 4, 3, 4, 3, 4, 3].map((column, revision) => (player) => ['drop_piece', { player, column, revision }]),
  },
];
const MOVE_SECONDS = 3600;
const FOREVER = 2n ** 64n - 1n;

const chain = await Chain.start();

for (const game of GAMES) {
  const wasm = readFileSync(wasmPath(game.name));
  const spec = contract.Spec.fromWasm(wasm);

  const start = async () => {
    const [alice, bob, session] = [await chain.fund(), await chain.fund(), await chain.fund()];
    const players = { player_one: alice.publicKey(), player_two: bob.publicKey() };
    const terms = { ...players, ...game.terms, move_seconds: MOVE_SECONDS, ranked: true };
    const wasmHash = await upload(chain, alice, wasm);
    const match = await deploy(chain, alice, wasmHash, spec.funcArgsToScVals('__constructor', terms));
    const call = (name: string, args: object = {}): xdr.Operation =>
      match.call(name, ...spec.funcArgsToScVals(name, args));
    const move = (index: number, key: Keypair): xdr.Operation => {
      const made = game.moves[index];
      assert.ok(made);
      return call(...made(key.publicKey()));
    };
    return { alice, bob, session, match, call, move, outcome: () => read<Outcome>(chain, alice, call('get_outcome')) };
  };

  suite(game.name, () => {
    test('a player who walks away loses on time', async () => {
      const { alice, bob, session: stranger, call, move, outcome } = await start();
      await chain.invoke(alice, move(0, alice));
      await chain.invoke(bob, move(1, bob));
      await assert.rejects(chain.invoke(bob, call('claim_timeout')), /Error\(Contract, #110\)/);
      const lateMove = await chain.prepare(alice, move(2, alice));

      await chain.devnet.advance({ seconds: MOVE_SECONDS + 1 });
      assert.equal((await chain.include(lateMove)).status, 'FAILED');
      await chain.invoke(stranger, call('claim_timeout'));
      assert.deepEqual(await outcome(), { status: 3, winner: bob.publicKey(), reason: ['Timeout'] });
    });

    test('a session key plays a whole match for its player', async () => {
      const { alice, bob, session, call, move, outcome } = await start();
      const naming = { player: alice.publicKey(), delegate: session.publicKey(), expires_at: FOREVER };
      await chain.invoke(alice, call('set_delegate', naming));
      const before = await chain.account(alice);
      await assert.rejects(chain.invoke(session, call('resign', { player: session.publicKey() })), /#101/);
      for (const index of game.moves.keys()) {
        const key = index % 2 === 0 ? session : bob;
        await chain.invoke(key, move(index, key));
      }
      assert.deepEqual(await outcome(), { status: 3, winner: alice.publicKey(), reason: ['Played'] });
      assert.deepEqual(await chain.account(alice), before);
    });

    test('nothing that the opponent does between simulation and submission fails a move', async () => {
      const { alice, bob, session, match, call, move, outcome } = await start();
      const naming = (delegate: string) => (player: string) =>
        call('set_delegate', { player, delegate, expires_at: FOREVER });
      const offering = (player: string) => call('offer', { player, kind: { tag: 'Draw' } });
      const revoking = (player: string) => call('revoke_delegate', { player });
      const [account, wallet] = [naming(session.publicKey()), naming(match.contractId())];
      for (const [index, interference] of [offering, wallet, account, account, wallet, revoking, offering].entries()) {
        const [mover, opponent] = index % 2 === 0 ? [alice, bob] : [bob, alice];
        const simulated = await chain.prepare(mover, move(index, mover));
        await chain.invoke(opponent, interference(opponent.publicKey()));
        await chain.succeed(simulated);
      }
      assert.equal((await outcome()).winner, alice.publicKey());
    });
  });
}
