// The JS SDK's contract client, unmodified, as a dApp uses it.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { contract, type Keypair } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain } from './support/chain.ts';
import { allEdges, uploadDots, type Dot } from './support/contracts.ts';

interface Dots {
  play(move: { submitter: string; from: Dot; to: Dot }): Promise<contract.AssembledTransaction<unknown>>;
  get_winner(): Promise<contract.AssembledTransaction<string | undefined>>;
}

for (const ledgerSeconds of [undefined, 1]) {
  test(`a match is deployed and played with ledgers ${ledgerSeconds ? 'on a timer' : 'at once'}`, async () => {
    const chain = await Chain.start({ ledgerSeconds });
    const [alice, bob] = [await chain.fund(), await chain.fund()];
    const as = (key: Keypair): Omit<contract.ClientOptions, 'contractId'> => ({
      rpcUrl: chain.devnet.rpcUrl,
      allowHttp: true,
      networkPassphrase: PASSPHRASE,
      publicKey: key.publicKey(),
      ...contract.basicNodeSigner(key, PASSPHRASE),
    });

    const terms = {
      grid_size: 2,
      player_one: alice.publicKey(),
      player_two: bob.publicKey(),
      match_id: 'match-1',
      grid_rows: undefined,
      move_seconds: undefined,
      ranked: undefined,
    };
    const deployment = await contract.Client.deploy(terms, { ...as(alice), wasmHash: await uploadDots(chain, alice) });
    const { contractId } = (await deployment.signAndSend()).result.options;
    const matchFor = (key: Keypair): Promise<Dots> => contract.Client.from<Dots>({ ...as(key), contractId });

    for (const [index, [from, to]] of allEdges(2).entries()) {
      const player = index % 2 === 0 ? alice : bob;
      const move = await (await matchFor(player)).play({ submitter: player.publicKey(), from, to });
      assert.equal((await move.signAndSend()).getTransactionResponse?.status, 'SUCCESS');
    }
    assert.equal((await (await matchFor(alice)).get_winner()).result, bob.publicKey());
  });
}
