// A match's links, and the reminder to send one until that is done.

import { href, shareable } from '../../base/route.ts';
import type { Seated } from '../../chain/seating.ts';
import { stamp, type Scene } from '../../match/scene.ts';
import { savedMatch, saveMatch, type Guest } from '../../store/matches.ts';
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
  const noteShared = (): void => void (forOpponent && saveMatch(match.address, { isShared: true }));
  const element = drawer(
    'Share this match',
    invite && note('Whoever opens the invite link takes the other seat, with nothing to install.'),
    invite && shareBox('Invite link', invite, noteShared),
    note('Anyone with the match link can watch.'),
    shareBox('Match link', plain, invite ? undefined : noteShared),
  );
  /** What the last press of the reminder's button came to, for as long as the board stays as it was. */
  let tried: { isCopied: boolean; stamp: number } | undefined;

  function notices(scene: Scene, redraw: () => void): Notice[] {
    const { hasPlayed, offer, delegates, outcome } = scene.state;
    const hasCome = hasPlayed[1] || offer?.by === 1 || delegates[1] !== null;
    if (forOpponent === undefined || hasCome || outcome !== null || scene.overdue) return [];
    const isCopied = tried?.stamp === stamp(scene) ? tried.isCopied : undefined;
    if (isCopied) return [{ id: 'invite', tone: 'news', text: 'Copied. Send it to your opponent.' }];
    if (savedMatch(match.address)?.isShared) return [];
    const copy = async (): Promise<void> => {
      tried = { isCopied: await copyText(forOpponent), stamp: stamp(scene) };
      if (tried.isCopied) {
        noteShared();
      } else {
        element.open = true;
        element.querySelector('input')?.select();
      }
      redraw();
    };
    const text = isCopied === false ? 'Copy the selected link below.' : 'Send your opponent the link to this match.';
    return [{ id: 'invite', tone: 'ask', text, waysOn: [{ label: 'Copy invite', run: copy }] }];
  }

  return { element, notices };
}
