// Run by scripts/play.sh, with a new devnet's address and passphrase, the site's folder, and a file for the
// watchtower's key. It needs no Stellar CLI.

import { writeFileSync } from 'node:fs';

import { Keypair } from '@stellar/stellar-sdk';

import { run } from './command.ts';
import { Operator } from './operator.ts';
import { stockPools } from './pool.ts';
import { servicesOf, siteArena, siteNetwork, writeSite } from './site.ts';

/** Enough for rematches of the quickest preset, while each match rests for its ten minutes. */
const POOL_SIZE = 8;

await run(async () => {
  const [devnet = '', passphrase = '', folder = '', keyFile = ''] = process.argv.slice(2);
  const rpcUrl = `${devnet}/rpc`;
  const operator = await Operator.open({ rpcUrl, networkPassphrase: passphrase, headers: {} }, Keypair.random());
  await operator.network.requestAirdrop(operator.address);
  const { pieces, fields } = servicesOf(operator);
  for (const piece of pieces) await operator.provide(piece, 0);
  const relays = [`${devnet.replace('http', 'ws')}/relay`];
  const network = { name: 'Devnet', rpcUrl, passphrase, friendbotUrl: `${devnet}/friendbot`, relays, ...fields };
  const config = { version: 1, network };
  const arena = await siteArena(operator.network, siteNetwork(config));
  if (arena) await stockPools(operator, arena, { size: POOL_SIZE, days: 0 });
  writeSite(folder, config);
  const watchtower = Keypair.random();
  await operator.network.requestAirdrop(watchtower.publicKey());
  writeFileSync(keyFile, watchtower.secret(), { mode: 0o600 });
});
