// Each contract's interface.txt records what has been released. A line may be added, never changed.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CONTRACTS } from '../../scripts/contracts.ts';
import { readSource } from '../support/paths.ts';
import { interfaceOf } from './support/interface.ts';

/** The pages that describe a contract, where that is not docs/NAME.md. */
const REFERENCES: Partial<Record<string, string>> = {
  dots: 'docs/contracts.md',
  'connect-four': 'docs/contracts.md',
};

for (const { name: contract, isGame } of CONTRACTS) {
  const reference = REFERENCES[contract] ?? `docs/${contract}.md${isGame ? ' with docs/contracts.md' : ''}`;
  const built = interfaceOf(contract);

  test(`${contract} keeps its released interface`, () => {
    const released = readSource(`contracts/${contract}/interface.txt`).trim().split('\n');
    assert.deepEqual(
      released.filter((line) => !built.includes(line)),
      [],
      'these would break callers',
    );
    assert.deepEqual(
      built.filter((line) => !released.includes(line)),
      [],
      'add these to interface.txt',
    );
  });

  test(`${reference} lists every function, event and error of ${contract}`, () => {
    const page = reference.split(' with ').map(readSource).join('\n');
    const isListed = (line: string): boolean => {
      const [, kind, name = '', code] = /^(\w+) (\w+)(?: = (\d+))?/.exec(line) ?? [];
      const mentions = page
        .split('\n')
        .filter((text) => new RegExp(`\`${name}\\b`, kind === 'event' ? 'i' : '').test(text));
      const topic = /\["(\w+)"/.exec(line)?.[1];
      if (topic !== undefined && page.includes(`\`${topic}\``)) return true;
      return kind === 'type' || mentions.some((text) => code === undefined || text.includes(code));
    };
    assert.deepEqual(
      built.filter((line) => !isListed(line)),
      [],
    );
  });
}
