// A player who signs authorisations, while another account pays the fees.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hash, Keypair, xdr } from '@stellar/stellar-sdk';
import type { AuthWallet } from 'dots-and-boxes-client';

import { STAKE, startArenaWorld } from '../arena/support.ts';
import { Chain } from '../devnet/support/chain.ts';
import { deployAccount } from '../devnet/support/contracts.ts';
import { ledgerOf } from '../support/faults.ts';
import { newPasskey, type Passkey } from '../support/passkey.ts';
import { fails, untyped } from './support/asserts.ts';
import { CONNECT_FOUR, XLM } from './support/world.ts';

const world = await startArenaWorld();
const { devnet, host, arena, bob } = world;
const [feePayer, passkey] = [await world.fundedKey(), newPasskey()];
const address = (await deployAccount(new Chain(devnet), feePayer, passkey.publicKey)).contractId();
await fetch(`${devnet.friendbotUrl}?addr=${address}`);

function smartWallet(key: Passkey): AuthWallet & { prompts: string[] } {
  const prompts: string[] = [];
  return {
    prompts,
    getAddress: () => Promise.resolve({ address }),
    signAuthEntry(preimage) {
      prompts.push(preimage);
      return Promise.resolve({ signedAuthEntry: key.sign(Buffer.from(preimage, 'base64')).toXdr('base64') });
    },
  };
}

test('a passkey wallet stakes, plays a whole match and collects; its sponsor pays the fees and no more', async () => {
  const signer = { player: smartWallet(passkey), feePayer };
  const [before, news] = [await host.network.balance(feePayer.publicKey()), await ledgerOf(devnet)];
  const id = await arena.challenge(world.terms({ game: 'connect-four', gridSize: null }), signer);
  const match = await arena.accept(id, bob);
  const [mine, his] = [await host.join(match, { signer }), await host.join(match, { signer: bob })];
  assert.equal(mine.seat, 0);
  for (let revision = 0; revision < 7; revision++) await [mine, his][revision % 2]?.play(revision % 2, { revision });
  assert.equal(await arena.collect(signer), 2n * STAKE);

  const sponsored = (await news()).filter(({ source }) => source === feePayer.publicKey());
  assert.deepEqual(
    sponsored.map(({ what }) => what),
    ['challenge', ...new Array<string>(4).fill('drop_piece'), 'settle', 'withdraw'],
  );
  const fees = sponsored.reduce((sum, { fee }) => sum + fee, 0n);
  assert.equal(await host.network.balance(feePayer.publicKey()), (before ?? 0n) - fees);
  // Settling needs nobody's authority.
  assert.equal(signer.player.prompts.length, sponsored.length - 1);
});

test('a second try carries the same signature, so the player is asked once', async (t) => {
  const [relay, signer] = [await world.relay(t), { player: smartWallet(passkey), feePayer }];
  const mine = await (
    await world.client({ rpcUrl: relay.url, signer })
  ).create({ ...CONNECT_FOUR, players: [address, world.players[1]] });
  relay.reset();
  relay.on('sendTransaction', () => devnet.advance({ seconds: 60 }).then(() => 'drop'), 1);
  assert.deepEqual([(await mine.play(3)).moves, relay.sent().length, signer.player.prompts.length], [[3], 2, 1]);
});

test('an ordinary account can be sponsored too, by its key or its wallet', async () => {
  const key = await world.fundedKey();
  const wallet: AuthWallet = {
    getAddress: () => Promise.resolve({ address: key.publicKey() }),
    signAuthEntry: (preimage) =>
      Promise.resolve({
        signedAuthEntry: Buffer.from(key.sign(hash(Buffer.from(preimage, 'base64')))).toString('base64'),
      }),
  };
  const before = await host.network.balance(key.publicKey());
  for (const player of [key, wallet]) {
    const mine = await host.create(
      { ...CONNECT_FOUR, players: [key.publicKey(), address] },
      { signer: { player, feePayer } },
    );
    assert.deepEqual((await mine.play(3)).moves, [3]);
  }
  assert.equal(await host.network.balance(key.publicKey()), before);
});

test('a wrong signature, a missing fee payer and a sponsor asked for more than fees are refused, for nothing', async (t) => {
  const { address: match } = await host.create({ ...CONNECT_FOUR, players: [address, world.players[1]] });
  const [signer, news] = [{ player: smartWallet(passkey), feePayer }, await ledgerOf(devnet)];
  const junk = { ...signer.player, signAuthEntry: () => Promise.resolve({ signedAuthEntry: 'junk' }) };
  for (const player of [smartWallet(newPasskey()), junk]) {
    await fails((await host.join(match, { signer: { player, feePayer } })).play(3), 'signature-rejected');
  }
  await fails(
    host.join(match, { signer: untyped({ ...signer.player, signTransaction: () => null }) }),
    'bad-input',
    /feePayer/,
  );
  await fails(host.join(match, untyped(signer)), 'bad-input');
  await fails(host.sessionKey().fund(XLM, signer), 'bad-input', /only fees/);
  await fails(
    arena.challenge(world.terms(), { player: Keypair.fromPublicKey(world.players[1]), feePayer }),
    'no-signer',
  );

  // A contract that wants the sponsor's own authority gets it asked for like this.
  const relay = await world.relay(t);
  const mine = await (await world.client({ rpcUrl: relay.url, signer })).join(match);
  relay.on(
    'simulateTransaction',
    async ({ pass }) => {
      const answer = (await pass()) as { results: [{ auth: string[] }] };
      const { rootInvocation } = xdr.SorobanAuthorizationEntry.fromXdr(answer.results[0].auth[0] ?? '', 'base64');
      const credentials = xdr.SorobanCredentials.sorobanCredentialsSourceAccount();
      answer.results[0].auth.push(new xdr.SorobanAuthorizationEntry({ rootInvocation, credentials }).toXdr('base64'));
      return answer;
    },
    1,
  );
  assert.equal((await fails(mine.play(3), 'no-signer')).address, feePayer.publicKey());
  assert.deepEqual(await news(), []);
});
