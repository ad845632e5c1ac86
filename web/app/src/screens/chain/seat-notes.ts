// Tells the player when this page holds another seat than they would expect, or none, and how to change that.

import type { Child } from '../../base/dom.ts';
import { shortAddress } from '../../base/format.ts';
import { go, href } from '../../base/route.ts';
import type { Seated } from '../../chain/seating.ts';
import { savedMatch, saveMatch } from '../../store/matches.ts';
import { link } from '../../view/controls.ts';
import type { Notice } from '../../view/notices.ts';

export interface SeatNotes {
  links: Child[];
  notices(redraw: () => void): Notice[];
}

const USED_INVITE = 'This invite has been opened before, so you are watching. Take the seat only if it is yours.';

function remark({ match, player, account, asGuest, usedInvite }: Seated): string | undefined {
  if (usedInvite !== undefined) return USED_INVITE;
  if (match.seat === null) {
    const saved = savedMatch(match.address);
    if (saved === undefined || saved.guest?.holder === 'me' || account === undefined) return undefined;
    const [one, two] = match.state.players.map(shortAddress);
    return `You are connected as ${shortAddress(account.address)}. To play on, switch back to ${one} or ${two}.`;
  }
  if (account?.kind !== 'wallet' || player === account) return undefined;
  return `You play this match with ${asGuest ? 'the invite’s throwaway key' : 'the built-in key'}, not your wallet.`;
}

export function createSeatNotes(seated: Seated): SeatNotes {
  const { match, asGuest, usedInvite } = seated;
  const route = `match/${match.address}`;
  const isWatching = match.seat === null;
  const hasGuestKey = savedMatch(match.address)?.guest?.holder === 'me';
  let text = remark(seated);

  function sit(secret: string): void {
    saveMatch(match.address, { guest: { secret, holder: 'me' } });
    go(href(route, { guest: 1 }), { replace: true });
  }

  return {
    links: [
      isWatching && hasGuestKey && link('Take my seat again', href(route, { guest: 1 })),
      isWatching &&
        !hasGuestKey &&
        link('Is a seat yours? Sign in', href('account', { from: route }), { icon: 'wallet' }),
      asGuest && hasGuestKey && link('Only watch', href(route, { watch: 1 }), { kind: 'quiet' }),
    ],
    notices(redraw) {
      if (text === undefined || match.state.outcome) return [];
      const dismiss = (): void => {
        text = undefined;
        redraw();
      };
      const waysOn =
        usedInvite === undefined
          ? [{ label: 'OK', run: dismiss }]
          : [
              { label: 'Watch', run: dismiss },
              { label: 'Take the seat', run: () => sit(usedInvite) },
            ];
      return [{ id: 'seat', tone: 'ask', text, waysOn }];
    },
  };
}
