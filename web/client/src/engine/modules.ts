// The engine's two Wasm modules. `engine.wasm` has everything, and `rules.wasm` all but the bots and the solver.

import bundledEngine from 'dots-and-boxes-client/wasm-source/engine';
import bundledRules from 'dots-and-boxes-client/wasm-source/rules';

import initEngine, * as engineWasm from '../../wasm/engine.js';
import initRules, * as rulesWasm from '../../wasm/rules.js';
import { ClientError } from './errors.ts';
import { loadingOf, loadWasm, type WasmSource } from './wasm.ts';

/** The functions that both modules have. They come from the whole engine once that is loaded. */
export let rules: Omit<typeof rulesWasm, 'default' | 'initSync'> = rulesWasm;

/** The functions that only the whole engine has. */
export function searches(): typeof engineWasm {
  if (rules === engineWasm) return engineWasm;
  throw new ClientError('no-engine', 'The bots and the solver are not loaded. Await loadEngine() first.');
}

export async function loadEngineModule(source?: WasmSource): Promise<void> {
  await (loadingOf(initEngine) ?? loadWasm(initEngine, source ?? bundledEngine()));
  rules = engineWasm;
}

/** A program that has asked for the whole engine needs no second file. */
export function loadRulesModule(source?: WasmSource): Promise<void> {
  if (loadingOf(initEngine)) return loadEngineModule();
  return loadingOf(initRules) ?? loadWasm(initRules, source ?? bundledRules());
}
