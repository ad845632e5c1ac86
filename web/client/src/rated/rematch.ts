// The room in which a rated game's players agree the next. Both work its terms out from the game that has ended.

import { Handshake, terms_of } from '../../wasm/channel.js';
import type { LiveGame } from '../arena/live-types.ts';
import { networkIdOf } from '../channel/signed-seat.ts';
import { toJson } from '../engine/input.ts';
import { callWasm } from '../engine/wasm.ts';
import { presetToWire } from '../live/preset.ts';
import type { Setting } from './setting.ts';
import { arenaIdOf, domainOf, keyBytes, presetOf } from './terms.ts';

const NONCE_BYTES = 16;

/** Whoever moved second hosts it, and moves first. */
export function rematchOf({ network, arena, key }: Setting, game: LiveGame): Handshake {
  const [guest, host] = game.terms.seats;
  const preset = presetToWire(presetOf(game.terms), () => arenaIdOf({ arena }));
  const nonce = domainOf(network, game).slice(0, NONCE_BYTES);
  return callWasm(() => {
    const terms = terms_of(keyBytes(host.key), nonce, toJson(preset), 0);
    return Handshake.on(key.rawSecretKey(), networkIdOf(network), terms, keyBytes(guest.key));
  });
}
