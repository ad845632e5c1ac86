// Type-checks the docs' examples of the npm client, as a reader's strict TypeScript project would.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { CLIENT_PAGES, programOf } from './pages.ts';

const TSC = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
const TSC_OPTIONS = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];

/** Writes each page's examples into `project`, which has the client installed. Prints any errors, and then throws. */
export function typeCheckExamples(project: string): void {
  const files = CLIENT_PAGES.map((page) => {
    const file = `${page.replaceAll('/', '-')}.mts`;
    writeFileSync(join(project, file), programOf(page, 'http://127.0.0.1/rpc'));
    return file;
  });
  execFileSync(process.execPath, [TSC, ...TSC_OPTIONS, ...files], { cwd: project, stdio: 'inherit' });
}
