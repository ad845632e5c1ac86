import { after, afterEach } from 'node:test';

import type { Page } from 'playwright-core';

import { startMatch, type Setup } from './board.ts';
import { startBrowser, type Browser, type Build, type OpenOptions } from './browser.ts';
import type { Site } from './site.ts';

export interface Fixture<Served extends Site> {
  site: Served;
  browser: Browser;
  /** Starts a match from the form at `#/new/ROUTE`, in a browser context of its own. */
  newMatch: (route: string, setup?: Setup, options?: OpenOptions) => Promise<Page>;
}

/** A site and a browser that last for one test file. Pages close after each test. */
export async function forThisFile<Served extends Site>(
  starting: Promise<Served>,
  build?: Build,
): Promise<Fixture<Served>> {
  const [site, browser] = await Promise.all([starting, startBrowser(build)]);
  afterEach(() => browser.closePages());
  after(() => Promise.all([site.stop(), browser.stop()]));
  return {
    site,
    browser,
    async newMatch(route, setup, options) {
      const page = await browser.open(`${site.url}#/new/${route}`, options);
      await startMatch(page, setup);
      return page;
    },
  };
}
