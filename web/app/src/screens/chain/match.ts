import type { BySeat, ChainMatch, Seat } from 'dots-and-boxes-client';

import { createAdviser } from '../../base/adviser.ts';
import { shortAddress } from '../../base/format.ts';
import { href, type ScreenContext } from '../../base/route.ts';
import { seatGuest, takeSeat, type Seated } from '../../chain/seating.ts';
import { botSitter, runBots } from '../../match/bots.ts';
import { createController } from '../../match/controller.ts';
import type { Sitter } from '../../match/scene.ts';
import { YOU } from '../../match/words.ts';
import { savedMatch, type Guest } from '../../store/matches.ts';
import { link } from '../../view/controls.ts';
import { showMatch } from '../play.ts';
import { arenaFacts } from './arena/match-facts.ts';
import { offerSessionKey } from './session-key-offer.ts';
import { createSharing } from './sharing.ts';

function sittersOf({ seat, state }: ChainMatch, botLevel: string | undefined): BySeat<Sitter> {
  const sitter = (each: Seat): Sitter => {
    if (each === seat) return { kind: 'person', name: YOU };
    return {
      kind: 'remote',
      name: each === 1 && botLevel ? botSitter(botLevel).name : shortAddress(state.players[each]),
    };
  };
  return [sitter(0), sitter(1)];
}

/** A bot on chain is a second player in this page, with a key and a controller of its own. */
async function seatBot(seated: Seated, guest: Guest, level: string, signal: AbortSignal): Promise<void> {
  const { client } = seated;
  const match = await client.join(seated.match.address);
  await seatGuest(seated, match, guest.secret);
  const sitters = [{ kind: 'remote', name: YOU }, botSitter(level)] as const;
  const controller = createController({ engine: client.engine, match, sitters, signal, holdsCaptures: true });
  void runBots(controller, createAdviser(signal), signal);
}

export async function mount(context: ScreenContext): Promise<void> {
  const { path, params, signal } = context;
  const address = path[0]?.toUpperCase() ?? '';
  const seated = await takeSeat(address, params.get('invite'), params.has('guest'));
  const { client, match, network, player } = seated;
  const { guest, botLevel, run } = savedMatch(address) ?? {};
  if (guest && botLevel !== undefined && match.seat === 0) await seatBot(seated, guest, botLevel, signal);
  const atStake = await arenaFacts(seated);
  if (signal.aborted) return;
  // The key is stored by now. Out of the address bar, it is not passed on by mistake.
  if (params.has('invite')) history.replaceState(null, '', href(`match/${address}`, { guest: 1 }));

  const sitters = sittersOf(match, botLevel);
  const controller = createController({ engine: client.engine, match, sitters, signal, holdsCaptures: true, run });
  const share = createSharing(seated, guest);
  const sessionKeyOffer = offerSessionKey(seated, controller);
  showMatch(context, controller, {
    id: address,
    facts: [network.name, match.seat === null ? 'Watching' : '', ...atStake],
    footer: [
      player?.kind !== 'wallet' &&
        match.seat === null &&
        link('Is a seat yours? Sign in', href('account', { from: `match/${address}` }), { icon: 'wallet' }),
      match.state.ranked && network.arena !== undefined && link('Back to the arena', href('arena'), { icon: 'trophy' }),
      share.element,
    ],
    toSave: (scene) => ({ run: scene.run }),
    notices: (scene, redraw) => [...sessionKeyOffer(scene, redraw), ...share.notices(scene, redraw)],
  });
}
