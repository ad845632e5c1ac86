import { RELEASED_HASHES } from '../bindings/hashes.ts';
import type { InstantMode } from '../channel/api.ts';
import { KeyRounds } from '../channel/key-rounds.ts';
import { instantModeOf, instantSetupOf } from '../channel/options.ts';
import { ClientError } from '../engine/errors.ts';
import { badInput, checkOptions } from '../engine/input.ts';
import { factsOf, loadEngine } from '../engine/load.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Game } from '../engine/state.ts';
import { byGame, GAME_NAMES } from '../games.ts';
import type { Look } from '../my-games/matches.ts';
import { watchGames } from '../my-games/watcher.ts';
import { hashOfWasm } from '../network/code.ts';
import { hashOf } from '../network/input.ts';
import { networkOf, openTransactions } from '../network/network.ts';
import { keyAddressOf } from '../network/signer.ts';
import { asStepOf } from '../outbox/entries.ts';
import type { ChainMatch, Client, ClientOptions, JoinOptions, NewMatch } from './api.ts';
import { type Call, checkGameCode, creation, openGame } from './calls.ts';
import { ContractMatch } from './chain-match.ts';
import { read } from './reading.ts';
import { openSessionKey, recoverSessionKey } from './session-key.ts';
import { joinOptionsOf, requireSigner, type Signers, withOptions } from './signers.ts';

function trustedHashes(options: ClientOptions, game: Game): string[] {
  const hashes: unknown = options.wasmHashes?.[game] ?? RELEASED_HASHES[game];
  if (!Array.isArray(hashes)) throw badInput('"wasmHashes" holds a list of hashes for each game.');
  return hashes.map((hash) => hashOf(hash));
}

async function cardKeyOf({ cardKey }: ClientOptions): Promise<string | undefined> {
  const key = typeof cardKey === 'function' ? await cardKey() : cardKey;
  return key === undefined ? undefined : hashOf(key, 'A card key');
}

/** Reaches the RPC, checks that it serves the network named, and loads the engine. */
export async function createClient(options: ClientOptions): Promise<Client> {
  checkOptions(options, 'The options', ['signer', 'wasmHashes', 'cardKey', 'engine']);
  const trusted = byGame((game) => trustedHashes(options, game));
  const owner = options.signer && keyAddressOf(options.signer);
  const setup = instantSetupOf(options, options.networkPassphrase, owner);
  const [transactions, engine] = await Promise.all([openTransactions(options, owner), options.engine ?? loadEngine()]);
  const network = networkOf(transactions);

  function signersOf(given: JoinOptions = {}): Promise<Signers> {
    const { signer = options.signer, sessionKey, insist, stake, seat } = joinOptionsOf(given);
    return withOptions({}, { signer, sessionKey, insist, stake, seat });
  }

  async function open(game: Game, address: string, signers: Signers, mode: InstantMode): Promise<ChainMatch> {
    const contract = openGame(network, game, address);
    const { hasSecrets } = factsOf(game);
    const cardKey = hasSecrets ? await cardKeyOf(options) : undefined;
    const match = new ContractMatch(await read(contract), { engine, network, contract, signers, cardKey });
    // Signed turns cannot carry a seal's opening.
    if (hasSecrets || mode === false || match.state.moveSeconds === null) return match;
    const { withInstantPlay } = await import('../channel/instant-match.ts');
    return withInstantPlay(match, setup, mode);
  }

  function checkedCreation(terms: NewMatch): { game: Game; call: Call<string> } {
    // The engine refuses what the contract would, before anyone has paid for an upload.
    const { game } = engine.createMatch(terms).state;
    const wasmHash = terms.wasm === undefined ? trusted[game][0] : hashOfWasm(terms.wasm);
    if (wasmHash === undefined) throw badInput('Give this game a hash in "wasmHashes", or its code as "wasm".');
    if (terms.wasm !== undefined) checkGameCode(game, terms.wasm);
    return { game, call: creation(network, game, terms, wasmHash) };
  }

  async function create(terms: NewMatch, given?: JoinOptions & ActionOptions): Promise<ChainMatch> {
    const { game, call } = checkedCreation(terms);
    const signers = await signersOf(given);
    const { id, signal, instant } = given ?? {};
    const mode = instantModeOf(setup, instant);
    const { signer } = requireSigner(signers.player);
    // A bad key is refused before the match is paid for.
    if (factsOf(game).hasSecrets) await cardKeyOf(options);
    const uploaded = terms.wasm && (await network.upload(terms.wasm, signer, { signal }).catch(asStepOf(id)));
    const address = await call.send(signer, { id, signal });
    if (uploaded && !trusted[game].includes(uploaded)) trusted[game].push(uploaded);
    return open(game, address, signers, mode).catch((cause: unknown) => {
      throw new ClientError('unconfirmed', 'The match was created, but could not be read.', { address, id, cause });
    });
  }

  async function gameAt(address: string): Promise<Game> {
    const wasmHash = await network.wasmHashOf(address);
    const game = GAME_NAMES.find((known) => trusted[known].some((hash) => hash === wasmHash));
    if (game === undefined) {
      throw new ClientError('untrusted-contract', 'That contract is not one of these games.', { address });
    }
    return game;
  }

  const look: Look = async (address) => (await read(openGame(network, await gameAt(address), address))).state;

  const openChannelsOf = async (key: string): Promise<string[]> =>
    new KeyRounds((await setup.seatStore()).store, key).review(network);

  const keyHome = { transactions, owner: options.signer, openChannelsOf };

  return {
    engine,
    network,
    create: create as Client['create'],

    async quoteCreate(terms, joinOptions) {
      const { call } = checkedCreation(terms);
      return call.quote(requireSigner((await signersOf(joinOptions)).player).signer);
    },

    async join(address, given) {
      const [signers, mode] = [await signersOf(given), instantModeOf(setup, given?.instant)];
      return open(await gameAt(address), address, signers, mode);
    },

    sessionKey: (secret) => openSessionKey(keyHome, secret),
    recoverSessionKey: (address, signer, given) => recoverSessionKey(keyHome, address, signer, given),
    watchGames: (player, given) => watchGames(transactions.rpc, look, player, given),
  };
}
