// The contracts of contracts/manifest.txt, and where their Wasm is built. scripts/env.sh reads the same file.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
export const WASM_DIR = process.env.DOTS_WASM_DIR ?? join(ROOT, 'target/wasm32v1-none/release');

export interface Contract {
  /** Its Cargo package, and its folder under contracts/: `chain-link`. */
  readonly name: string;
  readonly isGame: boolean;
  /** What messages call a service's instance. */
  readonly title: string;
  /** `chain_link.wasm`. */
  readonly file: string;
  /** Its field in a site's config.json: `chainLink`. */
  readonly field: string;
}

function contractOf(line: string): Contract {
  const [name = '', kind, ...title] = line.trim().split(/\s+/);
  if (kind !== 'game' && kind !== 'service') throw new Error(`contracts/manifest.txt: ${name} is no game or service`);
  return {
    name,
    isGame: kind === 'game',
    title: title.join(' ') || name,
    file: `${name.replaceAll('-', '_')}.wasm`,
    field: name.replaceAll(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
  };
}

const lines = readFileSync(join(ROOT, 'contracts/manifest.txt'), 'utf8').split('\n');
export const CONTRACTS = lines.filter((line) => /^[a-z]/.test(line)).map(contractOf);
export const GAMES = CONTRACTS.filter(({ isGame }) => isGame);
export const SERVICES = CONTRACTS.filter(({ isGame }) => !isGame);
