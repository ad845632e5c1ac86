// A site whose RPC can be made to fail, and the ledger behind it, which the tests read directly.

import { setTimeout as sleep } from 'node:timers/promises';

import { createClient, type Client } from 'dots-and-boxes-client';
import type { Page } from 'playwright-core';

import { startRelay, type Relay } from '../../support/relay.ts';
import { startChainSite, type ChainSite } from './site.ts';

export interface FaultySite extends ChainSite {
  readonly relay: Relay;
  /** It does not go through the relay. */
  readonly ledger: Client;
  /** Cuts every connection until `mend`. */
  cut(): void;
  /** Does `act`, lets the transaction that it sends apply, and cuts every connection from then on, its answer's too. */
  loseAnswerTo(act: () => Promise<unknown>): Promise<void>;
  mend(): void;
}

export async function startFaultySite(): Promise<FaultySite> {
  const site = await startChainSite();
  const { rpcUrl, passphrase } = site.devnet;
  const [relay, ledger] = await Promise.all([
    startRelay(site.devnet),
    createClient({ rpcUrl, networkPassphrase: passphrase }),
  ]);
  await site.configure({ rpcUrl: `${relay.url}/rpc` });
  const cut = (): void => void relay.on('*', () => 'drop');
  return {
    ...site,
    relay,
    ledger,
    cut,
    async loseAnswerTo(act) {
      const applied = Promise.withResolvers<unknown>();
      relay.on(
        'sendTransaction',
        async ({ pass }) => {
          cut();
          applied.resolve(await pass());
          return 'drop' as const;
        },
        1,
      );
      await act();
      await applied.promise;
    },
    mend: () => relay.reset(),
    async stop() {
      await Promise.all([site.stop(), relay.stop()]);
    },
  };
}

/** Another tab of the same browser. */
export async function openTab(beside: Page, url = beside.url()): Promise<Page> {
  const tab = await beside.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Waits for something that no page shows. */
export async function until(holds: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries === 600) throw new Error(`it never held that ${holds.toString()}`);
    await sleep(100);
  }
}

/** For `prepare`: as on plain HTTP, where a page has no Web Locks. */
export const withoutWebLocks = (page: Page): Promise<unknown> =>
  page.context().addInitScript('delete Navigator.prototype.locks');

/** Reloads the page as a frozen tab, which hears nothing of the others. */
export const deafen = (page: Page): Promise<unknown> =>
  page
    .addInitScript("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    .then(() => page.reload());
