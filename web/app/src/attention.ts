// Calls the player to a game from any screen: by the title, a badge, the banner and a notification.

import { cell } from './base/cell.ts';
import { html, setText } from './base/dom.ts';
import { count } from './base/format.ts';
import { href } from './base/route.ts';
import { waitingGames, idOnScreen, type WaitingGame } from './match/waiting-games.ts';
import { settings, wantsNotifications } from './store/settings.ts';
import type { Notice } from './view/notices.ts';

/** The open screen's own title. */
export const screenTitle = cell(document.title);

/** The accepted challenges that the player has waved away. */
export const wavedAway = cell<readonly string[]>([]);

function showTitle(): void {
  const first = waitingGames.get()[0];
  const { length } = waitingGames.get();
  document.title = `${first ? `(${length}) ${first.call} · ` : ''}${screenTitle.get()}`;
}

/** The challenge's own page opens the match by itself. */
const isNews = ({ game, call }: WaitingGame): boolean =>
  call === 'Challenge accepted' &&
  !wavedAway.get().includes(game.id) &&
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
        { label: 'Later', run: () => wavedAway.set([...wavedAway.get(), game.id]) },
      ],
    }));

/** Gives the badge. */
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
    import('./notify.ts').then(({ startNotifying }) => startNotifying()).catch(() => undefined);
  }, started.signal);
  return badge;
}
