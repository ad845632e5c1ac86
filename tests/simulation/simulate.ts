// `make simulate`: runs a range of seeds on every core, and prints the totals. It fails if any game has a violation.

import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

import { seedsFrom, simulate } from './pool.ts';
import { Totals, violationsOf } from './totals.ts';

const USAGE = 'Options: --first SEED (1), --seeds COUNT (100), --workers COUNT, --trace, --client FOLDER';

const { values } = parseArgs({
  options: {
    first: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '100' },
    workers: { type: 'string', default: String(availableParallelism()) },
    trace: { type: 'boolean', default: false },
    client: { type: 'string' },
  },
});

function countOf(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new Error(`${text} is not a number from 1 to 9999999. ${USAGE}`);
  return Number(text);
}

const totals = new Totals();
const seeds = seedsFrom(countOf(values.first), countOf(values.seeds));
await simulate(seeds, { workers: countOf(values.workers), clientDir: values.client }, (report) => {
  const violations = violationsOf(report);
  if (values.trace || (violations && totals.violations === 0)) console.log(report.trace.join('\n'));
  if (violations) console.log(violations);
  totals.add(report);
});
console.log(String(totals));
process.exitCode = totals.violations === 0 ? 0 : 1;
