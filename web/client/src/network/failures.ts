// Why a simulation or a transaction failed, as an error that a player can read.

import type { rpc, xdr } from '@stellar/stellar-sdk';
import type { Spec } from '@stellar/stellar-sdk/contract';

import { ClientError, type ErrorDetails, type ErrorKind, Refusal } from '../engine/errors.ts';

type Explanation = readonly [ErrorKind, string];

const TOO_POOR: Explanation = ['unfunded', 'The account has too few lumens for this.'];
const NO_ACCOUNT: Explanation = ['unfunded', 'The account does not exist on this network yet.'];

/** The Stellar Asset Contract's numbers, which those of this project's contracts stay clear of. */
const TOKEN_ERRORS = new Map<number, Explanation>([
  [6, NO_ACCOUNT],
  [10, ['unfunded', 'The account has too little of the token, or cannot hold more.']],
  [11, ['transaction-failed', "The token's issuer has frozen the account."]],
  [13, ['unfunded', 'The account has no trustline for the token.']],
]);

const RESULTS = new Map<string, Explanation>([
  ['txNoAccount', NO_ACCOUNT],
  ['txInsufficientBalance', TOO_POOR],
  ['paymentUnderfunded', TOO_POOR],
  ['createAccountUnderfunded', TOO_POOR],
  ['setOptionsLowReserve', TOO_POOR],
  ['accountMergeNoAccount', ['not-found', 'The receiving account does not exist.']],
  ['txBadAuth', ['signature-rejected', 'The signature is not enough for this account, or is for another network.']],
  ['txInsufficientFee', ['transaction-failed', 'The network is too busy for the fee offered.']],
  ['txTooLate', ['transaction-failed', 'The transaction expired before the network took it.']],
]);

/** What a fresh sequence number, time limit, bid or simulation can cure. */
const CURABLE = new Set([
  'txBadSeq',
  'txTooLate',
  'txInsufficientFee',
  'createAccountAlreadyExist',
  'paymentNoDestination',
  'invokeHostFunctionTrapped',
  'invokeHostFunctionResourceLimitExceeded',
  'invokeHostFunctionEntryArchived',
  'invokeHostFunctionInsufficientRefundableFee',
]);

/** The result of a transaction's one operation, inside any fee bump; or its own, if it never got that far. */
export function outcomeOf({ result: outer }: xdr.TransactionResult): {
  readonly type: string;
  readonly value: unknown;
} {
  const result = 'innerResultPair' in outer ? outer.innerResultPair.result.result : outer;
  const operation = 'results' in result ? result.results[0] : undefined;
  return operation?.type === 'opInner' ? operation.tr.value : (operation ?? result);
}

export function isCurable(code: string): boolean {
  return CURABLE.has(code);
}

export function transactionFailure(code: string, details: ErrorDetails): ClientError {
  const [kind, message] = RESULTS.get(code) ?? ['transaction-failed', `The network refused the transaction: ${code}.`];
  return new ClientError(kind, message, details);
}

function diagnosedCode(events: readonly xdr.DiagnosticEvent[]): number | undefined {
  for (const topic of events.flatMap(({ event }) => event.body.v0.topics)) {
    if (topic.type === 'scvError' && topic.value.type === 'sceContract') return topic.value.contractCode;
  }
  return undefined;
}

function contractFailure(code: number, spec: Spec | undefined, details: ErrorDetails, payer?: string): ClientError {
  const known = spec?.errorCases().find(({ value }) => value === code);
  if (known) {
    const reason = known.name.toString();
    return new Refusal({ reason, code, message: known.doc.toString().trim() || reason }, details);
  }
  const aboutToken = TOKEN_ERRORS.get(code);
  // These games move tokens only to or from whoever signs.
  if (aboutToken) return new ClientError(...aboutToken, { ...details, address: payer });
  return new ClientError('transaction-failed', `A contract failed with error ${code}.`, details);
}

export function simulationFailure(
  { error, events }: rpc.Api.SimulateTransactionErrorResponse,
  spec: Spec | undefined,
  { address, hash }: ErrorDetails,
  payer?: string,
): ClientError {
  const details = { address, hash, cause: error };
  // Only the first line is the host's own. The log below it quotes the caller's text.
  const headline = error.split('\n', 1)[0] ?? '';
  const stated = /Error\(Contract, #(\d+)\)/.exec(headline)?.[1];
  if (stated !== undefined) return contractFailure(Number(stated), spec, details, payer);
  // The host hides a constructor's error behind one of its own.
  const hidden = headline.includes('Error(Context, InvalidAction)') ? diagnosedCode(events) : undefined;
  if (hidden !== undefined) return contractFailure(hidden, spec, details, payer);
  if (headline.includes('Error(Storage, MissingValue)')) {
    return new ClientError('not-found', 'That contract, or its code, is not on this network.', details);
  }
  return new ClientError('transaction-failed', `The call failed in simulation: ${headline}`, details);
}
