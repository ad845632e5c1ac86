// Calls the player to a game from any screen: by the title, a badge, the banner and a notification.

import { cell } from './base/cell.ts';
import { html, setText } from './base/dom.ts';
import { count } from './base/format.ts';
import { href, shareable } from './base/route.ts';
import { waitingGames, idOnScreen, type WaitingGame } from './match/waiting-games.ts';
import { pendingActions } from './store/journal.ts';
import { settings, wantsNotifications } from './store/settings.ts';
import type { Notice } from './view/notices.ts';

/** The open screen's own title. */
export const screenTitle = cell(document.title);

/** The accepted challenges that the player has put off until later. */
export const dismissedChallenges = cell<readonly string[]>([]);

function showTitle(): void {
  const first = waitingGames.get()[0];
  const { length } = waitingGames.get();
  document.title = `${first ? `(${length}) ${first.call} · ` : ''}${screenTitle.get()}`;
}

/** Whether to tell of an accepted challenge. Its own page needs no notice, since it opens the match by itself. */
const isNews = ({ game, call }: WaitingGame): boolean =>
  call === 'Challenge accepted' &&
  !dismissedChallenges.get().includes(game.id) &&
  ![game.id, game.stakes?.challengeId].includes(idOnScreen());

/** The clock of such a match is running, and the player has yet to see its board. */
export const acceptedNotices = (): Notice[] =>
  waitingGames
    .get()
    .filter(isNews)
    .map(({ game, title }) => ({
      id: game.id,
      tone: 'ask',
      text: `Your challenge was accepted: ${title}.`,
      waysOn: [
        { label: 'Go to the board', href: href(game.path) },
        { label: 'Later', run: () => dismissedChallenges.set([...dismissedChallenges.get(), game.id]) },
      ],
    }));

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
  // A phone shows a notification only if a service worker makes it.
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.active) return registration.showNotification(call, options);
  new Notification(call, options).addEventListener('click', () => {
    focus();
    location.assign(url);
  });
}

/** What is waiting already is in the title and the badge, and is not announced. */
function startNotifying(): void {
  claimView();
  const told = new Set(waitingGames.get().map(keyOf));
  waitingGames.watch((now) => {
    // A match that the player is starting just now is no news to them.
    const isStarting = pendingActions().some(({ followUp }) => followUp.type === 'match');
    const news = wantsNotifications() && !isStarting ? now.filter((each) => !told.has(keyOf(each))) : [];
    for (const each of now) told.add(keyOf(each));
    for (const each of news) announce(each).catch(() => undefined);
  });
}

/** Keeps the title and the notifications current. Returns the badge for the top bar. */
export function startAttention(): HTMLElement {
  const figure = html('span', { 'aria-hidden': 'true' });
  const spoken = html('span', { class: 'unseen' });
  const badge = html('span', { class: 'waiting' }, figure, spoken);
  screenTitle.watch(showTitle);
  waitingGames.watch(({ length }) => {
    showTitle();
    badge.hidden = length === 0;
    setText(figure, String(length));
    setText(spoken, `, ${count(length, 'game')} waiting`);
    // On the installed app's icon.
    if ('setAppBadge' in navigator) navigator.setAppBadge(length).catch(() => undefined);
  });

  const started = new AbortController();
  settings.watch(() => {
    if (!wantsNotifications()) return;
    started.abort();
    startNotifying();
  }, started.signal);
  return badge;
}
