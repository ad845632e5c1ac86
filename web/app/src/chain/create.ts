import { Keypair } from '@stellar/stellar-sdk';
import { ClientError, type Terms } from 'dots-and-boxes-client';

import { saveMatch } from '../store/matches.ts';
import { signIn } from './connection.ts';

export type Opponent = { kind: 'friend' } | { kind: 'bot'; level: string } | { kind: 'address'; address: string };

/** A match that exists but could not be read yet must not be paid for a second time. */
function createdAnyway(error: unknown): { address: string } {
  if (error instanceof ClientError && error.kind === 'unconfirmed' && error.address) return { address: error.address };
  throw error;
}

/** Deploys a match in which the player here starts, and gives its address. */
export async function createMatch(
  terms: Terms,
  opponent: Opponent,
  progress: (doing: string) => void,
): Promise<string> {
  const guest = Keypair.random();
  const second = opponent.kind === 'address' ? opponent.address : guest.publicKey();
  const { client, player } = await signIn();
  progress('Creating the match…');
  const { address } = await client.create({ ...terms, players: [player.address, second] }).catch(createdAnyway);
  saveMatch(address, {
    guest: opponent.kind === 'address' ? undefined : { secret: guest.secret(), holder: opponent.kind },
    botLevel: opponent.kind === 'bot' ? opponent.level : undefined,
  });
  return address;
}
