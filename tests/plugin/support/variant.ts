import { readFile, writeFile } from 'node:fs/promises';

import { wasmPath } from '../../support/paths.ts';
import { scratchFile } from '../../support/scratch.ts';

/** A file with the same contract under another hash, by a custom section of this name. */
export async function variantOf(contract: string, name: string): Promise<string> {
  const [path, section] = [await scratchFile('variant.wasm'), Buffer.from([0, name.length + 1, name.length])];
  await writeFile(path, Buffer.concat([await readFile(wasmPath(contract)), section, Buffer.from(name)]));
  return path;
}
