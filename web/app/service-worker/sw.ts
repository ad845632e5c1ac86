// Keeps one whole version of the app, and serves it. It answers no other request, so config.json and the
// RPC always come from the network.

import { clientsClaim } from 'workbox-core';
import { precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';

declare const self: ServiceWorkerGlobalScope;

precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// The opening book is kept from its first use. Its name changes with its contents.
const BOOK = /\/assets\/book-[\w-]+\.bin$/;
const bookKeeper = new CacheFirst({ cacheName: 'opening-book' });
registerRoute(BOOK, bookKeeper);

/** Taking over deletes the old version's files, which any other open page may yet ask for. */
async function takeOver({ source }: ExtendableMessageEvent): Promise<void> {
  const pages = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const home = new URL(self.registration.scope).pathname;
  const ours = pages.filter(({ url }) => [home, `${home}index.html`].includes(new URL(url).pathname));
  if (ours.length > 1) source?.postMessage('other-tabs');
  else await self.skipWaiting();
}

/** A notification's data is the address of its game. */
async function openGame(url: string): Promise<void> {
  const [page] = await self.clients.matchAll({ type: 'window' });
  if (page) await (await page.focus()).navigate(url);
  else await self.clients.openWindow(url);
}

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openGame(String(event.notification.data)));
});

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(takeOver(event));
  // Fetched here, the book goes on arriving when its page is left, and no page reads it just to have it kept.
  else if (typeof event.data === 'string' && BOOK.test(event.data))
    event.waitUntil(Promise.allSettled(bookKeeper.handleAll({ event, request: event.data })));
});
