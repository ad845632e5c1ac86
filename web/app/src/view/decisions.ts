// The notices of a match. Each follows from the scene, so it stays until its cause is gone.

import { summaryOf, type OfferKind } from 'dots-and-boxes-client/engine';

import { clockFace } from '../base/format.ts';
import { takebackCost } from '../match/options.ts';
import {
  actingSeat,
  awaitsMove,
  hasBegun,
  isLate,
  isPerson,
  isTimeUp,
  other,
  welcomesLateMove,
} from '../match/scene.ts';
import type { Scene } from '../match/scene.ts';
import { costOfResigning, effectOfClaim } from '../match/stake.ts';
import type { MatchCommands } from '../match/commands.ts';
import { does, YOU } from '../match/words.ts';
import { outageCause } from '../store/outage.ts';
import type { Notice } from './notices.ts';
import type { Question } from './question.ts';

type Decision = (scene: Scene, commands: MatchCommands, now: number) => Notice | undefined;

const OFFERED: Record<OfferKind, [verb: string, object: string]> = {
  draw: ['offer', 'a draw'],
  takeback: ['ask', 'to take a move back'],
  rematch: ['ask', 'for a rematch'],
};

const FINAL_AT = { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric' } as const;

const problem: Decision = ({ problem }, commands) =>
  problem && {
    id: 'problem',
    tone: 'problem',
    text: problem.message,
    waysOn: [...problem.waysOn, { label: 'OK', run: () => commands.dismissProblem() }],
  };

const outage: Decision = ({ offline, stalled, run }) => {
  if (!offline && !stalled) return undefined;
  const then = run ? 'Your move is kept, and goes out when it is back.' : 'The board and the clock may be out of date.';
  return { id: 'outage', tone: 'busy', text: `${outageCause.get()} ${then}` };
};

export function resignation({ resigning, state, seats, stake }: Scene, commands: MatchCommands): Question | undefined {
  if (resigning === undefined || state.outcome) return undefined;
  return {
    text: `Resign? ${does(seats[other(resigning)].name, 'win')} this game.`,
    detail: stake && costOfResigning(stake, state, resigning),
    no: { label: 'Keep playing', run: () => commands.considerResigning() },
    yes: { label: 'Yes, resign', run: () => commands.resign(resigning) },
  };
}

/** A bot grants it at once, and nobody can withdraw a request. */
export function costlyTakeback(scene: Scene, commands: MatchCommands): Question | undefined {
  const { takingBack } = scene;
  if (takingBack === undefined) return undefined;
  return {
    text: 'Ask for a takeback?',
    detail: takebackCost(scene, takingBack),
    no: { label: 'Keep playing', run: () => commands.considerTakeback() },
    yes: { label: 'Yes, ask', run: () => commands.offer(takingBack, 'takeback') },
  };
}

const offer: Decision = (scene, commands, now) => {
  const { offer, revision, channel } = scene.state;
  // A draw that was agreed over the relay stands on chain as an offer, but nobody has anything left to answer.
  if (offer === null || channel?.draw || isLate(scene.state, now)) return undefined;
  const [verb, object] = OFFERED[offer.kind];
  const { name } = scene.seats[offer.by];
  const mayVoid = offer.kind !== 'rematch' && isPerson(scene, offer.by);
  const warning = mayVoid ? ` Any move voids the offer, even ${name === YOU ? 'your' : `${name}’s`} own.` : '';
  const refund = scene.stake && offer.kind === 'draw' ? 'It would refund both stakes.' : undefined;
  const effect = offer.kind === 'takeback' ? takebackCost(scene, offer.by) : refund;
  const text = `${does(name, verb)} ${object}.${effect ? ` ${effect}` : ''}${warning}`;
  const seat = other(offer.by);
  if (!isPerson(scene, seat)) return { id: 'offer', tone: 'info', text: `${text} Waiting for an answer.` };
  const waysOn = [
    { label: 'Accept', run: () => commands.accept(seat, offer.kind, revision) },
    { label: 'Decline', run: () => commands.decline(seat) },
  ];
  return { id: 'offer', tone: 'ask', text, waysOn };
};

const reset: Decision = (scene, commands) => {
  const asker = scene.state.resetAskedBy;
  if (asker === null) return undefined;
  const text = `${does(scene.seats[asker].name, 'ask')} to clear the board. A move turns that down.`;
  const waysOn = isPerson(scene, other(asker))
    ? [{ label: 'Clear the board', run: () => commands.reset(other(asker)) }]
    : [];
  return { id: 'reset', tone: 'ask', text, waysOn };
};

const timeout: Decision = (scene, commands) => {
  const { state, seats, overdue, offline, stake } = scene;
  if (!overdue || offline || state.finish) return undefined;
  const { name } = seats[state.turn];
  const { reason } = state.outcomeOnTime;
  const seat = actingSeat(scene);
  const verdict = isPerson(scene, other(state.turn)) ? 'Claim the win' : 'Accept the loss';
  const label = reason === 'no-show' ? 'Call the match off' : reason === 'played' ? 'Go on' : verdict;
  const waysOn = seat === undefined ? [] : [{ label, run: () => commands.claim(state.revision) }];
  const welcome = welcomesLateMove(summaryOf(state)) ? ' A first move is still welcome.' : '';
  const grace = reason === 'played' ? ' That only lets the board stand.' : welcome;
  const money = stake && seat !== undefined ? ` ${effectOfClaim(stake, state, seat)}` : '';
  // A verdict on another position is another notice, so no button changes its meaning under a finger.
  const id = `timeout ${state.revision}`;
  return { id, tone: 'ask', text: `${name} ${name === YOU ? 'are' : 'is'} out of time.${grace}${money}`, waysOn };
};

/** A finished board that is not signed by both waits out one allowance, in case a longer game comes to light. */
const confirmation: Decision = (scene, commands, now) => {
  const { finish, outcome, deadline, revision, channel } = scene.state;
  if (!finish || outcome || deadline === null || channel?.ahead) return undefined;
  if (!scene.overdue) {
    // Not a countdown, which a screen reader would read out each second.
    const at = new Date(Date.now() + (deadline - now) * 1000 + 60_000).toLocaleString('en-GB', FINAL_AT);
    return { id: 'confirmation', tone: 'info', text: `Unless both sign it sooner, the result is final by ${at}.` };
  }
  const waysOn = actingSeat(scene) === undefined ? [] : [{ label: 'Record it', run: () => commands.claim(revision) }];
  return { id: 'confirmation', tone: 'ask', text: 'The result stands.', waysOn };
};

const firstMoves: Decision = ({ state }, _commands, now) => {
  const { clock, outcome, deadline } = state;
  if (clock === undefined || outcome || deadline === null || hasBegun(state) || isLate(state, now)) return undefined;
  const text = 'The clocks start once both have moved. Time for this move:';
  return { id: 'first-moves', tone: 'info', text, timer: clockFace(deadline - now) };
};

const heldCaptures: Decision = (scene, commands) => {
  if (!scene.run || scene.sending || !awaitsMove(scene) || scene.standIn !== undefined) return undefined;
  const waysOn = [{ label: 'Send now', run: () => commands.sendNow() }];
  return { id: 'held', tone: 'info', text: 'Your captures go out together when your turn ends.', waysOn };
};

const standIn: Decision = (scene, commands) => {
  if (scene.standIn === undefined || scene.state.outcome || scene.state.finish || isTimeUp(scene)) return undefined;
  const waysOn = [{ label: 'I’m back', run: () => commands.letBotPlay(false) }];
  return { id: 'stand-in', tone: 'info', text: 'A bot plays for you while this page stays open.', waysOn };
};

const refusal: Decision = ({ declined }) =>
  declined ? { id: 'declined', tone: 'news', text: 'The offer was declined.' } : undefined;

/** Until the end a nudge takes the status line; after it, the result keeps that. */
const lateNudge: Decision = ({ nudge, state }) =>
  nudge === undefined || state.outcome === null ? undefined : { id: 'nudge', tone: 'info', text: nudge };

const work: Decision = ({ doing }) => (doing === undefined ? undefined : { id: 'work', tone: 'busy', text: doing });

const MOST_URGENT_FIRST = [
  ...[problem, outage, offer, reset, timeout, confirmation],
  ...[firstMoves, heldCaptures, standIn, refusal, lateNudge, work],
];

export const decisions = (scene: Scene, commands: MatchCommands, now: number): Notice[] =>
  MOST_URGENT_FIRST.flatMap((decision) => decision(scene, commands, now) ?? []);
