// A person at the keyboard who knows nothing of the game, and so plays what `hint` says.

import type { Running } from './running.ts';

const PROMPT_OR_END = /\w+> |wins\.|A draw\./;

/** Answers each prompt with one move, until the match ends. */
export async function followHints(terminal: Running): Promise<void> {
  while ((await terminal.see(PROMPT_OR_END))[0].endsWith('> ')) {
    terminal.type('hint');
    const [, move = ''] = await terminal.see(/Hint: (\S+)\s/);
    await terminal.see(PROMPT_OR_END);
    terminal.type(move);
  }
}
