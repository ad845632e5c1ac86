import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];
process.once('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder, which is deleted when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'dots-scratch-'));
  folders.push(folder);
  return folder;
}

/** A path in such a folder. */
export const scratchFile = (name: string): Promise<string> => Promise.resolve(join(scratchFolder(), name));
