// The one place where the page's notices show, whoever has something to say.
//
// It stays in view at the foot of the window. A screen with a board takes it into its own layout instead, below the
// turn line, so that it covers neither.

import { html } from '../base/dom.ts';
import { prompts } from '../store/approval.ts';
import { createNoticeList, type Notice } from './notices.ts';

/** Replaces all that one speaker has posted. */
export type Post = (notices: readonly Notice[]) => void;

const URGENCY: Record<Notice['tone'], number> = { risk: 0, problem: 1, ask: 2, news: 2, busy: 2, info: 3 };

const list = createNoticeList();
const posted = new Map<number, readonly Notice[]>();
let speakers = 0;
let shownIds = new Set<string>();

export const noticePlace = html('aside', { class: 'banner', 'aria-label': 'News' }, list.element);

/** Puts it back below the screen. Call it before discarding a layout that has taken it. */
export function reclaimNotices(): void {
  const main = document.querySelector('main');
  if (main?.nextSibling !== noticePlace) main?.after(noticePlace);
}

/** A prompt comes first, since something waits for it. Among equals the latest speaker does, which is the screen. */
function render(): void {
  const others = [...posted].sort(([one], [other]) => other - one).flatMap(([, notices]) => notices);
  const all = [...prompts.get(), ...others.sort((one, other) => URGENCY[one.tone] - URGENCY[other.tone])];
  const hasNews = all.some(({ id, tone }) => tone !== 'info' && !shownIds.has(id));
  shownIds = new Set(all.map(({ id }) => id));
  list.render(all);
  // The page has been scrolled past the board by then, so no board moves under a finger.
  if (hasNews && noticePlace.getBoundingClientRect().top < 0) noticePlace.scrollIntoView();
}

/** What is posted goes when `signal` aborts. */
export function openPost(signal?: AbortSignal): Post {
  const speaker = ++speakers;
  signal?.addEventListener('abort', () => posted.delete(speaker) && render());
  return (notices) => {
    if (signal?.aborted) return;
    posted.set(
      speaker,
      notices.map((notice) => ({ ...notice, id: `${speaker} ${notice.id}` })),
    );
    render();
  };
}

export function startNoticePlace(): void {
  prompts.watch(render);
  // Whatever shares the window with it uses this height to stay clear.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty('--banner', `${noticePlace.offsetHeight}px`);
  }).observe(noticePlace);
}
