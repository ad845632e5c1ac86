// Writes the two ways to find an engine's Wasm, between which the `exports` of package.json choose.
// A page's build fetches the file. A server's bundle and Vite's dev server move the code away from the file, so
// they get the bytes inside a module.
// The package imports them by its own name, since Vite ignores the conditions of a dependency's `imports`.
// Usage: wasm-sources.ts NAME [FILE]   (FILE is NAME_bg.wasm by default)

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WASM_DIR = join(import.meta.dirname, '../wasm');
const name = process.argv[2] ?? '';
const file = (suffix: string): string => join(WASM_DIR, `${name}_${suffix}`);
const asset = process.argv[3] ?? `${name}_bg.wasm`;
const base64 = readFileSync(join(WASM_DIR, asset), 'base64');

writeFileSync(file('url.js'), `export default () => new URL('./${asset}', import.meta.url);\n`);
writeFileSync(
  file('bytes.js'),
  `export default () => Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));\n`,
);
writeFileSync(file('source.d.ts'), 'export default function source(): URL | Uint8Array<ArrayBuffer>;\n');
