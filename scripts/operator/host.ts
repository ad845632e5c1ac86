// Run by scripts/host.sh. docs/deploying.md describes it.

import { parseArgs } from 'node:util';

import { checkRelays } from 'dots-and-boxes-client/relays';

import { checkPublicRpc, checkToken } from './checks.ts';
import { run, say, xlm } from './command.ts';
import { type Estimate, openNetwork, Operator } from './operator.ts';
import { estimatePools, hasPools, poolSize, stockPools } from './pool.ts';
import {
  checkFolder,
  field,
  type Fields,
  readConfig,
  servicesOf,
  siteArena,
  siteNetwork,
  withFields,
  writeSite,
} from './site.ts';
import { reportExpiry } from './status.ts';
import { type Endpoint, identity, namedNetwork } from './stellar-cli.ts';
import { earlierArenas, earlierPieces, requireSameServices, tokenOf } from './succession.ts';
import { agreeOnTotal } from './total.ts';

const USAGE = `usage: host.sh NETWORK SOURCE FOLDER [--yes] [--days N] [--token ADDRESS] [--public-rpc URL]
               [--relay URL]... [--wallet-connect PROJECT_ID] [--wasm-dir FOLDER] [--replace] [--pool N]
       host.sh FOLDER --relay URL...
       host.sh NETWORK FOLDER --status`;
const DEFAULT_DAYS = 120;
const MAX_DAYS = 180;
/** The app's limit. */
const MAX_NAME_LENGTH = 40;
const OPTIONS = {
  yes: { type: 'boolean', short: 'y' },
  days: { type: 'string' },
  pool: { type: 'string' },
  token: { type: 'string' },
  'public-rpc': { type: 'string' },
  relay: { type: 'string', multiple: true },
  'wasm-dir': { type: 'string' },
  'wallet-connect': { type: 'string' },
  replace: { type: 'boolean' },
  status: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

type Choices = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

/** The folder's config.json, if it has one, and the `network` in it, which must be the one named. */
function existingSite(folder: string, endpoint: Endpoint): { config: unknown; network: unknown } {
  const config = readConfig(folder);
  const network = field(config, 'network');
  if (network && field(network, 'passphrase') !== endpoint.networkPassphrase) {
    throw new Error(`${folder} is the site of another network`);
  }
  return { config, network };
}

/** Anyone can read config.json, so the operator's own RPC goes there only if it has no key that we can see. */
function publicRpc(endpoint: Endpoint, chosen: unknown): string {
  if (typeof chosen === 'string') {
    const url = URL.parse(chosen);
    if (url?.protocol === 'https:' || url?.protocol === 'http:') return url.href;
    throw new Error("the RPC's address must be an https:// URL");
  }
  const { username, password, search } = new URL(endpoint.rpcUrl);
  if (Object.keys(endpoint.headers).length === 0 && username + password + search === '') return endpoint.rpcUrl;
  throw new Error(
    "this network's RPC takes a key, which a site would publish; name one for players with --public-rpc URL",
  );
}

/** The options that go into config.json as they are. One that is not given leaves the file's own. */
function chosenFields({ relay, pool, 'wallet-connect': projectId }: Choices): Fields {
  return {
    ...(relay && { relays: checkRelays(relay.flatMap((list) => list.match(/[^\s,]+/g) ?? [])) }),
    ...(pool !== undefined && { poolSize: poolSize(pool) }),
    ...(projectId !== undefined && { walletConnectProjectId: projectId.trim() || null }),
  };
}

async function host(name: string, source: string, folder: string, choices: Choices): Promise<void> {
  const days = Number(choices.days ?? DEFAULT_DAYS);
  if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS) throw new Error(`--days must be from 1 to ${MAX_DAYS}`);
  const namedToken = choices.token?.trim().toUpperCase();
  const chosen = chosenFields(choices);
  const endpoint = namedNetwork(name);
  const { config, network } = existingSite(folder, endpoint);
  const rpcUrl = publicRpc(endpoint, choices['public-rpc'] ?? field(network, 'rpcUrl'));
  const operator = await Operator.open(endpoint, identity(source, endpoint));
  if (namedToken !== undefined) await checkToken(operator.network, namedToken);
  const token = namedToken ?? (await tokenOf(operator.network, field(network, 'arena')));
  const friendbotUrl = await operator.network.friendbotUrl();
  const { pieces, fields, arena } = servicesOf(operator, token, choices['wasm-dir']);
  if (!choices.replace) requireSameServices(folder, network, fields);
  const replaced = choices.replace && { earlierArenas: await earlierArenas(operator.network, network, fields.arena) };

  const changes = {
    name: field(network, 'name') ?? name.slice(0, MAX_NAME_LENGTH),
    rpcUrl,
    passphrase: endpoint.networkPassphrase,
    ...(friendbotUrl && { friendbotUrl }),
    relays: field(network, 'relays') ?? field(config, 'relays'),
    ...chosen,
    ...fields,
    ...replaced,
  };
  const next = withFields(config ?? { version: 1 }, { relays: undefined, network: withFields(network, changes) });
  const site = siteNetwork(next);
  if (site && (network === undefined || choices['public-rpc'] !== undefined)) await checkPublicRpc(site);
  checkFolder(folder);
  const stock = { size: hasPools(arena.code) ? poolSize(field(next.network, 'poolSize')) : 0, days };

  const work: Estimate[] = [];
  const earlier = await earlierPieces(operator.network, site, pieces);
  for (const piece of [...pieces, ...earlier]) work.push(await operator.estimate(piece, days));
  const due = work.filter(({ steps }) => steps.length > 0);
  const isReady = due.every(({ steps }) => steps.every((step) => step.startsWith('extend')));
  const opened = stock.size > 0 ? await siteArena(operator.network, site) : undefined;
  const pools = await estimatePools(operator, { arena: opened, code: arena.code, isReady }, stock);
  say(`The network is ${name} (${endpoint.networkPassphrase}). The site will publish the RPC ${rpcUrl}`);
  if (due.length + pools.length > 0) await agreeOnTotal(operator, [...due, ...pools], choices.yes === true);
  for (const { piece } of due) await operator.provide(piece, days);
  const toStock = pools.length > 0 ? (opened ?? (await siteArena(operator.network, site))) : undefined;
  if (toStock) await stockPools(operator, toStock, stock);
  writeSite(folder, next);
  say(`Paid ${xlm(operator.budget.spent)}. ${folder} is ready to host.`);
}

/** A site for casual games, which need no network. Without `--relay`, it brings such a site's app up to date. */
function hostWithRelays(folder: string, choices: Choices): void {
  const config = readConfig(folder);
  if (field(config, 'network')) throw new Error(`${folder} is the site of a network; name that, and who pays`);
  const relays = chosenFields(choices).relays ?? field(config, 'relays');
  const isMeant = relays !== undefined && Object.keys(choices).every((name) => ['relay', 'yes'].includes(name));
  if (!isMeant) throw new Error(USAGE);
  if (checkRelays(relays).length === 0) throw new Error('a site without a network needs a relay');
  checkFolder(folder);
  writeSite(folder, withFields(config ?? { version: 1 }, { relays }));
  say(`Paid nothing. ${folder} is ready to host, with casual games and no play on chain.`);
}

async function status(name: string, folder: string): Promise<void> {
  const endpoint = namedNetwork(name);
  const { config, network } = existingSite(folder, endpoint);
  if (!network) throw new Error(`${folder} holds no site with a network`);
  if (!(await reportExpiry(await openNetwork(endpoint), config))) process.exitCode = 1;
}

await run(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [first = '', second = '', third = ''] = positionals;
  if (values.help) console.log(USAGE);
  else if (positionals.length === 1 && first !== '') hostWithRelays(first, values);
  else if (positionals.length !== (values.status ? 2 : 3) || positionals.includes('')) throw new Error(USAGE);
  else await (values.status ? status(first, second) : host(first, second, third, values));
});
