// The one transaction that needs the wallet: it gives the arena the game key, and the key its budget and its fees.

import type { NewKey } from '../arena/live-types.ts';
import { amountToWire } from '../arena/wire.ts';
import { ClientError } from '../engine/errors.ts';
import { badInput, checkOptions } from '../engine/input.ts';
import { ACCOUNT_RESERVE } from '../network/accounts.ts';
import { larger } from '../outbox/bid.ts';
import type { NewBudget } from './api.ts';
import { feesFor } from './fitness.ts';
import type { Setting } from './setting.ts';

const DAY_SECONDS = 86_400;
const USUAL_DAYS = 30;
/** A day short of the arena's limit, which goes by the last ledger's time. */
const MAX_DAYS = 89;
/** For about 100 games at ordinary fees: 1 XLM. */
const SPARE_FEES = 10_000_000n;

export async function newKeyOf(setting: Setting, budget: NewBudget): Promise<Required<NewKey>> {
  checkOptions(budget, 'A budget', ['fromWallet', 'fromCredit', 'days', 'forFees']);
  const { fromWallet = 0n, fromCredit = 0n, days = USUAL_DAYS } = budget;
  if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS) throw badInput(`"days" is from 1 to ${MAX_DAYS}.`);
  const total = amountToWire(fromWallet, '"fromWallet"') + amountToWire(fromCredit, '"fromCredit"');
  if (!setting.isKeyKept)
    throw new ClientError('bad-save', 'The game key cannot be stored here, so its lumens would be lost on a restart.');
  const { network } = setting;
  const key = setting.key.publicKey();
  const [now, balance] = await Promise.all([network.readTime(), network.balance(key)]);
  const lacking = feesFor(setting, [total]) + SPARE_FEES - (balance ?? -ACCOUNT_RESERVE);
  const { forFees = larger(lacking, 0n) } = budget;
  return { key, expiresAt: now + days * DAY_SECONDS, fromWallet, fromCredit, forFees };
}
