// Fails if a crate of this checkout breaks the layers.

import { ROOT } from '../support/paths.ts';
import { breaches } from './crates.ts';

for (const breach of breaches(ROOT)) {
  console.error(`error: ${breach}`);
  process.exitCode = 1;
}
