// Run by scripts/host.sh. docs/deploying.md describes it.

import { mkdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';

import { StrKey } from '@stellar/stellar-sdk';
import { checkRelays } from 'dots-and-boxes-client/relays';

import { SERVICES } from '../contracts.ts';
import { run, say, xlm } from './command.ts';
import { type Estimate, openNetwork, Operator } from './operator.ts';
import { field, readConfig, servicesOf, withFields, writeSite } from './site.ts';
import { reportExpiry } from './status.ts';
import { type Endpoint, identity, namedNetwork } from './stellar-cli.ts';

const USAGE = `usage: host.sh NETWORK SOURCE FOLDER [--yes] [--days N] [--token ADDRESS] [--public-rpc URL]
               [--relay URL]... [--wasm-dir FOLDER]
       host.sh NETWORK FOLDER --status`;
const MAX_DAYS = 180;
/** The app's limit. */
const MAX_NAME_LENGTH = 40;
const OPTIONS = {
  yes: { type: 'boolean', short: 'y' },
  days: { type: 'string', default: '120' },
  token: { type: 'string' },
  'public-rpc': { type: 'string' },
  relay: { type: 'string', multiple: true },
  'wasm-dir': { type: 'string' },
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

async function agrees(question: string): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  for await (const answer of createInterface(process.stdin)) return /^y(es)?$/i.test(answer.trim());
  return false;
}

/** Shows the work and its total, which becomes the operator's budget if it is agreed to. */
async function agreeOnTotal(operator: Operator, work: readonly Estimate[], isAgreed: boolean): Promise<void> {
  const total = work.reduce((sum, { fee }) => sum + fee, 0n);
  for (const { piece, steps, fee } of work) {
    console.error(piece.name.padEnd(20) + steps.join(', ').padEnd(30) + xlm(fee).padStart(14));
  }
  console.error('Total, at most'.padEnd(50) + xlm(total).padStart(14));
  const funds = (await operator.network.balance(operator.address)) ?? 0n;
  if (funds < total) throw new Error(`${operator.address} can spend only ${xlm(funds)}; nothing was paid`);
  if (!isAgreed && !(await agrees(`Pay this from ${operator.address}?`)))
    throw new Error('nothing was paid; --yes agrees in advance');
  operator.budget.limit = total;
}

async function host(name: string, source: string, folder: string, choices: Choices): Promise<void> {
  const days = Number(choices.days);
  if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS) throw new Error(`--days must be from 1 to ${MAX_DAYS}`);
  const token = choices.token?.trim().toUpperCase();
  if (token !== undefined && !StrKey.isValidContract(token)) {
    throw new Error("--token is not a contract's address: 56 characters, starting with C");
  }
  const typedRelays = choices.relay?.flatMap((list) => list.match(/[^\s,]+/g) ?? []);
  const relays = typedRelays && { relays: checkRelays(typedRelays) };
  const endpoint = namedNetwork(name);
  const { config, network } = existingSite(folder, endpoint);
  const rpcUrl = publicRpc(endpoint, choices['public-rpc'] ?? field(network, 'rpcUrl'));
  const operator = await Operator.open(endpoint, identity(source, endpoint));
  const friendbotUrl = await operator.network.friendbotUrl();
  const { pieces, fields } = servicesOf(operator, token, choices['wasm-dir']);
  for (const { field: service } of SERVICES) {
    const earlier = field(network, service);
    if (typeof earlier !== 'string' || earlier === fields[service]) continue;
    throw new Error(
      `${folder} has the ${service} ${earlier}, from another source, token or build; to renew an earlier build's, give its Wasm with --wasm-dir; to replace it, remove it from config.json`,
    );
  }

  const work: Estimate[] = [];
  for (const piece of pieces) work.push(await operator.estimate(piece, days));
  const due = work.filter(({ steps }) => steps.length > 0);
  say(`The network is ${name} (${endpoint.networkPassphrase}). The site will publish the RPC ${rpcUrl}`);
  if (due.length > 0) await agreeOnTotal(operator, due, choices.yes === true);
  // A folder that cannot be made should show before anything is paid.
  mkdirSync(folder, { recursive: true });
  for (const { piece } of due) await operator.provide(piece, days);

  const settings = {
    name: field(network, 'name') ?? name.slice(0, MAX_NAME_LENGTH),
    rpcUrl,
    passphrase: endpoint.networkPassphrase,
    ...relays,
  };
  const faucet = friendbotUrl ? { friendbotUrl } : {};
  writeSite(
    folder,
    withFields(config ?? { version: 1 }, { network: withFields(network, { ...settings, ...faucet, ...fields }) }),
  );
  say(`Paid ${xlm(operator.budget.spent)}. ${folder} is ready to host.`);
}

async function status(name: string, folder: string): Promise<void> {
  const endpoint = namedNetwork(name);
  const { config, network } = existingSite(folder, endpoint);
  if (!network) throw new Error(`${folder} holds no site with a network`);
  if (!(await reportExpiry(await openNetwork(endpoint), config))) process.exitCode = 1;
}

await run(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [network = '', second = '', third = ''] = positionals;
  if (values.help) console.log(USAGE);
  else if (positionals.length !== (values.status ? 2 : 3) || positionals.includes('')) throw new Error(USAGE);
  else await (values.status ? status(network, second) : host(network, second, third, values));
});
