import type { Keypair } from '@stellar/stellar-sdk';

import type { Arena } from '../arena/types.ts';
import type { SeatStore } from '../channel/options.ts';
import type { Engine } from '../engine/engine.ts';
import type { Network } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';
import type { Relays } from '../relay/room.ts';

/** What all parts of one client's rated games share. */
export interface Setting {
  readonly engine: Engine;
  readonly network: Network;
  readonly arena: Arena;
  readonly relays: Relays;
  readonly seatStore: SeatStore;
  /** The game key. */
  readonly key: Keypair;
  /** As `Home.isKeyKept`. */
  readonly isKeyKept: boolean;
  /** Missing for a client that only watches. */
  readonly player: string | undefined;
  readonly wallet: AnySigner | undefined;
  readonly rematches: boolean;
  /** Aborts when the client is closed. */
  readonly closed: AbortSignal;
}
