// What the banner says of a seat that is defended off screen.

import type { Seat } from 'dots-and-boxes-client';

import type { Problem } from '../../base/problem.ts';
import { href } from '../../base/route.ts';
import { defences, reportDefence, type Alert } from '../../store/defences.ts';
import { savedMatch } from '../../store/matches.ts';

/** `onRead` is told when the player dismisses `news`. */
export type Alerts = (trouble: Problem | undefined, news?: string, onRead?: () => void) => Alert[];

/** For the defence that is reported as `name`. An alert that has been dismissed comes back when its words change. */
export function createAlerts(name: string, address: string, seat: Seat): Alerts {
  const dismissed = new Map<Alert['tone'], string>();

  function alert(tone: Alert['tone'], words: string, ways: Problem['waysOn'], onRead?: () => void): Alert[] {
    if (dismissed.get(tone) === words) return [];
    dismissed.delete(tone);
    if (words === '') return [];
    const id = `${name} ${tone}`;
    const saved = savedMatch(address);
    function dismiss(): void {
      dismissed.set(tone, words);
      const defence = defences.get().get(name);
      reportDefence(name, defence && { ...defence, alerts: defence.alerts.filter((each) => each.id !== id) });
      onRead?.();
    }
    const isGuest = seat === 1 && saved?.guest !== undefined;
    const board = { label: 'Go to the board', href: href(`match/${address}`, isGuest ? { guest: 1 } : {}) };
    const text = `${saved?.title || 'An instant match'}: ${words}`;
    return [{ id, tone, text, waysOn: [ways[0] ?? board, { label: 'OK', run: dismiss }] }];
  }

  return (trouble, news = '', onRead) => [
    ...alert('problem', trouble?.message ?? '', trouble?.waysOn ?? []),
    ...alert('news', news, [], onRead),
  ];
}
