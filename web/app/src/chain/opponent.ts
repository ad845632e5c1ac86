import { StrKey } from '@stellar/stellar-sdk';

import { InputProblem } from '../base/problem.ts';

/** A typed address in its one spelling, so that a second try is known as the same action. The client checks the rest. */
export function opponentAddress(typed: string): string {
  const address = typed.trim().toUpperCase();
  if (!StrKey.isValidContract(address)) return address;
  throw new InputProblem('That is a contract’s address, which cannot play in this app. A player’s starts with G.');
}
