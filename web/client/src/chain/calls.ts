// The engine says which calls carry an action out, and reads what a contract answers. This makes the calls.

import { Spec } from '@stellar/stellar-sdk/contract';

import type { StepRequest, ViewerRequest } from '../../wasm/wire_model.js';
import { badInput, pair, secondsOf, toJson } from '../engine/input.ts';
import { factsOf } from '../engine/load.ts';
import { termsJson } from '../engine/local-match.ts';
import { rules } from '../engine/modules.ts';
import type { Game } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { BINDINGS } from '../games.ts';
import type { Bindings, Contract, Network, Quote } from '../network/api.ts';
import { accountOrContractOf } from '../network/input.ts';
import type { AnySigner } from '../network/signer.ts';
import type { SendOptions } from '../outbox/api.ts';
import type { Action, NewMatch } from './api.ts';

type Functions = Record<string, (args: object, options?: object) => Promise<unknown>>;
/** A contract whose functions the engine names, and so the compiler cannot. */
export type AnyContract = Contract<Functions>;

/** dots-match's `Call`. */
export interface NamedCall {
  readonly function: string;
  readonly arguments: readonly [name: string, value: unknown][];
}

/** One transaction, ready to be priced or sent. */
export interface Call<Result = { readonly hash: string }> {
  quote(signer: AnySigner, options?: SendOptions): Promise<Quote>;
  send(signer: AnySigner, options?: SendOptions): Promise<Result>;
}

/** JSON has no bytes, so they come as `{ bytes }`, also inside a list or a case of an enum. */
function withBytes(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withBytes);
  if (typeof value !== 'object' || value === null) return value;
  if ('bytes' in value) return Uint8Array.from(value.bytes as number[]);
  return 'values' in value ? { ...value, values: withBytes(value.values) } : value;
}

export const argsOf = (call: NamedCall): object =>
  Object.fromEntries(call.arguments.map(([name, value]) => [name, withBytes(value)]));

export function openGame(network: Network, game: Game, address: string): AnyContract {
  return network.contract(BINDINGS[game] as Bindings<unknown> as Bindings<Functions>, address);
}

/** An address and a time are checked here, since the Wasm takes any. */
function stepJson(step: StepRequest): string {
  const { action } = step;
  if (action.type !== 'set-delegate') return toJson(step);
  const delegate = accountOrContractOf(action.delegate);
  return toJson({ ...step, action: { ...action, delegate, expiresAt: secondsOf(action.expiresAt, 'An expiry') } });
}

export function requireNoSignedTurns(stored: string, action: Action): void {
  callWasm(() => rules.require_no_signed_turns(stored, stepJson({ action })));
}

/** At least one. `stored` is a `Reading`'s, the step's `seat` is the signer's, and `viewer` is whoever moves. */
export function callsOf(
  contract: AnyContract,
  stored: string,
  step: StepRequest,
  viewer: ViewerRequest,
  signerAddress: string,
): Call[] {
  const named = askWasm(rules.calls, stored, stepJson(step), toJson(viewer), signerAddress) as NamedCall[];
  return named.map((call) => ({
    quote: (signer, options) => contract.quote(call.function, argsOf(call), signer, options),
    send: (signer, options) => contract.send(call.function, argsOf(call), signer, options),
  }));
}

/** Uploading is the dear part, so the wrong file is turned away before it. */
export function checkGameCode(game: Game, wasm: Uint8Array): void {
  try {
    Spec.fromWasm(wasm).getFunc(factsOf(game).playFunction);
  } catch {
    throw badInput(`"wasm" is not the contract of the game "${game}".`);
  }
}

/** The transaction that deploys a match, and gives its address. */
export function creation(network: Network, game: Game, terms: NewMatch, wasmHash: string): Call<string> {
  const [one, two] = pair(terms.players, 'The players');
  const players = [accountOrContractOf(one), accountOrContractOf(two)] as const;
  const call = askWasm(rules.constructor_call, ...termsJson(terms), ...players, terms.matchId ?? '') as NamedCall;
  const bindings: Bindings<unknown> & { deploy: unknown } = BINDINGS[game];
  const deployment = { wasmHash, args: argsOf(call) as never };
  return {
    quote: (signer) => network.quoteDeploy(bindings, deployment, signer),
    send: (signer, options) => network.deploy(bindings, deployment, signer, options),
  };
}
