import type { Engine, LocalTerms } from 'dots-and-boxes-client/engine';

import { InputProblem } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { MAX_UNFINISHED_LOCAL, saveMatch, unfinishedLocalMatches } from '../store/matches.ts';
import { botSeat } from './bot-seat.ts';
import { SHAPES, YOU } from './words.ts';

/** Saves a new match on this device, and gives its id. Without a bot, two people share the device. */
export function startLocally(engine: Engine, terms: LocalTerms, botLevel: string | undefined): string {
  if (unfinishedLocalMatches().length >= MAX_UNFINISHED_LOCAL) {
    const full = `This device keeps ${MAX_UNFINISHED_LOCAL} unfinished matches. Finish or remove one to start another.`;
    throw new InputProblem(full, [{ label: 'Choose one to remove', href: href('games') }]);
  }
  const players = botLevel === undefined ? SHAPES : ([YOU, botSeat(botLevel).name] as const);
  const id = Math.random().toString(36).slice(2, 10);
  saveMatch(id, { local: engine.createMatch({ ...terms, players }).save(), botLevel });
  return id;
}
