// Starts the service worker, which keeps the app for offline use, and offers a new version when one has come.

import { html } from './base/dom.ts';
import { createNoticeList } from './view/notices.ts';

const READY = 'A new version is ready.';
const OTHER_TABS = 'Close this app’s other tabs first: they still need the old version.';

function createOffer(registration: ServiceWorkerRegistration): () => void {
  const list = createNoticeList();
  document.body.append(html('aside', { class: 'banner update', 'aria-label': 'Update' }, list.element));

  function update(): void {
    const { waiting } = registration;
    waiting?.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
    if (waiting) waiting.postMessage('take-over');
    else location.reload();
  }

  function offer(text: string): void {
    const waysOn = [
      { label: 'Update', run: update },
      { label: 'Later', run: () => list.render([]) },
    ];
    list.render([{ id: 'update', tone: 'ask', text, waysOn }]);
  }

  navigator.serviceWorker.addEventListener('message', ({ data }) => data === 'other-tabs' && offer(OTHER_TABS));
  return () => offer(READY);
}

async function watchForVersions(): Promise<void> {
  const registration = await navigator.serviceWorker.register('sw.js');
  let offer: (() => void) | undefined;

  function look(): void {
    registration.installing?.addEventListener('statechange', look, { once: true });
    // A first installation replaces no version, so there is nothing to offer.
    if (registration.waiting && registration.active) (offer ??= createOffer(registration))();
  }

  registration.addEventListener('updatefound', look);
  look();
  // An installed app may stay open for weeks, and a browser looks for a new version only when a page loads.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}

/** Where a browser allows no service worker, as on plain HTTP, the app still works online. */
export const install = (): Promise<void> => watchForVersions().catch(() => undefined);
