// The browser's notifications, for a player who has asked for them.

import { href, shareable } from './base/route.ts';
import { waitingGames, idOnScreen, type WaitingGame } from './match/waiting-games.ts';
import { actions } from './store/actions.ts';
import { wantsNotifications } from './store/settings.ts';

const IN_VIEW = 'dots-and-boxes:in-view:';

const keyOf = ({ game, call }: WaitingGame): string => `${game.id} ${call} ${game.state?.revision ?? ''}`;

/** A tab holds a lock for the game that it has in view, so that no other tab announces that game. */
function claimView(): void {
  let viewing = new AbortController();
  function claim(): void {
    viewing.abort();
    const { signal } = (viewing = new AbortController());
    const left = new Promise((resolve) => signal.addEventListener('abort', resolve));
    if (!document.hidden) void navigator.locks.request(IN_VIEW + idOnScreen(), { mode: 'shared' }, () => left);
  }
  addEventListener('hashchange', claim);
  document.addEventListener('visibilitychange', claim);
  claim();
}

async function announce({ game, call, title }: WaitingGame): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if ([game.id, game.stakes?.challengeId].some((id) => held.some(({ name }) => name === `${IN_VIEW}${id ?? '?'}`)))
    return;
  const url = shareable(href(game.path));
  // With a tag, the same news from two tabs shows once.
  const options = { body: title, icon: 'apple-touch-icon.png', tag: keyOf({ game, call, title }), data: url };
  // A phone shows only the service worker's.
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.active) return registration.showNotification(call, options);
  new Notification(call, options).addEventListener('click', () => {
    focus();
    location.assign(url);
  });
}

/** What is waiting already is in the title and the badge, and is not announced. */
export function startNotifying(): void {
  claimView();
  const told = new Set(waitingGames.get().map(keyOf));
  waitingGames.watch((now) => {
    // A match that the player is starting just now is no news to them.
    const isStarting = actions.get().some(({ sequel, outcome }) => sequel.type === 'match' && !outcome);
    const news = wantsNotifications() && !isStarting ? now.filter((each) => !told.has(keyOf(each))) : [];
    for (const each of now) told.add(keyOf(each));
    for (const each of news) announce(each).catch(() => undefined);
  });
}
