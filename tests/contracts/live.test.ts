// A live game on the devnet, with real transactions and their whole fees.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Address, Asset, Contract, contract, hash, Keypair, StrKey, type xdr } from '@stellar/stellar-sdk';
import { connect, createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { Chain, LUMEN } from '../devnet/support/chain.ts';
import { deploy, read, upload } from '../devnet/support/contracts.ts';
import { PASSPHRASE } from '../support/devnet.ts';
import { wasmPath } from '../support/paths.ts';

const DAY_SECONDS = 86_400;
const GRID_SIZE = 6;
const EDGES = 60;
const MOVE_SECONDS = 60;
const STAKE = 5n * LUMEN;

function littleEndian(value: number | bigint, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, index) => Number((BigInt(value) >> BigInt(8 * index)) & 0xffn));
}

const chain = await Chain.start();
const [operator, alice, bob] = [await chain.fund(), await chain.fund(), await chain.fund()];
const keyOne = Keypair.random();
const keyTwo = Keypair.random();
const seats = [
  { player: alice, key: keyOne },
  { player: bob, key: keyTwo },
];

const wasm = (name: string): Buffer => readFileSync(wasmPath(name));
const spec = contract.Spec.fromWasm(wasm('arena'));
const config = spec.funcArgsToScVals('__constructor', {
  token: Asset.native().contractId(PASSPHRASE),
  dots_wasm: await upload(chain, operator, wasm('dots')),
  connect_four_wasm: await upload(chain, operator, wasm('connect_four')),
});
const arena = await deploy(chain, operator, await upload(chain, operator, wasm('arena')), config);
const call = (name: string, args: object): xdr.Operation => arena.call(name, ...spec.funcArgsToScVals(name, args));

const added = await chain.invoke(
  operator,
  call('add_match', { game: { tag: 'Dots' }, grid_size: GRID_SIZE, number: 0 }),
);
const match = Address.fromScVal(added.returnValue ?? assert.fail('no address')).toString();
for (const { player, key } of seats) {
  const budget = {
    expires_at: BigInt(added.createdAt) + 60n * BigInt(DAY_SECONDS),
    from_credit: 0n,
    from_wallet: STAKE,
  };
  await chain.invoke(player, call('set_key', { player: player.publicKey(), key: key.rawPublicKey(), ...budget }));
}

function signedByBoth(...parts: Uint8Array[]): object {
  const text = Buffer.concat(parts);
  return { signature_one: keyOne.sign(text), signature_two: keyTwo.sign(text) };
}

test('a live game costs under 0.02 XLM after 30 days, and no client takes its match for a ranked one', async (t) => {
  await chain.devnet.advance({ seconds: 30 * DAY_SECONDS, ledgers: (30 * DAY_SECONDS) / 5 });
  const network = hash(Buffer.from(PASSPHRASE));
  const expiry = BigInt(added.createdAt) + 31n * BigInt(DAY_SECONDS);
  const [one, two] = seats.map(({ player, key }) => ({
    player: player.publicKey(),
    key: key.rawPublicKey(),
    starts: 0,
  }));
  const clock = { move_seconds: MOVE_SECONDS, game_seconds: 0, increment_seconds: 0 };
  const terms = { one, two, game: { tag: 'Dots' }, grid_size: GRID_SIZE, stake: STAKE, ...clock, expires_at: expiry };
  const agreed = signedByBoth(
    Buffer.from('dots-live-terms-v1\0'),
    network,
    StrKey.decodeContract(arena.contractId()),
    ...seats.flatMap(({ player, key }) => [Buffer.of(0), player.rawPublicKey(), key.rawPublicKey(), Buffer.alloc(4)]),
    Buffer.of(GRID_SIZE),
    littleEndian(STAKE, 16),
    littleEndian(MOVE_SECONDS, 4),
    Buffer.alloc(8),
    littleEndian(expiry, 8),
  );
  const before = (await chain.account(operator)).balance;
  await chain.invoke(operator, call('start', { terms, match_address: match, ...agreed }));

  const options = { rpcUrl: chain.devnet.rpcUrl, networkPassphrase: PASSPHRASE };
  const client = await createClient({ ...options, outboxStore: 'memory', channelStore: 'memory' });
  assert.equal((await client.join(match)).state.ranked, false);
  const trustedHashes = ['arena', 'dots', 'connect_four'].map((name) => Buffer.from(hash(wasm(name))).toString('hex'));
  const opened = await openArena(await connect(options), arena.contractId(), { trustedHashes });
  await assert.rejects(opened.getMatch(match), { code: 414 });
  assert.deepEqual((await opened.getAgenda(alice.publicKey())).matches, []);

  const { domain } = await read<{ domain: Uint8Array }>(chain, operator, new Contract(match).call('get_channel'));
  const log = Uint8Array.from({ length: EDGES }, (_, edge) => edge);
  await chain.invoke(
    operator,
    call('conclude', { match_address: match, round: 1, log, resigned: undefined, ...signedByBoth(domain, log) }),
  );
  const fees = before - (await chain.account(operator)).balance;
  t.diagnostic(`start and conclude paid ${fees} stroops`);
  assert.ok(fees <= LUMEN / 50n, `${fees} stroops`);

  const { winner } = await read<{ winner: string }>(
    chain,
    operator,
    call('get_live_game', { match_address: match, round: 1 }),
  );
  assert.equal(await read(chain, operator, call('get_balance', { player: winner })), STAKE);
});
