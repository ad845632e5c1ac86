// The names that the player gives to addresses. They never leave this browser.

import * as v from 'valibot';

import { shortAddress } from '../base/format.ts';
import { InputProblem } from '../base/problem.ts';
import { HEX_64 } from './schemas.ts';
import { slots } from './slot.ts';

const MAX_LENGTH = 24;
const MAX_NICKNAMES = 200;

const nicknameSlots = slots('nickname', v.object({ address: v.string(), name: v.pipe(v.string(), v.nonEmpty()) }));

export const isAddress = (text: string): boolean => shortAddress(text) !== text;

/** A player of casual games has a key, and no address. */
export const isGuestKey = (text: string): boolean => v.is(HEX_64, text);

export const isPlayer = (text: string): boolean => isAddress(text) || isGuestKey(text);

export const nicknameOf = (address: string): string | undefined =>
  isPlayer(address) ? nicknameSlots.at(address).read()?.name : undefined;

/** What to call a player. Anything but an address or a key stays as it is. */
export const nameOf = (address: string): string =>
  nicknameOf(address) ?? (isGuestKey(address) ? `Guest ${address.slice(0, 4)}` : shortAddress(address));

export const namedAddresses = (): string[] => nicknameSlots.all().map(({ address }) => address);

/** A blank name removes the nickname. */
export function setNickname(address: string, typed: string): void {
  const name = typed.replace(/\s+/g, ' ').trim();
  if (name === '') {
    nicknameSlots.at(address).remove();
    return;
  }
  if (Array.from(name).length > MAX_LENGTH) throw new InputProblem(`A nickname has at most ${MAX_LENGTH} characters.`);
  if (name.toLowerCase() === 'you') throw new InputProblem('“You” is what the app calls you. Choose another nickname.');
  if (nicknameOf(address) === undefined && namedAddresses().length >= MAX_NICKNAMES) {
    throw new InputProblem(`This browser keeps ${MAX_NICKNAMES} nicknames. Clear one first.`);
  }
  if (!nicknameSlots.at(address).write({ address, name }))
    throw new InputProblem('This browser will not save the nickname.');
}
