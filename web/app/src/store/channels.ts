// The signed turns of instant matches, in the client's own format. Each is named `ADDRESS:SEAT`.

import { database, exclusively, putExclusively } from 'dots-and-boxes-client/browser-store';
import type { Seat } from 'dots-and-boxes-client/engine';
import { del, get, keys } from 'idb-keyval';

import { savedMatch, savedMatches } from './matches.ts';

const channels = database('channels');

export const savedChannels = {
  get: (name: string): Promise<string | undefined> => get<string>(name, channels),
  put: (name: string, text: string): Promise<void> => putExclusively(name, text, channels),
  delete: (name: string): Promise<void> => del(name, channels),
  exclusively,
};

export const seatName = (address: string, seat: Seat): string => `${address}:${seat}`;

/** The store also has an entry for each session key, named `key:ADDRESS`. */
export const channelNames = async (): Promise<string[]> =>
  (await keys<string>(channels)).filter((name) => !name.startsWith('key:'));

export interface ChannelSeat {
  name: string;
  address: string;
  seat: Seat;
  /** Whether its signed turns are known to have been here. Without them, it is defended with the relay's copy. */
  isHeld: boolean;
}

/** The seats with these names in the store, and those of the matches that were last seen with signed turns. */
export function channelSeats(stored: readonly string[]): ChannelSeat[] {
  const seats = new Map<string, ChannelSeat>();
  for (const { id: address, seat, state, over } of savedMatches()) {
    const { stage, holdsLog = false } = state?.channel ?? {};
    if (seat === undefined || over || state?.outcome || (stage !== 'open' && stage !== 'on-chain')) continue;
    const name = seatName(address, seat);
    seats.set(name, { name, address, seat, isHeld: holdsLog });
  }
  for (const name of stored) {
    const [address = '', seat] = name.split(':');
    seats.set(name, { name, address, seat: seat === '1' ? 1 : 0, isHeld: savedMatch(address)?.over !== true });
  }
  return [...seats.values()];
}
