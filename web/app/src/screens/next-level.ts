// After a game against a bot, the offer of a new match against the next level up or down.

import type { Engine, LocalTerms, MatchState } from 'dots-and-boxes-client/engine';

import { go } from '../base/route.ts';
import { KITS } from '../games/registry.ts';
import { botSeat } from '../match/bot-seat.ts';
import type { Scene } from '../match/scene.ts';
import { createActivity } from '../view/activity.ts';
import type { Notice } from '../view/notices.ts';

/** Starts a match, and gives its route. */
type Start = (
  terms: LocalTerms,
  level: string,
  progress: (doing: string) => void,
) => string | Promise<string | undefined>;

/** The same board, mode and clock. */
function termsLike(state: MatchState): LocalTerms {
  const { game, moveSeconds, clock } = state;
  return {
    game,
    ...('dots' in state && { dots: state.dots }),
    ...('mode' in state && { mode: state.mode }),
    ...(clock ? { gameSeconds: clock.gameSeconds, incrementSeconds: clock.incrementSeconds } : { moveSeconds }),
  } as LocalTerms;
}

/** For a match with a bot of this level in the second seat. A draw suggests nothing, and nor does the ladder's end. */
export function suggestLevel(engine: Engine, level: string, start: Start, signal: AbortSignal) {
  const activity = createActivity(signal);
  return ({ state }: Scene): Notice[] => {
    const winner = state.outcome?.winner ?? null;
    if (winner === null) return [];
    const levels = engine.botLevels(state.game);
    const at = levels.indexOf(level) + (winner === 0 ? 1 : -1);
    const next = levels[at];
    if (next === undefined || at < levels.indexOf(KITS[state.game].bots.lowestSuggested)) return [];
    const run = (): Promise<void> =>
      activity.run('Getting ready…', async (progress) => {
        const route = await start(termsLike(state), next, progress);
        if (route !== undefined && !signal.aborted) go(route);
      });
    const text = winner === 0 ? 'One level up?' : 'One level down?';
    return [{ id: 'next-level', tone: 'info', text, waysOn: [{ label: `Try ${botSeat(next).name}`, run }] }];
  };
}
