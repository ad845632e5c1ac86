// A hosted site: what it needs on the network, and its folder.

import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { Asset, hash } from '@stellar/stellar-sdk';
import type { Game, Network } from 'dots-and-boxes-client';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';
import { arenaOptionsOf, parseSiteConfig, type SiteNetwork } from 'dots-and-boxes-client/site-config';

import { GAMES, SERVICES } from '../contracts.ts';
import type { Operator } from './operator.ts';
import { builtCode, type Code, constructorTakes, type Instance, type Piece, pinnedGames } from './pieces.ts';

const BUILT_SITE = process.env.DOTS_SITE ?? join(import.meta.dirname, '../../web/app/dist');
const CONFIG = 'config.json';
const PAGE = 'index.html';
/** In the page of every release. */
const PAGES_MARKS = ['<title>Dots and Boxes</title>', '<noscript>The games need JavaScript.</noscript>'];
const DRAFT = '.config.json.new';

export type Fields = Record<string, unknown>;

export interface Services {
  /** Code comes before its instance. */
  readonly pieces: readonly Piece[];
  /** As config.json's `network` names them. */
  readonly fields: Fields;
  /** One of the pieces. */
  readonly arena: Instance;
}

/** The salt comes from the code and the arguments, so one operator always arrives at the same address. */
function service(operator: Operator, name: string, code: Code, token: string, wasmDir?: string): Instance {
  const args: Fields = constructorTakes(code, 'token') ? { token } : {};
  for (const { argument, game } of pinnedGames(code, wasmDir)) args[argument] = Buffer.from(game.wasmHash, 'hex');
  const encoded = Object.keys(args).length > 0 ? code.spec.funcArgsToScVals('__constructor', args) : [];
  const salt = hash(Buffer.concat([Buffer.from(code.wasmHash, 'hex'), ...encoded.map((value) => value.toXdr())]));
  return operator.instance({ name, code, args, salt });
}

export function servicesOf(
  operator: Operator,
  token = Asset.native().contractId(operator.network.passphrase),
  wasmDir?: string,
): Services {
  // A site's own folder of Wasm may be older than a game.
  const offered = GAMES.filter(({ file }) => wasmDir === undefined || existsSync(join(wasmDir, file)));
  const games = offered.map((game) => ({ key: game.field, code: builtCode(game, wasmDir) }));
  const services = SERVICES.map((contract) => {
    const code = builtCode(contract, wasmDir);
    return { key: contract.field, code, instance: service(operator, contract.title, code, token, wasmDir) };
  });
  const arena = services.find(({ key }) => key === 'arena')?.instance;
  if (arena === undefined) throw new Error('contracts/manifest.txt lists no arena');
  return {
    arena,
    pieces: [...[...games, ...services].map(({ code }) => code), ...services.map(({ instance }) => instance)],
    fields: {
      wasm: Object.fromEntries(games.map(({ key, code }) => [key, code.wasmHash])),
      ...Object.fromEntries(services.map(({ key, instance }) => [key, instance.address])),
      arenaWasm: arena.code.wasmHash,
    },
  };
}

/** The app reads `rpc_url` as `rpcUrl`, and refuses a file that has both. */
const bare = (name: string): string => name.replaceAll(/[\W_]/g, '').toLowerCase();

export function field(fields: unknown, name: string): unknown {
  return Object.entries(fields ?? {}).find(([spelled]) => bare(spelled) === bare(name))?.[1];
}

/** `changes` replace the fields of the same name, however those are spelled. An undefined one is not written. */
export function withFields(fields: unknown, changes: Fields): Fields {
  const changed = Object.keys(changes).map(bare);
  const kept = Object.entries(fields ?? {}).filter(([name]) => !changed.includes(bare(name)));
  return { ...Object.fromEntries(kept), ...changes };
}

/** Undefined for a folder that is new or empty. One that holds something other than a site is refused. */
export function readConfig(folder: string): unknown {
  const file = join(folder, CONFIG);
  if (!existsSync(file)) {
    const isInUse = existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith('.'));
    if (isInUse) throw new Error(`${folder} is not empty, and has no ${CONFIG}; name a new folder, or the site's own`);
    return undefined;
  }
  let config: unknown;
  try {
    config = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (cause) {
    throw new Error(`${file} is not JSON in UTF-8`, { cause });
  }
  if (field(config, 'version') !== 1) throw new Error(`${file} is not this app's, in version 1`);
  return config;
}

/** Reads a config.json as the app does, and refuses what the app would. */
export const siteNetwork = (config: unknown): SiteNetwork | undefined =>
  parseSiteConfig(
    config,
    GAMES.map(({ name }) => name as Game),
  );

/** Undefined unless the network has the site's arena. */
export async function siteArena(network: Network, site: SiteNetwork | undefined): Promise<Arena | undefined> {
  if (site?.arena === undefined || (await network.lifetimes.left({ address: site.arena })) === 'missing')
    return undefined;
  return openArena(network, site.arena, arenaOptionsOf(site));
}

function holdsThisApp(folder: string): boolean {
  const page = join(folder, PAGE);
  const text = statSync(page, { throwIfNoEntry: false })?.isFile() ? readFileSync(page, 'utf8') : '';
  return PAGES_MARKS.every((mark) => text.includes(mark));
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Refuses a folder where `writeSite` would fail, or would write over something that is not this app's. */
export function checkFolder(folder: string): void {
  const isOurs = holdsThisApp(folder);
  for (const name of ['', ...readdirSync(BUILT_SITE, { recursive: true, encoding: 'utf8' })]) {
    if (name === CONFIG) continue;
    const [built, target] = [join(BUILT_SITE, name), resolve(folder, name)];
    const place = nearestExisting(target);
    const needsFolder = place !== target || statSync(built).isDirectory();
    const isFree = needsFolder
      ? statSync(place).isDirectory()
      : lstatSync(place).isFile() && (isOurs || readFileSync(place).equals(readFileSync(built)));
    if (!isFree) throw new Error(`${place} is not this app's, and is in the way; name a new folder, or the site's own`);
    try {
      accessSync(needsFolder ? place : dirname(place), constants.W_OK);
    } catch (cause) {
      throw new Error(`${place} cannot be written`, { cause });
    }
  }
}

/** The configuration goes first and whole, so a folder that was left half written is still known as a site. */
export function writeSite(folder: string, config: Fields): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, DRAFT), `${JSON.stringify(config, null, 2)}\n`);
  renameSync(join(folder, DRAFT), join(folder, CONFIG));
  cpSync(BUILT_SITE, folder, { recursive: true, filter: (path) => path !== join(BUILT_SITE, CONFIG) });
}
