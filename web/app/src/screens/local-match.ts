import { loadEngine, type BySeat, type LocalMatch, type MatchState } from 'dots-and-boxes-client/engine';

import { cell } from '../base/cell.ts';
import { messageOf, Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { botSeat } from '../match/bots.ts';
import { createController } from '../match/controller.ts';
import { directQueue } from '../match/move-queue.ts';
import { onPausingClock } from '../match/local-clock.ts';
import type { SeatController } from '../match/scene.ts';
import { storedMatch } from '../match/stored.ts';
import { tileWords } from '../match/words.ts';
import { savedMatch, saveMatch } from '../store/matches.ts';
import { contendForLead } from '../store/tab.ts';
import { showMatch } from './play.ts';

const START_AFRESH = [{ label: 'Start a new match', href: href('new') }];

function restore(open: (save: string) => LocalMatch, save: string): LocalMatch {
  try {
    return open(save);
  } catch (cause) {
    throw new Problem(messageOf(cause), START_AFRESH, { cause });
  }
}

export async function mount(context: ScreenContext): Promise<void> {
  const { path, signal } = context;
  const engine = await loadEngine();
  if (signal.aborted) return;
  const saved = savedMatch(path[0] ?? '');
  if (saved?.local === undefined) throw new Problem('This match is not saved in this browser.', START_AFRESH);
  const { id, botLevel } = saved;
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

  const match = storedMatch({ open, id, match: restored, save, signal });
  showMatch(context, createController({ engine, match, moveQueue: directQueue(match), seats, signal }), {
    id,
    facts: ['On this device'],
    footer: [],
    stored,
    leads: contendForLead(id, signal),
  });
}
