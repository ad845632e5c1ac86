// Opens a match on chain, and works out which seat, if any, this page holds.

import { Keypair, StrKey } from '@stellar/stellar-sdk';
import { ClientError, type ChainMatch, type Seat, type SessionKey } from 'dots-and-boxes-client';

import { ANOTHER_MATCH, asProblem, isOutage, Problem } from '../base/problem.ts';
import { go, href } from '../base/route.ts';
import { hasRelays, isTestNetwork } from '../store/config.ts';
import { forgetMatch, savedMatch, saveMatch, type Guest } from '../store/matches.ts';
import {
  connect,
  connectQuietly,
  keyPlayer,
  playerAmong,
  walletOnCall,
  type Connection,
  type Player,
  type SignedIn,
} from './connection.ts';
import { storedSessionKey, usableSessionKey } from './session-key.ts';
import { readWager, type Wager } from './wager.ts';

export interface Seated extends Connection {
  match: ChainMatch;
  /** The account in use in this browser. `player`, who signs here, may be another key. */
  account: Player | undefined;
  asGuest: boolean;
  /** The key from an invite link that somebody else has opened. */
  usedInvite?: string;
  wager: Wager | undefined;
}

/** A throwaway key, with test coins for its fees. */
export async function guestPlayer({ client }: Connection, secret: string): Promise<Player> {
  const player = keyPlayer(Keypair.fromSecret(secret));
  await client.network.requestAirdrop(player.address);
  return player;
}

const guestOf = ({ network }: Connection, address: string): Guest | undefined =>
  isTestNetwork(network) ? savedMatch(address)?.guest : undefined;

/** False if it has been opened in another browser, which is what funds its key. */
async function acceptInvite({ network, client }: Connection, match: ChainMatch, secret: string): Promise<boolean> {
  const watch = [{ label: 'Watch the match', href: href(`match/${match.address}`) }];
  if (!isTestNetwork(network)) throw new Problem('An invite that carries a key works on test networks only.', watch);
  const fits =
    StrKey.isValidEd25519SecretSeed(secret) && Keypair.fromSecret(secret).publicKey() === match.state.players[1];
  if (!fits) throw new Problem('This invite link is damaged. Ask for it again.', watch);
  // The host who tries the link in a second tab stays the host in the first.
  if (savedMatch(match.address)?.guest !== undefined) return true;
  if ((await client.network.balance(match.state.players[1])) !== null) return false;
  saveMatch(match.address, { guest: { secret, holder: 'me' } });
  return true;
}

/** A saved match that the network no longer has would otherwise stay on the home page for good. */
const offeringToForget =
  (address: string) =>
  (error: unknown): never => {
    if (!(error instanceof ClientError && error.kind === 'not-found') || savedMatch(address) === undefined) throw error;
    const forget = (): void => {
      forgetMatch(address);
      go(href(''));
    };
    throw new Problem(asProblem(error).message, [{ label: 'Forget this match', run: forget }], { cause: error });
  };

/** A key that is nearly empty is no use for moves, but it is the one that defends a channel. */
async function sessionKeyFor(
  connection: Connection,
  match: ChainMatch,
  player: Player,
): Promise<SessionKey | undefined> {
  if (player.kind !== 'wallet') return undefined;
  const hasOpened = match.state.channel?.opened[match.state.players[0] === player.address ? 0 : 1] === true;
  return hasOpened ? storedSessionKey({ ...connection, player }) : usableSessionKey({ ...connection, player });
}

/** From here on, a match with instant play defends the seat. */
async function sit(connection: Connection, match: ChainMatch, player: Player, wager?: Wager): Promise<void> {
  const sessionKey = await sessionKeyFor(connection, match, player);
  await match.use({ signer: player.signer, sessionKey, stake: wager?.stroops });
}

async function joinToShow({ client, network }: Connection, address: string): Promise<ChainMatch> {
  if (hasRelays(network)) return client.join(address, { instant: 'on-request' });
  // A site without relays fetches the code of instant play only for a match that has a channel all the same.
  const match = await client.join(address);
  return match.state.channel ? client.join(address, { instant: 'on-request' }) : match;
}

/**
 * Of the link's parameters, `invite` is a guest's key, `guest` asks for the seat of one that was accepted earlier,
 * and `watch` leaves that seat alone.
 */
export async function takeSeat(address: string, params: URLSearchParams): Promise<Seated> {
  if (!StrKey.isValidContract(address))
    throw new Problem('This link does not hold a match’s address.', [ANOTHER_MATCH]);
  const connection = await connect();
  const match = await joinToShow(connection, address).catch(offeringToForget(address));
  const wager = await readWager(connection, match);
  const seated = { ...connection, match, wager, account: connection.player, asGuest: false };
  const invite = params.get('invite');
  if (invite !== null && !(await acceptInvite(connection, match, invite))) return { ...seated, usedInvite: invite };

  const guest = guestOf(connection, address);
  const asGuest = !!guest && !params.has('watch') && (invite !== null || params.has('guest') || guest.holder === 'me');
  const player = asGuest ? await guestPlayer(connection, guest.secret) : playerAmong(connection, match.state.players);
  if (player === undefined) return seated;
  await sit(connection, match, player, wager);
  return { ...seated, asGuest, player };
}

/** For a seat in instant play that no screen shows. It needs no wallet, whichever account is connected. */
export async function seatToDefend(address: string, seat: Seat): Promise<SignedIn & { match: ChainMatch }> {
  const connection = await connectQuietly();
  const match = await connection.client.join(address, { instant: 'on-request' });
  const owner = match.state.players[seat];
  const guest = seat === 1 && guestOf(connection, address);
  const player = guest
    ? keyPlayer(Keypair.fromSecret(guest.secret))
    : (playerAmong(connection, [owner]) ?? walletOnCall(connection.network, owner));
  await sit(connection, match, player);
  return { ...connection, match, player };
}

/** For moves that no open screen sends: the match as it stands, with the keys that this browser has for its turn. */
export async function seatOnTurn(address: string): Promise<ChainMatch> {
  const connection = await connect();
  const match = await connection.client.join(address);
  const { turn, players } = match.state;
  const guest = turn === 1 && guestOf(connection, address);
  const player = guest ? await guestPlayer(connection, guest.secret) : playerAmong(connection, [players[turn]]);
  // An arena that cannot be read must not cost the move. The client then bids as for any ranked match.
  const wager = await readWager(connection, match).catch((error: unknown) => {
    if (isOutage(error)) throw error;
    return undefined;
  });
  if (player) await sit(connection, match, player, wager);
  return match;
}
