// What the operator's commands share at their edges: messages, amounts and failure.

import { Refusal } from 'dots-and-boxes-client';

/** At five seconds a ledger. */
export const LEDGERS_PER_DAY = 17_280;

export function say(message: string): void {
  console.error(`==> ${message}`);
}

export const xlm = (stroops: bigint): string => `${(Number(stroops) / 10_000_000).toFixed(2)} XLM`;

/** Runs a command, and reports its failure in one line. */
export async function run(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    const plain = error instanceof Error ? error.message : String(error);
    console.error(
      `error: ${error instanceof Refusal ? `the contract refused: ${error.reason} (#${error.code})` : plain}`,
    );
    process.exitCode = 1;
  }
}
