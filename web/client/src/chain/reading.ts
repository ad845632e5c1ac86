// Reads a match from its contract: the state and, if a seat has opened one, the channel of the same moment.

import type { ViewerRequest } from '../../wasm/wire_model.js';
import { ClientError } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import { rules } from '../engine/modules.ts';
import type { MatchState } from '../engine/state.ts';
import { askWasm } from '../engine/wasm.ts';
import { plain } from '../network/plain.ts';
import type { AnyContract } from './calls.ts';

/** A ledger may close between the two reads, but hardly between each of several pairs. */
const MAX_READS = 5;

export interface Reading {
  /** A spectator's view. */
  readonly state: MatchState;
  /** The contract's answers, as the Wasm takes them. */
  readonly stored: string;
  /** In hex, once both seats have opened the channel. */
  readonly domain?: string;
}

interface StoredChannel {
  readonly domain: string | null;
}

/** The match as this viewer knows it. Null if `stored` lacks the channel of its own moment. */
export const openAs = (stored: string, viewer: ViewerRequest): MatchState | null =>
  askWasm(rules.stored_state, stored, toJson(viewer)) as MatchState | null;

/** Null if the contract's code has no such function. */
export async function readIfThere(contract: AnyContract, name: string, args = {}): Promise<unknown> {
  try {
    return await contract.read(name, args);
  } catch (error) {
    if (error instanceof ClientError && error.message.includes('Error(WasmVm, MissingValue)')) return null;
    throw error;
  }
}

/** Null if the contract's code is from before there were channels. */
export const readChannel = async (contract: AnyContract): Promise<StoredChannel | null> =>
  plain((await readIfThere(contract, 'get_channel')) as StoredChannel | null);

/** Earlier code gives a dispute one allowance only, and takes posts from its players alone. */
export const hasAnswerWindow = async (contract: AnyContract): Promise<boolean> =>
  (await readIfThere(contract, 'get_answer_seconds')) !== null;

/** `hasChannel` is a guess, which saves a request if it is right. The state is read last, so it is the newest. */
export async function read(contract: AnyContract, hasChannel = false): Promise<Reading> {
  for (let reads = 0; reads < MAX_READS; reads++) {
    const channel = hasChannel || reads > 0 ? await readChannel(contract) : undefined;
    const stored = toJson({ ...plain((await contract.read('get_state', {})) as object), channel });
    const state = openAs(stored, { address: contract.address });
    if (state !== null) return { state, stored, domain: (state.channel && channel?.domain) ?? undefined };
  }
  throw new ClientError('unreachable', "The RPC's answers about this match do not agree.");
}
