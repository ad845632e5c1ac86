// A match's links, and the reminder to send one while the other seat has not moved.

import { href, shareable } from '../../base/route.ts';
import type { Seated } from '../../chain/seating.ts';
import type { Scene } from '../../match/scene.ts';
import type { Guest } from '../../store/matches.ts';
import { copyText, drawer, note, shareBox } from '../../view/controls.ts';
import type { Notice } from '../../view/notices.ts';

export interface Sharing {
  element: HTMLElement;
  notices(scene: Scene, redraw: () => void): Notice[];
}

export function createSharing({ match }: Seated, guest: Guest | undefined): Sharing {
  const route = `match/${match.address}`;
  const plain = shareable(href(route));
  const invite =
    guest?.holder === 'friend' && match.seat === 0 ? shareable(href(route, { invite: guest.secret })) : undefined;
  // An opponent named by address takes their seat by the plain link; the arena tells its players itself.
  const forOpponent = invite ?? (match.seat === 0 && !guest && !match.state.ranked ? plain : undefined);
  const element = drawer(
    'Share this match',
    invite && note('Whoever opens the invite link takes the other seat, with nothing to install.'),
    invite && shareBox('Invite link', invite),
    note('Anyone with the match link can watch.'),
    shareBox('Match link', plain),
  );
  let text = 'Send your opponent the link to this match.';

  function notices({ state }: Scene, redraw: () => void): Notice[] {
    const unanswered = state.revision === state.moves.length && !state.movers.includes(1) && state.outcome === null;
    if (forOpponent === undefined || !unanswered) return [];
    const copy = async (): Promise<void> => {
      if (await copyText(forOpponent)) {
        text = 'Copied. You can move while you wait.';
      } else {
        text = 'Copy the selected link below.';
        element.open = true;
        element.querySelector('input')?.select();
      }
      redraw();
    };
    return [{ id: 'invite', tone: 'ask', text, waysOn: [{ label: 'Copy invite', run: copy }] }];
  }

  return { element, notices };
}
