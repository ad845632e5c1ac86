// Run by scripts/deploy.sh, which has the usage.

import { randomBytes } from 'node:crypto';

import { Asset } from '@stellar/stellar-sdk';
import { ClientError } from 'dots-and-boxes-client';

import { CONTRACTS } from '../contracts.ts';
import { checkToken } from './checks.ts';
import { run } from './command.ts';
import { Operator } from './operator.ts';
import { builtCode, constructorTakes, pinnedGames } from './pieces.ts';
import { constructorArguments, identity, namedNetwork } from './stellar-cli.ts';
import { agreeOnTotal } from './total.ts';

/** Longer than the longest clock. Whoever deploys one match should not pay for everyone's code for longer. */
const DAYS = 30;

await run(async () => {
  const given = process.argv.slice(2);
  const [network = '', source = '', name = '', ...typed] = given.filter((word) => word !== '--yes');
  const contract = CONTRACTS.find((listed) => listed.name === name);
  if (contract === undefined) throw new Error(`unknown contract: ${name}`);
  const endpoint = namedNetwork(network);
  const operator = await Operator.open(endpoint, identity(source, endpoint));

  const code = builtCode(contract);
  const pinned = pinnedGames(code);
  if (typed.length === 0 && constructorTakes(code, 'token')) {
    typed.push('--token', Asset.native().contractId(endpoint.networkPassphrase));
  }
  for (const { argument, game } of pinned) typed.push(`--${argument}`, game.wasmHash);
  const args = constructorArguments(endpoint, operator.address, code, typed);
  const instance = operator.instance({ name, code, args, salt: randomBytes(32) });
  if (typeof args.token === 'string') await checkToken(operator.network, args.token);

  const needed = [...pinned.map(({ game }) => game), code];
  // Where lumens are free there is nothing to ask.
  if ((await operator.network.friendbotUrl()) === undefined) {
    const work = await Promise.all([
      ...needed.map((piece) => operator.estimate(piece, DAYS)),
      operator.estimate(instance, 0),
    ]);
    await agreeOnTotal(
      operator,
      work.filter(({ steps }) => steps.length > 0),
      given.includes('--yes'),
    );
  }
  for (const piece of needed) await operator.provide(piece, DAYS);
  // An instance renews itself as it is used.
  await operator.provide(instance, 0).catch((error: unknown) => {
    if (!(error instanceof ClientError && ['unconfirmed', 'unreachable'].includes(error.kind))) throw error;
    throw new Error(`${error.message} If it was deployed, its address is ${instance.address}`);
  });
  console.log(instance.address);
});
