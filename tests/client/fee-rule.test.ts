import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type Charge, type Verdict, verdictOn } from '../../web/client/src/outbox/fee-rule.ts';
import { readSource } from '../support/paths.ts';

interface Case extends Omit<Charge, 'resourceFee'> {
  readonly name: string;
  readonly resourceFee: number;
  readonly maxFee?: number;
  readonly restore?: boolean;
  readonly verdict: Verdict;
}

test("what is paid without asking is the plugin's", () => {
  const { fees } = JSON.parse(readSource('tests/outbox-cases.json')) as { fees: Case[] };
  assert.ok(fees.length > 0);
  for (const { name, what, resourceFee, restores, maxFee, restore, verdict } of fees) {
    const limit = { maxFee: maxFee === undefined ? undefined : BigInt(maxFee), restore };
    assert.equal(verdictOn({ what, resourceFee: BigInt(resourceFee), restores }, limit), verdict, name);
  }
});
