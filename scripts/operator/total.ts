// Showing an operator what some work costs, and asking.

import { createInterface } from 'node:readline';

import { xlm } from './command.ts';
import type { Cost, Operator } from './operator.ts';

async function agrees(question: string): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  for await (const answer of createInterface(process.stdin)) return /^y(es)?$/i.test(answer.trim());
  return false;
}

/** Shows the work and its total, which becomes the operator's budget if it is agreed to. */
export async function agreeOnTotal(operator: Operator, work: readonly Cost[], isAgreed: boolean): Promise<void> {
  const total = work.reduce((sum, { fee }) => sum + fee, 0n);
  for (const { name, steps, fee } of work) {
    console.error(name.padEnd(20) + steps.join(', ').padEnd(30) + xlm(fee).padStart(14));
  }
  console.error('Total, at most'.padEnd(50) + xlm(total).padStart(14));
  const funds = (await operator.network.balance(operator.address)) ?? 0n;
  if (funds < total) throw new Error(`${operator.address} can spend only ${xlm(funds)}; nothing was paid`);
  if (!isAgreed && !(await agrees(`Pay this from ${operator.address}?`)))
    throw new Error('nothing was paid; --yes agrees in advance');
  operator.budget.limit = total;
}
