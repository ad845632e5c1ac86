// What a person may ask of a match besides a move. test/options.test.ts holds these to the engine's own referee.

import type { OfferKind, Seat } from 'dots-and-boxes-client/engine';

import { KITS } from '../games/registry.ts';
import { actingSeat, hasSignedTurns, isLate, isPerson, isTimeUp, other, personMayMove, SEATS } from './scene.ts';
import type { Scene } from './scene.ts';

/** Something that the match allows. What it does not allow has no `Option`, and so no control. */
export interface Option {
  /** The seat that it acts for. */
  seat: Seat;
  /** Why it cannot be done just now. */
  obstacle: string | false;
}

export type Options = Partial<Record<OfferKind | 'hint' | 'resign' | 'stand-in', Option>>;

/** Whether to offer this would accept the opponent's offer. */
export const answersOffer = ({ state: { offer } }: Scene, seat: Seat, kind: OfferKind): boolean =>
  kind !== 'takeback' && offer?.kind === kind && offer.by !== seat;

export const takebackCost = ({ state }: Scene, asker: Seat): string | undefined =>
  KITS[state.game].takebackCost?.(state, asker);

function offerObstacle(scene: Scene, seat: Seat, kind: OfferKind): string | false {
  // A move that waits for the opponent to join instant play would void the offer when it went on chain.
  const isWaiting = scene.state.channel?.ahead && !hasSignedTurns(scene.state);
  if (scene.run || isWaiting) return 'Your move has to go through first.';
  if (scene.state.offer === null || answersOffer(scene, seat, kind)) return false;
  return isPerson(scene, other(scene.state.offer.by)) ? 'Answer the offer first.' : 'Your offer awaits its answer.';
}

export function optionsOf(scene: Scene, now: number): Options {
  const { state, position, doing, standIn } = scene;
  const seat = actingSeat(scene);
  if (seat === undefined) return {};
  const busy = doing !== undefined && 'Your last request has to finish first.';
  const offer = (kind: OfferKind, by = seat): Option => ({
    seat: by,
    obstacle: busy || offerObstacle(scene, by, kind),
  });
  if (state.outcome) return state.ranked && !scene.hasRankedRematch ? {} : { rematch: offer('rematch') };

  const isInPlay = position.finish === null && !isTimeUp(scene);
  // Past the deadline the referee hears no offer, even where a first move is still welcome.
  const mayOffer = isInPlay && !isLate(state, now) && !state.channel?.draw;
  const isCasual = isInPlay && !state.ranked;
  const asker = state.movers.findLast((mover) => isPerson(scene, mover));
  const notToMove = standIn === undefined ? 'A hint is for your own turn.' : 'A bot is moving for you.';
  const options: Options = {};
  if (isInPlay) options.resign = { seat, obstacle: busy };
  if (mayOffer) options.draw = offer('draw');
  if (mayOffer && isCasual && !hasSignedTurns(state)) {
    options.takeback =
      asker === undefined ? { seat, obstacle: 'You have no move to take back yet.' } : offer('takeback', asker);
  }
  const mayBeHelped = isCasual && !scene.isLive;
  if (mayBeHelped) options.hint = { seat, obstacle: personMayMove(scene) ? busy : notToMove };
  // Without the signed turns, a move is refused.
  const isPlayedElsewhere = hasSignedTurns(state) && !state.channel?.holdsLog;
  if (mayBeHelped && !isPlayedElsewhere && !SEATS.every((each) => isPerson(scene, each))) {
    options['stand-in'] = { seat, obstacle: false };
  }
  return options;
}
