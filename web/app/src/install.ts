// Starts the service worker, which keeps the app for offline use, and offers a new version when one has come.

import { bookSource } from './base/book.ts';
import { openPost } from './view/notice-place.ts';

const READY = 'A new version is ready.';
const OTHER_TABS = 'Close this app’s other tabs first: they still need the old version.';

function createOffer(registration: ServiceWorkerRegistration): () => void {
  const post = openPost();

  function update(): void {
    const { waiting } = registration;
    waiting?.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
    if (waiting) waiting.postMessage('take-over');
    else location.reload();
  }

  function offer(text: string): void {
    const waysOn = [
      { label: 'Update', run: update },
      { label: 'Later', run: () => post([]) },
    ];
    post([{ id: 'update', tone: 'ask', text, waysOn, canWait: true }]);
  }

  navigator.serviceWorker.addEventListener('message', ({ data }) => data === 'other-tabs' && offer(OTHER_TABS));
  return () => offer(READY);
}

/** Asks the worker to keep the book. A player who is saving data gets it only for a bot. */
function keepBook(): void {
  const { connection, serviceWorker } = navigator as Navigator & { connection?: { saveData?: boolean } };
  if (!serviceWorker.controller || connection?.saveData) return;
  // The screens that need the book say so when it is missing.
  bookSource().then(
    (source) => source instanceof URL && serviceWorker.controller?.postMessage(source.href),
    () => undefined,
  );
}

async function watchForVersions(): Promise<void> {
  navigator.serviceWorker.addEventListener('controllerchange', keepBook);
  keepBook();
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
