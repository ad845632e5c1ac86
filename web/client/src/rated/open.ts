// Adds rated games to a live client, and gives the calls that look after its key.

import { Keypair } from '@stellar/stellar-sdk';

import { extendAll, findLapses } from '../arena/lapse.ts';
import { requireSigner } from '../chain/signers.ts';
import { badInput, checkObject, checkOptions } from '../engine/input.ts';
import type { Live, Preset } from '../live/api.ts';
import { presetToWire, type WirePreset } from '../live/preset.ts';
import { homes } from '../live/venue.ts';
import { accountOrContractOf } from '../network/input.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import type { Rated, RatedAccount, RatedOptions } from './api.ts';
import { newKeyOf } from './budget.ts';
import { betOf } from './fitness.ts';
import { requireReady } from './meeting.ts';
import { addMatch } from './pool.ts';
import { RatedVenue } from './venue.ts';

async function playerOf({ signer, player }: RatedOptions): Promise<string | undefined> {
  const named = player === undefined ? undefined : accountOrContractOf(player);
  const signing = signer && (await addressOf(signer));
  if (named !== undefined && signing !== undefined && named !== signing)
    throw badInput('The signer is not that player.');
  return named ?? signing;
}

function callsOf(venue: RatedVenue, leave: () => void): Rated {
  const { setting, games } = venue.services;
  const { network, arena, player } = setting;
  const key = setting.key.publicKey();
  const wallet = (): AnySigner => requireSigner(setting.wallet);
  const toWire = (preset: Preset): WirePreset => presetToWire({ ...preset, rated: true }, () => venue.arena);

  async function account(): Promise<RatedAccount> {
    const [found, feeBalance] = await Promise.all([games.refresh(), network.balance(key)]);
    return { ...found, feeBalance, isReady: found.key === key && network.now() < found.expiresAt };
  }

  return {
    key,
    player: player ?? null,
    account,
    follow: (options) => arena.follow(account, options),

    setBudget: async (budget, options) => arena.setKey(await newKeyOf(setting, budget), wallet(), options),
    async quoteBudget(budget) {
      const newKey = await newKeyOf(setting, budget);
      return { ...(await arena.quoteSetKey(newKey, wallet())), forFees: newKey.forFees };
    },
    async returnFees() {
      const askedAt = await network.readTime();
      const found = await games.refresh();
      if (found.games.length > 0 || games.hasOffers)
        throw badInput('The game key may have a game to defend. Take its lumens back once that is settled.');
      // Another tab may have signed an offer that this one knows nothing of.
      if (found.key === key && askedAt <= found.expiresAt)
        throw badInput('The game key can still start games. Revoke it first.');
      return network.closeAccount(setting.key, requireSigner(player));
    },

    check: async (preset) => requireReady(venue.services, toWire(preset)),
    addMatch: async (preset, options) => addMatch(setting, toWire(preset), wallet(), options),
    extendCode: async (preset, options) =>
      extendAll(network, await findLapses(network, arena, betOf(toWire(preset))), wallet(), options),

    close() {
      leave();
      return venue.close();
    },
  };
}

/**
 * From then on `live` takes rated presets and rooms. It resolves once the player's unsettled games have been found in
 * the arena, and are being defended.
 */
export async function openRated(live: Live, options: RatedOptions): Promise<Rated> {
  checkOptions(options, 'The options', ['signer', 'player', 'rematches', 'onGame', 'onTrouble']);
  const { network, arena, signer: wallet, rematches = true } = options;
  if (typeof rematches !== 'boolean') throw badInput('"rematches" is true or false.');
  checkObject(network, '"network"');
  checkObject(arena, '"arena", as openArena gives it,');
  const home = homes.get(live);
  if (home === undefined) throw badInput('Give openRated what openLive gave.');
  const { relays, seatStore, secret, isKeyKept } = home;
  const key = Keypair.fromRawEd25519Seed(secret);
  const player = await playerOf(options);
  const venue = new RatedVenue(
    { engine: live.engine, network, arena, relays, seatStore, key, isKeyKept, player, wallet, rematches },
    options,
  );
  const rated = callsOf(venue, home.admit(venue));
  try {
    if (player !== undefined) await venue.services.games.resume();
  } catch (error) {
    await rated.close();
    throw error;
  }
  return rated;
}
