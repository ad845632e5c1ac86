// Ways into a game that began elsewhere: a match's address, a challenge, or a record of it.

import { InputProblem } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { networkIfAny } from '../store/config.ts';
import { card, field, note, page } from '../view/controls.ts';
import { form, submit, textInput } from '../view/form.ts';
import { createActivity } from '../view/activity.ts';
import { logCard } from './open-log.ts';

/** Nothing else is put in the address bar: it may be a secret key, pasted by mistake. */
function routeOf(pasted: string): string {
  const text = pasted.replace(/\s/g, '');
  const linked = /#\/(match|live|arena\/challenge)\/[\w?=&-]+/.exec(text)?.[0];
  if (linked !== undefined) return linked;
  if (/^C[A-Z2-7]{55}$/i.test(text)) return href(`match/${text.toUpperCase()}`);
  if (/^[0-9a-f]{64}$/i.test(text)) return href(`arena/challenge/${text}`);
  throw new InputProblem('That is not a link, a match’s address (56 characters, starting with C) or a challenge’s id.');
}

function matchCard(signal: AbortSignal): HTMLElement {
  const input = textInput({ required: true, placeholder: 'C…' });
  const activity = createActivity(signal);
  const open = (): Promise<void> => activity.run('Opening…', () => go(routeOf(input.value)));
  return card(
    'A match on chain',
    note('Play it if a seat is yours, and watch it otherwise. A challenge’s link or id works too.'),
    form('stack', open, field('Match address or link', input), submit('Open match')),
  );
}

export function mount({ root, signal }: ScreenContext): void {
  const logs = logCard(signal);
  root.append(page('Open a game', logs));
  void networkIfAny().then((network) => network && logs.before(matchCard(signal)));
}
