// Tells a player who comes back, to a page that was hidden, frozen or closed, what has happened in their match.

import type { ChainMatch, MatchState, Seat } from 'dots-and-boxes-client';

import { awayLine, seenOf } from '../../match/instant-words.ts';
import { matchSlots, savedMatch, type Seen } from '../../store/matches.ts';
import { untilAnswered } from '../outage-monitor.ts';

/** A longer gap between two looks means that the page was frozen, or the device asleep. */
const FROZEN_MILLISECONDS = 5000;

export interface Absence {
  /** Call it at each change of the match, and every second. Gives the news, or an empty string. */
  look(isOnScreen: boolean): string;
  /** Whether the player is here, and the last look gave all the news. */
  isSettled(): boolean;
  /** The player has read the news. */
  dismiss(): void;
}

interface Return {
  /** What the player saw last. */
  seen: Seen;
  /** By `Date.now()`, which goes on while a device sleeps. */
  at: number;
  /** The match as they found it. Until a read that began after their return has ended, it is not known. */
  found?: MatchState;
}

/** `onRead` is told when that read has ended, with its failure if it has one. */
export function watchAbsence(
  match: ChainMatch,
  seat: Seat,
  signal: AbortSignal,
  onRead: (failure?: unknown) => void,
): Absence {
  /** A page that has just loaded was closed. */
  let isAway = true;
  let lookedAt = Date.now();
  let back: Return | undefined;

  function noteSeen(): void {
    const saved = savedMatch(match.address);
    const seen = seenOf(match.state);
    if (saved && JSON.stringify(saved.seen) !== JSON.stringify(seen)) matchSlots.at(saved.id).write({ ...saved, seen });
  }

  function comeBack(): void {
    // Another tab may have shown more of the match meanwhile.
    const seen = savedMatch(match.address)?.seen;
    const returned: Return | undefined = (back = seen && { seen, at: Date.now() });
    if (returned === undefined) return;
    untilAnswered(() => match.refresh(), signal).then(
      () => {
        returned.found = match.state;
        onRead();
      },
      (failure: unknown) => {
        if (back === returned) back = undefined;
        onRead(failure);
      },
    );
  }

  /** The relay's store comes later than the contract's state. An open channel's clock says when a turn was made. */
  function aroseBefore({ channel, deadline, moveSeconds }: MatchState, at: number): boolean {
    if (channel?.stage !== 'open' || deadline === null || moveSeconds === null) return false;
    return deadline - moveSeconds <= match.now() - (Date.now() - at) / 1000;
  }

  /** It lasts until the player moves, or the match gives later news. */
  function news(returned: Return, found: MatchState): string {
    const { state } = match;
    const hasAnswered = state.movers.slice(found.moves.length).includes(seat);
    if (hasAnswered || state.status !== found.status || state.channel?.stage !== found.channel?.stage) {
      back = undefined;
      return '';
    }
    returned.found = aroseBefore(state, returned.at) ? state : found;
    return awayLine(returned.seen, returned.found, seat);
  }

  return {
    look(isOnScreen) {
      isAway ||= document.hidden || Date.now() - lookedAt > FROZEN_MILLISECONDS;
      lookedAt = Date.now();
      if (document.hidden) return '';
      if (isAway) comeBack();
      isAway = false;
      if (back && back.found === undefined) return '';
      const told = back?.found ? news(back, back.found) : '';
      if (isOnScreen) noteSeen();
      return told;
    },
    isSettled: () => !isAway && (back === undefined || back.found !== undefined),
    dismiss() {
      back = undefined;
      noteSeen();
    },
  };
}
