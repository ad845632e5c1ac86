import { Keypair } from '@stellar/stellar-sdk';
import type { Terms } from 'dots-and-boxes-client';

import { boardName } from '../match/words.ts';
import { signIn } from './connection.ts';
import { opponentAddress } from './opponent.ts';
import { perform, type Intent } from './outbox/actions.ts';

export type Opponent = { kind: 'friend' } | { kind: 'bot'; level: string } | { kind: 'address'; address: string };

/** Deploys a match in which the player here starts, and gives its route. */
export async function createMatch(
  terms: Terms,
  opponent: Opponent,
  progress: (doing: string) => void,
  signal: AbortSignal,
): Promise<string | undefined> {
  const guest = Keypair.random();
  const second = opponent.kind === 'address' ? opponentAddress(opponent.address) : guest.publicKey();
  const botLevel = opponent.kind === 'bot' ? opponent.level : undefined;
  const { client, player } = await signIn();
  const title = boardName(client.engine.createMatch(terms).state);
  const intent: Intent = {
    name: `Your new match (${title})`,
    topic: `create ${player.address}`,
    terms: JSON.stringify([terms, opponent.kind, opponent.kind === 'address' && second, botLevel]),
    // The guest's key is stored with the action, and so before the match is paid for.
    followUp: {
      type: 'match',
      title,
      guest: opponent.kind === 'address' ? undefined : { secret: guest.secret(), holder: opponent.kind },
      botLevel,
    },
  };
  const create = async (id: string): Promise<string> =>
    (await client.create({ ...terms, players: [player.address, second] }, { id, signer: player.signer })).address;
  progress('Creating the match…');
  const { route, isRepeat } = await perform(client.network, intent, signal, create);
  return route && isRepeat ? `${route}?repeat=1` : route;
}
