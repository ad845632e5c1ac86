// `make simulate`: runs a range of seeds on every core, and prints the totals. It fails if any game has a violation.

import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

import { DEFENCES } from './defences.ts';
import { seedsFrom, simulate } from './pool.ts';
import { Totals, violationsOf } from './totals.ts';

const { values } = parseArgs({
  options: {
    first: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '100' },
    workers: { type: 'string', default: String(availableParallelism()) },
    trace: { type: 'boolean', default: false },
    live: { type: 'boolean', default: false },
    without: { type: 'string' },
  },
});

function countOf(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new Error(`${text} is not a number from 1 to 9999999.`);
  return Number(text);
}

const edits = values.without === undefined ? [] : DEFENCES[values.without]?.edits;
if (edits === undefined) throw new Error(`--without takes one of: ${Object.keys(DEFENCES).join(', ')}`);

const totals = new Totals();
const seeds = seedsFrom(countOf(values.first), countOf(values.seeds));
await simulate(seeds, { workers: countOf(values.workers), edits, isLive: values.live }, (report) => {
  const violations = violationsOf(report, values.without);
  if (values.trace || (violations && totals.violations === 0)) console.log(report.trace.join('\n'));
  if (violations) console.log(violations);
  totals.add(report);
});
console.log(String(totals));
process.exitCode = totals.violations === 0 ? 0 : 1;
