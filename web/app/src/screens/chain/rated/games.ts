// The player's rated games in this tab: each is kept in My games, and the banner speaks for those off the screen.

import { formatAmount, payoutOf, type Token } from 'dots-and-boxes-client/arena';
import type { Live, LiveMatch } from 'dots-and-boxes-client/live';

import { go, href } from '../../../base/route.ts';
import { every } from '../../../base/time.ts';
import { isIn, stayIn, type Stay } from '../../../live/rooms.ts';
import { troubleWith } from '../../../match/instant-words.ts';
import type { Stake } from '../../../match/scene.ts';
import { idOnScreen } from '../../../match/waiting-games.ts';
import { reportDefence } from '../../../store/defences.ts';
import { liveSlots, type LiveGame } from '../../../store/live-games.ts';

const REPORT_MILLISECONDS = 500;

export const stakeIn = (amount: bigint | undefined, token: Token): Stake | undefined =>
  amount ? { each: formatAmount(amount, token), pot: formatAmount(payoutOf('won', amount), token) } : undefined;

function stakesOf({ rated }: LiveMatch, token: Token): LiveGame['stakes'] {
  if (rated === null) return undefined;
  const stake = stakeIn(rated.preset.stake, token);
  return { stake: stake?.each, pot: stake?.pot, rated: rated.countsForRating, settled: rated.isSettled };
}

/** Until the game is settled, the screen stays on and the tab asks before it is closed. */
function reportOn(match: LiveMatch, token: Token, signal: AbortSignal): LiveMatch {
  const { room, seat } = match;
  if (seat === null) return match;
  function report(): void {
    const { trouble, rated } = match;
    const problem = trouble && idOnScreen() !== room ? [troubleWith(trouble, stakeIn(rated?.preset.stake, token))] : [];
    const alerts = problem.map(
      ({ message, waysOn }) => ({ id: room, tone: 'problem', text: message, waysOn }) as const,
    );
    reportDefence(room, rated?.isSettled || signal.aborted ? undefined : { holdsTurns: true, alerts });
  }
  every(REPORT_MILLISECONDS, signal, report);
  signal.addEventListener('abort', report);
  report();
  return match;
}

const stay = (room: string, token: Token, join: () => Promise<LiveMatch>): Stay =>
  stayIn(
    room,
    async (signal) => reportOn(await join(), token, signal),
    (match) => stakesOf(match, token),
  );

export const enterGame = (live: Live, room: string, token: Token): Stay => stay(room, token, () => live.join(room));

function keep(match: LiveMatch, token: Token): void {
  if (isIn(match.room)) void match.close();
  else stay(match.room, token, () => Promise.resolve(match));
}

/** `replace` takes the page that led to the game out of the browser's history. */
export function openGame(match: LiveMatch, token: Token, replace = false): void {
  go(href(`live/${match.room}`), { replace });
  keep(match, token);
}

/** For a game that nothing was waiting for. A rematch takes the place of the game before it; any other gets a notice. */
export function takeUp(match: LiveMatch, token: Token): void {
  const isNew = liveSlots.at(match.room).read() === undefined;
  const shown = liveSlots.at(idOnScreen()).read();
  if (isNew && shown?.stakes?.settled) openGame(match, token, true);
  else keep(match, token);
}
