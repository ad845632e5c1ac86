// The frame around every screen: the top bar, the settings' effect on the page, and the router.

import { screenTitle, startAttention } from './attention.ts';
import { startBackground } from './background.ts';
import { box, html, setAttributes } from './base/dom.ts';
import { asProblem, isOutage, notLoaded, InputProblem } from './base/problem.ts';
import { href, parsePlace, type Screen } from './base/route.ts';
import { currentMotion, settings } from './store/settings.ts';
import { iconLink, page } from './view/controls.ts';
import { reclaimNotices, startNoticePlace } from './view/notice-place.ts';
import { createNoticeList } from './view/notices.ts';
import { startKeepAwake } from './keep-awake.ts';

export type Routes = ReadonlyMap<string, () => Promise<Screen>>;

const NAME = 'Dots and Boxes';

function applySettings(): void {
  setAttributes(document.documentElement, { 'data-theme': settings.get().theme, 'data-motion': currentMotion() });
}

function topBar(): HTMLElement {
  const logo = html('img', { src: 'icon.svg', alt: '', width: 32, height: 32 });
  const links = [iconLink('Account', 'wallet', href('account')), iconLink('Settings', 'sliders', href('settings'))];
  const brand = html('a', { href: href(''), class: 'row one-line brand' }, logo, NAME, startAttention());
  const nav = html('nav', { class: 'row one-line', 'aria-label': 'Site' }, ...links);
  return html('header', { class: 'row one-line top-bar' }, brand, nav);
}

async function load(routes: Routes, name: string): Promise<Screen> {
  const loader = routes.get(name);
  if (loader === undefined) throw new InputProblem('There is no page at this address.');
  return loader().catch(notLoaded);
}

function failure(error: unknown, retry: () => unknown): HTMLElement {
  const { message, waysOn } = asProblem(error);
  const ways = waysOn.length > 0 || error instanceof InputProblem ? waysOn : [{ label: 'Try again', run: retry }];
  const list = createNoticeList();
  list.render([
    { id: 'failure', tone: 'problem', text: message, waysOn: [...ways, { label: 'Home', href: href('') }] },
  ]);
  return page('That didn’t work', list.element);
}

export function startShell(routes: Routes): void {
  settings.watch(applySettings);
  matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', applySettings);

  const main = html('main', { tabindex: -1 });
  document.body.append(topBar(), main);
  startNoticePlace();
  startBackground();
  startKeepAwake();
  let visit: AbortController | undefined;

  async function show(): Promise<void> {
    const navigated = visit !== undefined;
    visit?.abort();
    visit = new AbortController();
    const { signal } = visit;
    const place = parsePlace(location.hash);
    // Each visit has a root of its own, so a screen that finishes loading late draws nowhere.
    const root = box('screen');
    reclaimNotices();
    main.replaceChildren(root);
    scrollTo(0, 0);
    if (navigated) main.focus({ preventScroll: true });
    function retitle(): void {
      const heading = place.name === '' ? undefined : root.querySelector('h1')?.textContent;
      if (!signal.aborted) screenTitle.set(heading ? `${heading} · ${NAME}` : NAME);
    }
    try {
      const screen = await load(routes, place.name);
      if (!signal.aborted) await screen.mount({ ...place, root, signal, retitle });
    } catch (error) {
      if (!signal.aborted) reclaimNotices();
      root.replaceChildren(failure(error, show));
      if (isOutage(error)) addEventListener('online', () => void show(), { signal });
    }
    retitle();
  }

  addEventListener('hashchange', () => void show());
  void show();
}
