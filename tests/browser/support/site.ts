// Serves a copy of the built app on loopback, alone or with a devnet behind it.

import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { serve } from '../../../web/app/scripts/serve.ts';
import { createCli, type Cli } from '../../support/cli.ts';
import { startDevnet, type Devnet } from '../../support/devnet.ts';
import { BUILT_SITE, wasmPath } from '../../support/paths.ts';

export interface Site {
  /** Ends in a slash: add a route such as `#/account`. */
  readonly url: string;
  /** The served copy. */
  readonly dir: string;
  stop(): Promise<void>;
}

export interface ChainSite extends Site {
  /** It keeps its ledger across `restart`. */
  readonly devnet: Devnet;
  /** Has the funded identity `deployer`. */
  readonly cli: Cli;
  readonly wasm: { readonly dots: string; readonly connectFour: string };
  /** Deploys a built contract, such as `chain_link`, and gives its address. */
  deploy(name: string, constructorArgs: Record<string, string> | null): Promise<string>;
  /** Changes fields of the network in `config.json`, for pages loaded from now on. */
  configure(change: Record<string, unknown>): Promise<void>;
}

export async function startSite(): Promise<Site> {
  const dir = await mkdtemp(join(tmpdir(), 'dots-site-'));
  await cp(BUILT_SITE, dir, { recursive: true });
  const server = await serve(dir, 0);
  return {
    url: server.url,
    dir,
    async stop() {
      await server.close();
      await rm(dir, { recursive: true, force: true });
    },
  };
}

export interface RelaySite extends Site {
  /** Only its relay is used. */
  readonly devnet: Devnet;
}

/** A site whose `config.json` names a relay, and no network. */
export async function startRelaySite(): Promise<RelaySite> {
  const [site, devnet] = await Promise.all([startSite(), startDevnet()]);
  await writeFile(join(site.dir, 'config.json'), JSON.stringify({ version: 1, relays: [devnet.relayUrl] }));
  return {
    ...site,
    devnet,
    async stop() {
      await Promise.all([site.stop(), devnet.stop()]);
    },
  };
}

export async function startChainSite({ ledgerSeconds }: { ledgerSeconds?: number } = {}): Promise<ChainSite> {
  const site = await startSite();
  const stateDir = await mkdtemp(join(tmpdir(), 'dots-ledger-'));
  const devnet = await startDevnet({ ledgerSeconds, stateFile: join(stateDir, 'devnet') });
  const cli = await createCli(devnet);
  await cli.fund('deployer');

  const send = (command: string, name: string, ...rest: string[]): Promise<string> => {
    const file = wasmPath(name);
    return cli.run('contract', command, '--source', 'deployer', '--wasm', file, ...rest);
  };
  const wasm = { dots: await send('upload', 'dots'), connectFour: await send('upload', 'connect_four') };
  const { rpcUrl, passphrase, friendbotUrl } = devnet;
  const network = { name: 'Devnet', rpcUrl, passphrase, friendbotUrl, wasm };

  function configure(change: Record<string, unknown>): Promise<void> {
    return writeFile(
      join(site.dir, 'config.json'),
      JSON.stringify({ version: 1, network: Object.assign(network, change) }),
    );
  }

  await configure({});
  return {
    ...site,
    devnet,
    cli,
    wasm,
    configure,
    deploy(name, constructorArgs) {
      const args = Object.entries(constructorArgs ?? {}).flatMap(([key, value]) => [`--${key}`, value]);
      return send('deploy', name, '--', ...args);
    },
    async stop() {
      await Promise.all([site.stop(), devnet.stop(), cli.remove()]);
      await rm(stateDir, { recursive: true, force: true });
    },
  };
}

/** Uploads the code of Wild Dots, and offers that game on chain. */
export async function withWildDots(site: ChainSite): Promise<ChainSite> {
  const wildDots = await site.cli.run('contract', 'upload', '--source', 'deployer', '--wasm', wasmPath('wild-dots'));
  await site.configure({ wasm: { ...site.wasm, wildDots } });
  return site;
}
