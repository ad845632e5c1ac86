import { Account, BASE_FEE, rpc as sdk, TransactionBuilder, type xdr } from '@stellar/stellar-sdk';
import type { Spec } from '@stellar/stellar-sdk/contract';

import { ClientError } from '../engine/errors.ts';
import { simulationFailure } from './failures.ts';
import type { Rpc } from './rpc.ts';

/** A read needs a source, which need not exist. */
const NOBODY = 'GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF';

/** What one transaction is to do. */
export interface Job {
  readonly purpose: string;
  readonly operation: xdr.Operation;
  /** An upload, an extension or a restore that the caller asked for as such, and so at its price. */
  readonly isNamed?: boolean;
  /** The contract called, if any, and the names of its errors. */
  readonly address?: string;
  readonly spec?: Spec;
  /** The last transaction that tried this and failed. */
  readonly hash?: string;
  /** For an operation that extends or restores entries: which. */
  readonly footprint?: xdr.SorobanTransactionData;
}

export type Simulation = sdk.Api.SimulateTransactionSuccessResponse;

/** The answer is as of `ledger`, or a later one. */
export async function simulate(
  rpc: Rpc,
  job: Job,
  { payer, player, ledger }: { readonly payer?: string; readonly player?: string; readonly ledger?: number },
): Promise<Simulation> {
  const options = { fee: BASE_FEE, networkPassphrase: rpc.passphrase, sorobanData: job.footprint };
  const draft = new TransactionBuilder(new Account(payer ?? NOBODY, '0'), options)
    .addOperation(job.operation)
    .setTimeout(0)
    .build();
  // A contract that is gone from a network that was reset must not pass for a node that lags.
  const asOf = (answer: sdk.Api.SimulateTransactionResponse): number =>
    sdk.Api.isSimulationError(answer) && answer.error.includes('Error(Storage, MissingValue)') ? 0 : (ledger ?? 0);
  const simulation = await rpc.askCurrent((server) => server.simulateTransaction(draft), asOf);
  if (!sdk.Api.isSimulationError(simulation)) return simulation;
  const { body } = job.operation;
  if (body.type === 'invokeHostFunction' && body.value.auth.length > 0 && /^.*Error\(Auth, /.test(simulation.error)) {
    throw new ClientError('signature-rejected', 'The account did not accept that signature.', {
      address: player,
      cause: simulation.error,
    });
  }
  throw simulationFailure(simulation, job.spec, job, player);
}
