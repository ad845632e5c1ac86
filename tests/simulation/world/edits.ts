// Changes to the built client, made in memory.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { CLIENT_DIR } from '../../support/paths.ts';

export const DIST = join(CLIENT_DIR, 'dist');

/** Replaces the one place in a file of the client's `dist` that has this text. `$&` stands for that text. */
export type Edit = readonly [file: string, text: string, replacement: string];

/** The text of each file that they change, by its path. */
export function edited(edits: readonly Edit[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const [file, text, replacement] of edits) {
    const path = join(DIST, file);
    const parts = (files.get(path) ?? readFileSync(path, 'utf8')).split(text);
    if (parts.length !== 2) throw new Error(`${path} has this text ${parts.length - 1} times, and not once: ${text}`);
    files.set(path, parts.join(replacement.replace('$&', text)));
  }
  return files;
}
