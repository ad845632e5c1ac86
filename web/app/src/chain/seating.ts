// Opens a match on chain, and works out which seat, if any, this page holds.

import { Keypair, StrKey } from '@stellar/stellar-sdk';
import { ClientError, type ChainMatch } from 'dots-and-boxes-client';

import { ANOTHER_MATCH, asProblem, Problem } from '../base/problem.ts';
import { go, href } from '../base/route.ts';
import { isTestNetwork } from '../store/config.ts';
import { forgetMatch, savedMatch, saveMatch } from '../store/matches.ts';
import { connect, keyPlayer, type Connection } from './connection.ts';
import { usableSessionKey } from './session-key.ts';

export interface Seated extends Connection {
  match: ChainMatch;
}

/** Gives a throwaway key its seat, and test coins for its fees. */
export async function seatGuest({ client }: Connection, match: ChainMatch, secret: string): Promise<Keypair> {
  const signer = Keypair.fromSecret(secret);
  await client.network.requestAirdrop(signer.publicKey());
  await match.use({ signer });
  return signer;
}

function acceptInvite({ network }: Connection, match: ChainMatch, secret: string): void {
  const watch = [{ label: 'Watch the match', href: href(`match/${match.address}`) }];
  if (!isTestNetwork(network)) throw new Problem('An invite that carries a key works on test networks only.', watch);
  const fits =
    StrKey.isValidEd25519SecretSeed(secret) && Keypair.fromSecret(secret).publicKey() === match.state.players[1];
  if (!fits) throw new Problem('This invite link is damaged. Ask for it again.', watch);
  // The host who tries the link in a second tab stays the host in the first.
  if (savedMatch(match.address)?.guest === undefined) saveMatch(match.address, { guest: { secret, holder: 'me' } });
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

async function useSessionKey({ player, ...connection }: Connection, match: ChainMatch): Promise<void> {
  if (player?.kind !== 'wallet' || match.seat === null) return;
  await match.use({ sessionKey: await usableSessionKey({ ...connection, player }) });
}

/** `invite` is the key from an invite link; `asGuest` asks for the seat of one that was accepted earlier. */
export async function takeSeat(address: string, invite: string | null, asGuest: boolean): Promise<Seated> {
  if (!StrKey.isValidContract(address))
    throw new Problem('This link does not hold a match’s address.', [ANOTHER_MATCH]);
  const connection = await connect();
  const match = await connection.client.join(address).catch(offeringToForget(address));
  if (invite !== null) acceptInvite(connection, match, invite);

  const guest = isTestNetwork(connection.network) ? savedMatch(address)?.guest : undefined;
  if (guest && (invite !== null || asGuest || guest.holder === 'me')) {
    return { ...connection, match, player: keyPlayer(await seatGuest(connection, match, guest.secret)) };
  }
  await useSessionKey(connection, match);
  return { ...connection, match };
}

/** For moves that no open screen sends: the match as it stands, with the keys that this browser has for its turn. */
export async function seatOnTurn(address: string): Promise<ChainMatch> {
  const connection = await connect();
  const match = await connection.client.join(address);
  const guest = isTestNetwork(connection.network) ? savedMatch(address)?.guest : undefined;
  if (guest && match.state.turn === 1 && match.seat !== 1) await seatGuest(connection, match, guest.secret);
  else await useSessionKey(connection, match);
  return match;
}
