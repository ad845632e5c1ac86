// For `make lint`: type-checks the docs' examples against the client that is built in the checkout.

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { typeCheckExamples } from '../support/examples.ts';
import { ROOT } from '../support/paths.ts';
import { scratchFolder } from '../support/scratch.ts';

const project = scratchFolder();
symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'));
typeCheckExamples(project);
