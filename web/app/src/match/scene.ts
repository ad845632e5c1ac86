// Everything that the match screen draws, as one value, and what follows from it.

import { secondsLeft as gameSecondsLeft, situationOf, summaryOf, type Progress } from 'dots-and-boxes-client/engine';
import type { BySeat, MatchState, MatchSummary, Move, Position, Seat } from 'dots-and-boxes-client/engine';

import type { Problem } from '../base/problem.ts';
import type { Run } from '../store/runs.ts';

/** Who fills a seat, as this page sees it. */
export type SeatController = { name: string } & ({ kind: 'person' | 'remote' } | { kind: 'bot'; level: string });

/** The money on a match, as it is written: each player's stake, and both together. */
export interface Stake {
  each: string;
  pot: string;
}

export interface Scene {
  seats: BySeat<SeatController>;
  stake?: Stake;
  /** A live game has no hints or stand-ins. */
  isLive?: boolean;
  /** Whether a rematch can be played, as a new game, even though this one is ranked. */
  hasRankedRematch?: boolean;
  state: MatchState;
  run?: Run;
  /** The board with the run played on it. */
  position: Position;
  sending: boolean;
  /** Whether the run is about to leave. The screen waits for that, and then draws the move once. */
  saving?: boolean;
  /** An action other than a move that is under way. */
  doing?: string;
  problem?: Problem;
  /** Whether news of the match has stopped coming in. */
  offline?: boolean;
  /** Whether the last attempt to send the run did not get through. */
  stalled: boolean;
  /** Whether the match itself has said, since the last move, that the seat on turn is out of time. */
  overdue?: boolean;
  /** A passing remark, such as why the last tap played nothing. */
  nudge?: string;
  /** Whether an offer has been turned down since the last move or action. */
  declined?: boolean;
  hint?: Move;
  /** The coach's sentence on the hint. */
  why?: string;
  /** The seat that has been asked whether it really resigns. */
  resigning?: Seat;
  /** The seat that has been asked whether it wants a takeback that undoes more than moves. */
  takingBack?: Seat;
  /** The level of the bot that plays for the person here. */
  standIn?: string;
}

export const SEATS = [0, 1] as const;

/** With this little left, a clock warns. */
export const HURRY_SECONDS = 15;

export const other = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const namesOf = ({ seats }: Pick<Scene, 'seats'>): BySeat<string> => [seats[0].name, seats[1].name];

export const isPerson = ({ seats }: Scene, seat: Seat): boolean => seats[seat].kind === 'person';

/** The seat that the buttons act for: the one on turn when two people share the device, none for a spectator. */
export const actingSeat = (scene: Scene): Seat | undefined =>
  [scene.state.turn, other(scene.state.turn)].find((seat) => isPerson(scene, seat));

/** A casual match takes a late move until both seats have moved. */
export const welcomesLateMove = ({ ranked, hasBegun = true }: Pick<MatchSummary, 'ranked' | 'hasBegun'>): boolean =>
  !ranked && !hasBegun;

/** Whether the seat on turn has run out of time for good. */
export const isTimeUp = ({ state, overdue, offline }: Scene): boolean =>
  overdue === true && !offline && !state.channel?.ahead && !welcomesLateMove(summaryOf(state));

/** Whether the seat on turn has a move to make, beyond any that are pending. */
export const awaitsMove = (scene: Scene): boolean => {
  const { state, position } = scene;
  return state.outcome === null && position.finish === null && position.turn === state.turn && !isTimeUp(scene);
};

export const personMayMove = (scene: Scene): boolean =>
  awaitsMove(scene) && isPerson(scene, scene.state.turn) && scene.standIn === undefined;

/** Until both seats have moved, a missed deadline only calls the match off. */
export const hasBegun = ({ outcomeOnTime }: MatchState): boolean => outcomeOnTime.reason !== 'no-show';

/** Whether the round has turns that were signed off chain, which rule out a takeback. */
export const hasSignedTurns = ({ channel }: MatchState): boolean =>
  channel?.stage === 'open' || channel?.stage === 'on-chain';

type Clocked = Pick<MatchSummary, 'deadline' | 'moveSeconds' | 'channel'>;

export const isLate = (state: Progress, now: number): boolean => situationOf(state, 0, now) === 'overdue';

/**
 * The ledger's time is an estimate, which may lag a little behind the move that started the clock. So no more than
 * one move's time is shown, but where a channel has gone on chain, which can give longer.
 */
export function secondsLeft(state: Clocked, now: number): number | undefined {
  const longest = state.channel?.stage === 'on-chain' ? null : state.moveSeconds;
  return state.deadline === null ? undefined : Math.min(state.deadline - now, longest ?? Infinity);
}

export const isTimed = ({ moveSeconds, clock }: MatchState): boolean => moveSeconds !== null || clock !== undefined;

/** What a seat's clock shows. A clock for each move shows only for the seat on turn. */
export function clockOf(state: MatchState, seat: Seat, now: number): number | undefined {
  if (state.outcome ?? state.finish) return undefined;
  return gameSecondsLeft(state, seat, now) ?? (seat === state.turn ? secondsLeft(state, now) : undefined);
}

/** Rises with every move, pending or not. Advice for one stamp is stale at another. */
export const stamp = ({ state, run }: Scene): number => state.revision + (run?.moves.length ?? 0);
