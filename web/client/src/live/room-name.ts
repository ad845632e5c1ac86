// A room's name says what kind of game it holds, so a page knows what to load before it joins.

import { badInput } from '../engine/input.ts';

const CASUAL = /^[0-9a-f]{64}$/;
const RATED_INVITATION = /^rated-([0-9a-f]{64})$/;
const RATED_GAME = /^(C[A-Z2-7]{55})-(0|[1-9]\d{0,8})$/;

/** In its one spelling. */
export function roomOf(given: unknown): string {
  const text = typeof given === 'string' ? given.trim() : '';
  if (RATED_GAME.test(text.toUpperCase())) return text.toUpperCase();
  if ([CASUAL, RATED_INVITATION].some((form) => form.test(text.toLowerCase()))) return text.toLowerCase();
  throw badInput("That is not a room's name, as `invite` or a match gives it.");
}

/** A rated room can be joined only after `openRated`. Refused as `bad-input` if it is no room's name. */
export const kindOfRoom = (room: string): 'casual' | 'rated' => (CASUAL.test(roomOf(room)) ? 'casual' : 'rated');

export const invitationRoom = (topic: string): string => `rated-${topic}`;

/** Undefined unless it is a rated invitation's. */
export const topicIn = (room: string): string | undefined => RATED_INVITATION.exec(room)?.[1];

export const gameRoom = ({ matchAddress, round }: { matchAddress: string; round: number }): string =>
  `${matchAddress}-${round}`;

/** The match and round that a rated game's room names. Refused as `bad-input` for any other room. */
export function gameOfRoom(room: string): { matchAddress: string; round: number } {
  const [, matchAddress, round] = RATED_GAME.exec(roomOf(room)) ?? [];
  if (matchAddress === undefined) throw badInput('That is not the room of a rated game.');
  return { matchAddress, round: Number(round) };
}
