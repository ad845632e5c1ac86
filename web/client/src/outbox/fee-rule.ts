// What may be paid without asking. The plugin judges alike: tests/outbox-cases.json holds both to it.

import type { NetworkOptions } from '../network/api.ts';

/** 50 XLM: room to start the largest match. */
export const DEFAULT_MAX_FEE = 500_000_000n;

export interface Charge {
  /** `named` is an upload or rent that the caller asked for as such. */
  readonly what: 'call' | 'named' | 'unnamed-upload';
  /** In stroops. The bid has a limit of its own. */
  readonly resourceFee: bigint;
  /** Whether it must bring back something archived that the caller did not name. */
  readonly restores?: boolean;
}

type FeeLimit = Pick<NetworkOptions, 'maxFee' | 'restore'>;

export type Verdict = 'pay' | 'restore' | 'upload' | 'over-cap';

export function verdictOn({ what, resourceFee, restores }: Charge, { maxFee, restore }: FeeLimit): Verdict {
  if (maxFee !== undefined) return resourceFee <= maxFee ? 'pay' : 'over-cap';
  if (restores) return restore ? 'pay' : 'restore';
  if (what === 'unnamed-upload') return 'upload';
  return what === 'named' || resourceFee <= DEFAULT_MAX_FEE ? 'pay' : 'over-cap';
}
