// What an operator puts on a network: contracts' code, and instances of it.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { Client, type ClientOptions, Spec } from '@stellar/stellar-sdk/contract';
import type { Bindings, Rented } from 'dots-and-boxes-client';

import { type Contract, GAMES, WASM_DIR } from '../contracts.ts';

export interface Code {
  readonly name: string;
  readonly wasmHash: string;
  readonly path: string;
  readonly wasm: Uint8Array;
  readonly spec: Spec;
}

export interface Instance {
  readonly name: string;
  /** The deployer and the salt fix it, so deploying twice cannot make two contracts. */
  readonly address: string;
  readonly salt: Uint8Array;
  readonly code: Code;
  /** The constructor's, by name. */
  readonly args: Record<string, unknown>;
}

/** What is on the network already, and can only be renewed. */
export type Existing = Rented & { readonly name: string };

export type Piece = Code | Instance | Existing;

export function builtCode({ name, file }: Contract, folder = WASM_DIR): Code {
  const path = join(folder, file);
  if (!existsSync(path) && folder !== WASM_DIR) throw new Error(`${folder} has no ${file}`);
  if (!existsSync(path)) throw new Error(`${name} is not built; run: make build`);
  const wasm = readFileSync(path);
  const wasmHash = createHash('sha256').update(wasm).digest('hex');
  return { name: file, wasmHash, path, wasm, spec: Spec.fromWasm(wasm) };
}

/** Bindings from the file itself, which may be another release's than the client's. */
export function bindingsOf({ spec }: Code): Bindings<unknown> & Pick<typeof Client, 'deploy'> {
  return class extends Client {
    constructor(options: ClientOptions) {
      super(spec, options);
    }
  };
}

export function constructorInputs({ spec }: Code): ReturnType<Spec['getFunc']>['inputs'] {
  return spec.funcs().find(({ name }) => name.toString() === '__constructor')?.inputs ?? [];
}

export function constructorTakes(code: Code, argument: string): boolean {
  return constructorInputs(code).some(({ name }) => name.toString() === argument);
}

/** The games whose hashes a constructor takes, as the arena's takes `dots_wasm`. */
export function pinnedGames(code: Code, folder?: string): { argument: string; game: Code }[] {
  return GAMES.flatMap((game) => {
    const argument = game.file.replace('.', '_');
    return constructorTakes(code, argument) ? [{ argument, game: builtCode(game, folder) }] : [];
  });
}
