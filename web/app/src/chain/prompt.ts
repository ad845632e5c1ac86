// A wait for a person, shown in the banner. Each can be cancelled and times out, and then its answer is dropped.

import { Problem } from '../base/problem.ts';
import { prompts, type Prompt } from '../store/approval.ts';
import { randomId } from '../store/tab.ts';

/** Just short of the client's own limit, so that the banner never asks for what the client has given up on. */
const TIMEOUT_MILLISECONDS = 170_000;
const LONG_MILLISECONDS = 5000;

export interface Request<Answer> {
  text: string;
  /** A button that has to be pressed first. `ask` then runs within that click. */
  button?: string;
  /** `ended` aborts once an answer is no longer wanted. */
  ask: (ended: AbortSignal) => Promise<Answer>;
}

export function prompt<Answer>({ text, button, ask }: Request<Answer>): Promise<Answer> {
  const id = randomId();
  const ended = new AbortController();
  const change = (to: Partial<Prompt>): void =>
    prompts.set(prompts.get().map((each) => (each.id === id ? { ...each, ...to } : each)));
  const timers = [setTimeout(() => change({ isLong: true }), LONG_MILLISECONDS)];

  return new Promise<Answer>((resolve, reject) => {
    const cancel = { label: 'Cancel', run: () => reject(new Problem('You cancelled, and nothing was sent.')) };
    const giveUp = (): void => reject(new Problem('No answer came in time, and nothing was sent.'));
    function begin(): void {
      change({ tone: 'busy', waysOn: [cancel] });
      ask(ended.signal).then(resolve, reject);
    }
    timers.push(setTimeout(giveUp, TIMEOUT_MILLISECONDS));
    const waysOn = button === undefined ? [cancel] : [{ label: button, run: begin }, cancel];
    prompts.set([...prompts.get(), { id, tone: 'ask', text, waysOn, isLong: false }]);
    if (button === undefined) begin();
  }).finally(() => {
    timers.forEach(clearTimeout);
    prompts.set(prompts.get().filter((each) => each.id !== id));
    ended.abort();
  });
}
