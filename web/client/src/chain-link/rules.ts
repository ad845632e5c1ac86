import bundled from 'dots-and-boxes-client/wasm-source/chain_link';

import init, * as wasm from '../../wasm/chain_link.js';
import { checkObject, secondsOf, textOf, toJson } from '../engine/input.ts';
import { askWasm, loadWasm, type WasmSource } from '../engine/wasm.ts';
import { pathOf, seedOf } from './input.ts';
import type { ChainLink, Linked, Path, Puzzle, Run, Verdict } from './types.ts';

function packedOf(run: Run): string {
  checkObject(run, 'A run');
  return textOf(run.packed, 'A packed run');
}

function jsonOf(puzzle: Puzzle): string {
  checkObject(puzzle, 'A puzzle');
  return toJson(puzzle);
}

/** Loads the rules, once. Give `source` only if your bundler does not carry `chain-link.wasm` along. */
export async function loadChainLink(source?: WasmSource): Promise<ChainLink> {
  await loadWasm(init, source ?? bundled());
  return {
    levels: wasm.levels(),
    dayOf: (unixSeconds) => wasm.day_of(secondsOf(unixSeconds, 'The argument of dayOf')),
    start: (puzzle, seed = 0n) => askWasm(wasm.start, jsonOf(puzzle), seedOf(seed)) as Run,
    open: (packed) => askWasm(wasm.open, textOf(packed, 'A packed run')) as Run,
    check: (run, path) => askWasm(wasm.check, packedOf(run), JSON.stringify(pathOf(path))) as Verdict,
    link: (run, path) => askWasm(wasm.link, packedOf(run), JSON.stringify(pathOf(path))) as Linked,
    hint: (run) => askWasm(wasm.hint, packedOf(run)) as Path | null,
  };
}
