import { seatOf, secondsOf, toJson } from './input.ts';
import { rules } from './modules.ts';
import type { BySeat, Channel, Game, MatchResult, MatchState, Outcome } from './state.ts';
import type { Position, Progress, Seat, Situation } from './state.ts';
import { askWasm, callWasm } from './wasm.ts';

/** What a list of matches needs of one: its state without the board. */
export interface MatchSummary extends Pick<
  MatchState,
  'players' | 'outcome' | 'revision' | 'moveSeconds' | 'deadline' | 'ranked' | 'offer' | 'hasPlayed'
> {
  readonly game: Game;
  /** Null in a game with one board. */
  readonly dots: readonly [width: number, height: number] | null;
  /** Null in a game with no score. */
  readonly score: BySeat<number> | null;
  readonly turn: Seat;
  /** By the board alone. */
  readonly finish: Position['finish'];
  /** Whether both seats have moved in this game. Until then a missed deadline only calls it off. An old save lacks it. */
  readonly hasBegun?: boolean;
  /** While its stage is `open`, only a client that holds the log knows the turn and the score. */
  readonly channel?: Pick<Channel, 'stage' | 'holdsLog'>;
}

export function summaryOf(state: MatchState): MatchSummary {
  const { game, players, outcome, revision, moveSeconds, deadline, ranked, offer, turn, finish, hasPlayed } = state;
  return {
    ...{ game, players, outcome, revision, moveSeconds, deadline, ranked, offer, turn, finish, hasPlayed },
    hasBegun: state.outcomeOnTime.reason !== 'no-show',
    dots: 'dots' in state ? state.dots : null,
    score: 'score' in state ? state.score : null,
    ...(state.channel && { channel: { stage: state.channel.stage, holdsLog: state.channel.holdsLog } }),
  };
}

/** How a match, or its summary, stands for one seat at the ledger's time `now`. The engine must have loaded. */
export function situationOf(match: Progress, seat: Seat, now: number): Situation {
  const { outcome, finish, turn, moveSeconds, deadline, channel } = match;
  const progress: Progress = { outcome, finish, turn, moveSeconds, deadline, channel };
  return askWasm(rules.situation, toJson(progress), seatOf(seat), BigInt(secondsOf(now, '"now"'))) as Situation;
}

export const resultOf = (outcome: Outcome, seat: Seat): MatchResult =>
  askWasm(rules.match_result, toJson(outcome), seatOf(seat)) as MatchResult;

/** The least time that a player has to answer when the opponent takes an instant match on chain. */
export const answerSeconds = (): number => callWasm(rules.answer_seconds);
