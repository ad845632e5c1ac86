// A match in sentences, for the eye and for a screen reader.

import type { BySeat, Engine, Game, MatchState, Move, Outcome, Position } from 'dots-and-boxes-client/engine';

import { count } from '../base/format.ts';
import type { Size } from '../games/kit.ts';
import { KITS } from '../games/registry.ts';
import type { SavedMatch } from '../store/matches.ts';
import { isPerson, isTimeUp, namesOf, type Scene } from './scene.ts';

export const YOU = 'You';
/** The seats' shapes, which name two people at one device. */
export const SHAPES: BySeat<string> = ['Ring', 'Diamond'];

/** `You win`, or `Ring wins`. */
export const does = (name: string, verb: string): string => `${name} ${verb}${name === YOU ? '' : 's'}`;

export const gameName = (game: Game, size: Size | undefined): string =>
  size ? `${KITS[game].shortName} ${size.join('×')}` : KITS[game].name;

export const spanName = (seconds: number): string => (seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);

export const boardName = (position: Position): string =>
  gameName(position.game, KITS[position.game].sizeOf?.(position));

/** `3 min + 2 s`. */
export const gameClockName = (gameSeconds: number, incrementSeconds: number): string =>
  `${spanName(gameSeconds)}${incrementSeconds > 0 ? ` + ${incrementSeconds} s` : ''}`;

/** `A1-B1`, or `column d`. */
export const movePhrase = (engine: Engine, { game }: Pick<Position, 'game'>, move: Move): string =>
  KITS[game].phrase(engine.moveName(move));

export function lastMoveLine(engine: Engine, position: Position, names: BySeat<string>): string {
  const move = position.moves.at(-1);
  const mover = position.movers.at(-1);
  if (move === undefined || mover === undefined) return '';
  const played = `${names[mover]} played ${movePhrase(engine, position, move)}`;
  const scoring = KITS[position.game].scoring?.(position);
  const gain = scoring?.gains.at(-1);
  return gain && scoring ? `${played} and ${scoring.verb} ${count(gain, scoring.unit)}.` : `${played}.`;
}

export function outcomeLine({ winner, reason }: Outcome, position: Position, names: BySeat<string>): string {
  if (reason === 'no-show') return 'Called off. Nobody loses.';
  if (winner === null) return reason === 'agreed' ? 'Drawn by agreement' : 'It’s a draw';
  const played = KITS[position.game].margin(position);
  const how = { played, resigned: 'by resignation', timeout: 'on time', agreed: '' }[reason];
  return `${does(names[winner], 'win')} ${how}`.trim();
}

export const HOW_WON = { played: '', agreed: '', 'no-show': '', resigned: ' by resignation', timeout: ' on time' };

/** The tally at this table, from its second game on. */
export function seriesLine({ series: { wins, draws }, outcome }: MatchState): string {
  if (wins[0] + wins[1] + draws <= (outcome ? 1 : 0)) return '';
  return `Series ${wins.join('–')}${draws > 0 ? `, ${count(draws, 'draw')}` : ''}`;
}

/** Where the match stands, by what it has confirmed. */
export function standingLine(scene: Pick<Scene, 'state' | 'seats'>): string {
  const { state, seats } = scene;
  if (state.outcome) return outcomeLine(state.outcome, state, namesOf(scene));
  if (state.finish)
    return `${outcomeLine({ ...state.finish, reason: 'played' }, state, namesOf(scene))}, to be confirmed`;
  const { name } = seats[state.turn];
  return name === YOU ? 'Your turn' : `${name} to move`;
}

/** A match's tile on the home page. */
export const tileWords = (scene: Pick<Scene, 'state' | 'seats'>): Pick<SavedMatch, 'title' | 'summary' | 'over'> => ({
  title: `${boardName(scene.state)} · ${namesOf(scene).join(' and ')}`,
  summary: standingLine(scene),
  over: scene.state.outcome !== null,
});

export function statusLine(scene: Scene): string {
  const { state, position, seats, run } = scene;
  if (state.outcome ?? state.finish) return standingLine(scene);
  if (run && scene.sending) return run.moves.length > 1 ? `Sending ${run.moves.length} moves…` : 'Sending the move…';
  if (isTimeUp(scene)) return 'Time is up';
  if (seats[state.turn].kind === 'bot')
    return `${seats[state.turn].name} ${scene.problem ? 'is held up' : 'is thinking…'}`;
  if (!isPerson(scene, state.turn)) return standingLine(scene);
  if (scene.standIn !== undefined) return 'A bot is moving for you…';
  return position.movers.at(-1) === state.turn ? `${standingLine(scene)} again` : standingLine(scene);
}
