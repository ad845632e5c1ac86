// Run by scripts/deploy.sh, which has the usage.

import { randomBytes } from 'node:crypto';

import { Asset } from '@stellar/stellar-sdk';

import { ClientError } from '../../web/client/src/engine/errors.ts';
import { run } from './command.ts';
import { Operator } from './operator.ts';
import { builtCode, instanceOf } from './pieces.ts';
import { constructorArguments, identity, namedNetwork } from './stellar-cli.ts';

/** Longer than the longest clock. Whoever deploys one match should not pay for everyone's code for longer. */
const DAYS = 30;

await run(async () => {
  const [network = '', source = '', contract = '', ...typed] = process.argv.slice(2);
  const endpoint = namedNetwork(network);
  const operator = await Operator.open(endpoint, identity(source, endpoint));

  const code = builtCode(contract);
  const needed = [code];
  if (contract === 'arena') {
    const [dots, connectFour] = [builtCode('dots'), builtCode('connect-four')];
    needed.unshift(dots, connectFour);
    if (typed.length === 0) typed.push('--token', Asset.native().contractId(endpoint.networkPassphrase));
    typed.push('--dots_wasm', dots.hash, '--connect_four_wasm', connectFour.hash);
  }
  const constructorArgs = constructorArguments(endpoint, operator.address, code.file, typed);
  const terms = { name: contract, constructorArgs, salt: randomBytes(32) };
  const instance = instanceOf(code, terms, operator.address, endpoint.networkPassphrase);

  for (const piece of needed) await operator.provide(piece, DAYS);
  // An instance renews itself as it is used.
  await operator.provide(instance, 0).catch((error: unknown) => {
    if (!(error instanceof ClientError && ['unconfirmed', 'unreachable'].includes(error.kind))) throw error;
    throw new Error(`${error.message} If it was deployed, its address is ${instance.address}`);
  });
  console.log(instance.address);
});
