import {
  loadRules,
  type BySeat,
  type LocalMatch,
  type LocalTerms,
  type MatchState,
} from 'dots-and-boxes-client/engine';

import { cell } from '../base/cell.ts';
import { messageOf, Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { botSeat } from '../match/bot-seat.ts';
import { createController } from '../match/controller.ts';
import { directQueue } from '../match/move-queue.ts';
import { onPausingClock } from '../match/local-clock.ts';
import type { SeatController } from '../match/scene.ts';
import { startLocally } from '../match/start-local.ts';
import { REMOVED, storedMatch } from '../match/stored.ts';
import { tileWords } from '../match/words.ts';
import { savedMatch, saveMatch } from '../store/matches.ts';
import { keepRound } from '../store/rounds.ts';
import { slotChanges } from '../store/slot.ts';
import { contendForLead } from '../store/tab.ts';
import { link, note, page, row } from '../view/controls.ts';
import { reclaimNotices } from '../view/notice-place.ts';
import { suggestLevel } from './next-level.ts';
import { showMatch } from './play.ts';

const START_AFRESH = [{ label: 'Start a new match', href: href('new') }];

function restore(open: (save: string) => LocalMatch, save: string): LocalMatch {
  try {
    return open(save);
  } catch (cause) {
    throw new Problem(messageOf(cause), START_AFRESH, { cause });
  }
}

/** Another tab may remove the match. The signal that this gives then aborts, so that nothing here saves it again. */
function untilRemoved({ root, signal }: ScreenContext, id: string): AbortSignal {
  const removed = new AbortController();
  const either = AbortSignal.any([signal, removed.signal]);
  slotChanges.watch(() => {
    if (savedMatch(id) !== undefined) return;
    removed.abort();
    const waysOn = START_AFRESH.map(({ label, href }) => link(label, href, { kind: 'primary' }));
    reclaimNotices();
    root.replaceChildren(page('Match removed', note(REMOVED), row(...waysOn, link('Home', href('')))));
  }, either);
  return either;
}

export async function mount(visit: ScreenContext): Promise<void> {
  const engine = await loadRules();
  if (visit.signal.aborted) return;
  const saved = savedMatch(visit.path[0] ?? '');
  if (saved?.local === undefined) throw new Problem('This match is not saved in this browser.', START_AFRESH);
  const { id, botLevel } = saved;
  const signal = untilRemoved(visit, id);
  const open = onPausingClock(engine, id, signal);
  const restored = restore(open, saved.local);
  const [first, second] = restored.state.players;
  const seats: BySeat<SeatController> = [
    { kind: 'person', name: first },
    botLevel === undefined ? { kind: 'person', name: second } : botSeat(botLevel),
  ];
  const stored = cell(true);
  const save = (local: string, state: MatchState): void =>
    stored.set(saveMatch(id, { local, botLevel, ...tileWords({ state, seats }) }));
  if (saved.title === '') save(saved.local, restored.state);

  // Any action on a finished match may lead to a rematch.
  const seating = { match: id, kind: 'local', botLevel, seat: botLevel === undefined ? undefined : 0 } as const;
  const beforeAction = (game: LocalMatch): void => keepRound(game, { ...seating, endedAt: savedMatch(id)?.savedAt });
  const match = storedMatch({ open, id, match: restored, beforeAction, save, signal });
  // The route changes only in its id, so that a search for a person goes on.
  const startAnother = (terms: LocalTerms, level: string): string =>
    location.hash.replace(id, startLocally(engine, { ...terms, firstSeat: match.state.firstSeat }, level));
  showMatch({ ...visit, signal }, createController({ engine, match, moveQueue: directQueue(match), seats, signal }), {
    id,
    facts: ['On this device'],
    footer: [],
    stored,
    leads: contendForLead(id, signal),
    notices: botLevel === undefined ? undefined : suggestLevel(engine, botLevel, startAnother, signal),
  });
}
