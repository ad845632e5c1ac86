// What a session needs to know of whoever judges its match: a contract, or the two clients themselves.

import type { ClientError } from '../engine/errors.ts';
import type { SavedSeat, SeatPlayer } from './seat.ts';

/** Told with null when the connection is back. */
export type Connection = (trouble: ClientError | null) => void;

export interface Judge {
  /** The player's seat, while its turns are signed here. When it changes, the room's messages are heard again. */
  readonly seat: SavedSeat<SeatPlayer> | undefined;
  /** The room to be in, if any. */
  readonly topic: string | undefined;
  /** Whether the background must run even if nobody follows the match. */
  readonly isBusy: boolean;
  /** Changes with whatever the seat's message depends on, besides its record. */
  readonly news: unknown;

  /** Does what is due, and waits for nothing. The session calls it after any news. */
  decide(): void;
  /** For work of its own each second, after `decide`. */
  tick?(): void;
  /** A message for a client that holds no seat. Says whether a seat signed it. */
  overhear(message: Uint8Array, since: bigint | undefined): boolean;
  reach(reachable: boolean): void;
  /** The device has slept or frozen, so what was known no longer counts. */
  absent(): void;
  /** What goes with the seat's message. See `Room.say`. */
  envelope(): { readonly since: number | undefined; readonly isUrgent: boolean };
  /** A `MatchState` as JSON, once there is one. */
  view(): string | undefined;
  /** For a judge with news of its own: follows it until the signal aborts. It never rejects. */
  follow?(signal: AbortSignal, connection: Connection): Promise<void>;
}
