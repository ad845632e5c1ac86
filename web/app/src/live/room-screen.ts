// A room, at `#/live/ROOM`: the wait for its game to begin, and then that game.

import { kindOfRoom, type LiveMatch } from 'dots-and-boxes-client/live';

import { InputProblem, notLoaded } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { hasBegun, isLate, type Scene } from '../match/scene.ts';
import type { Notice } from '../view/notices.ts';
import { liveClient } from './connection.ts';
import { showLiveMatch } from './match.ts';
import { ANY } from './presets.ts';
import { stayIn } from './rooms.ts';
import { showWait } from './wait.ts';

function kindOf(room: string): LiveMatch['kind'] {
  try {
    return kindOfRoom(room);
  } catch (cause) {
    throw new InputProblem('This link does not name a game. Ask for it again.', [], { cause });
  }
}

function lateness({ seat }: LiveMatch, { state, seats }: Scene): string {
  if (state.turn === seat) return hasBegun(state) ? 'Your time is up.' : 'Move now, or the game is called off.';
  return `${seats[state.turn].name} seems to be out of time. Unless a move is on its way, the game ends by itself.`;
}

function casualNotices(match: LiveMatch, scene: Scene): Notice[] {
  const { state, offline } = scene;
  const { trouble } = match;
  const isOverdue = state.outcome === null && !offline && isLate(state, match.now());
  const all: (Notice | false)[] = [
    trouble?.kind === 'bad-save' && { id: 'store', tone: 'problem', text: trouble.message },
    isOverdue && { id: 'late', tone: 'news', text: lateness(match, scene) },
  ];
  return all.filter((notice) => notice !== false);
}

export async function mount(context: ScreenContext): Promise<void> {
  const [given = ''] = context.path;
  const kind = kindOf(given);
  // A room is known to be on screen by its one spelling.
  const room = /^C\w{55}-/i.test(given) ? given.toUpperCase() : given.toLowerCase();
  if (room !== given) return void go(href(`live/${room}`), { replace: true });
  if (kind === 'rated') return (await import('../screens/chain/rated/room.ts').catch(notLoaded)).mount(context);
  const live = await liveClient();
  context.signal.throwIfAborted();
  const { match: begun, waiting, stored } = stayIn(room, (signal, onWaiting) => live.join(room, { signal, onWaiting }));
  const match = await showWait(context, { room, waiting, begun });
  if (context.signal.aborted) return;
  showLiveMatch(context, live.engine, match, {
    stored,
    facts: ['Casual'],
    nextGame: href(`seek/${ANY}`),
    notices: ({ scene }) => casualNotices(match, scene.get()),
  });
}
