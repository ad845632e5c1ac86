// The arena's calls for keys, pools and live games.

import type { Client as Bindings } from '../bindings/arena/index.ts';
import { count } from '../engine/input.ts';
import type { Args, Contract } from '../network/api.ts';
import { accountOrContractOf, contractOf } from '../network/input.ts';
import { plain } from '../network/plain.ts';
import { addressOf } from '../network/signer.ts';
import type { Board, LiveCalls } from './live-types.ts';
import { boardToWire, conclusionToWire, gameIdToWire, newKeyToWire, startToWire } from './live-wire.ts';
import { liveGameFromWire, livePlayerFromWire, poolFromWire } from './live-wire.ts';
import { optionalCount } from './wire.ts';

const additionOf = (board: Board, number: number): Args<Bindings['add_match']> => ({
  ...boardToWire(board),
  number: count(number, "A pooled match's number"),
});

export const liveCallsOf = (contract: Contract<Bindings>): LiveCalls => ({
  async setKey(key, signer, options) {
    await contract.send(...newKeyToWire(key, await addressOf(signer)), signer, options);
  },
  quoteSetKey: async (key, signer) => contract.quote(...newKeyToWire(key, await addressOf(signer)), signer),
  async revokeKey(signer, options) {
    await contract.send('revoke_key', { player: await addressOf(signer) }, signer, options);
  },

  start: async (signed, matchAddress, signer, options) =>
    (await contract.send('start', startToWire(signed, matchAddress), signer, options)).value,
  conclude: async (game, conclusion, signer, options) =>
    contract.send('conclude', conclusionToWire(game, conclusion), signer, options),

  addMatch: async (board, number, signer, options) =>
    (await contract.send('add_match', additionOf(board, number), signer, options)).value,
  quoteAddMatch: async (board, number, signer) => contract.quote('add_match', additionOf(board, number), signer),
  async renewMatch(matchAddress, signer, options) {
    await contract.send('renew_match', { match_address: contractOf(matchAddress) }, signer, options);
  },
  quoteRenewMatch: async (matchAddress, signer) =>
    contract.quote('renew_match', { match_address: contractOf(matchAddress) }, signer),

  getLivePlayer: async (player) =>
    livePlayerFromWire(plain(await contract.read('get_live_player', { player: accountOrContractOf(player) }))),
  getLiveGame: async (game) => liveGameFromWire(plain(await contract.read('get_live_game', gameIdToWire(game)))),
  async getPool(board, { start, limit } = {}) {
    const page = { start: optionalCount(start, '"start"'), limit: optionalCount(limit, '"limit"') };
    return poolFromWire(plain(await contract.read('get_pool', { ...boardToWire(board), ...page })));
  },
});
