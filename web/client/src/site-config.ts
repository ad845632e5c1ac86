// A site's `config.json`, which the app and the watchtower both read. It loads neither the Stellar SDK nor any Wasm.

import * as v from 'valibot';

import { GAMES as ARENA_GAMES } from './arena/games.ts';
import { ClientError } from './engine/errors.ts';
import type { Game } from './engine/state.ts';
import { checkRelays } from './relay/urls.ts';

/** An arena that the site has replaced, with the code that the site had then. */
export interface EarlierArena extends Pick<SiteNetwork, 'wasm' | 'arenaWasm'> {
  readonly arena: string;
}

export interface SiteNetwork {
  readonly name: string;
  readonly rpcUrl: string;
  readonly passphrase: string;
  readonly friendbotUrl?: string;
  /** The hash of each game's code. A site may leave out any game but the arena's. */
  readonly wasm: Readonly<Partial<Record<Game, string>>>;
  readonly arena?: string;
  /** The hash of the arena's code. Only an operator's own build needs it. */
  readonly arenaWasm?: string;
  /** Players can still finish their matches there, and collect. */
  readonly earlierArenas?: readonly EarlierArena[];
  readonly chainLink?: string;
  readonly relays?: string[];
  readonly headers?: Record<string, string>;
  readonly walletConnectProjectId?: string;
}

const PUBLIC_PASSPHRASE = 'Public Global Stellar Network ; September 2015';
const WEB_ADDRESS = v.pipe(v.string(), v.trim(), v.regex(/^https?:\/\/\S+$/));
const HASH = v.pipe(v.string(), v.trim(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/));
const CONTRACT = v.pipe(v.string(), v.trim(), v.regex(/^C[A-Z2-7]{55}$/));
const PROJECT_ID = v.pipe(v.string(), v.trim(), v.regex(/^[\w-]{1,64}$/));

const MAX_EARLIER_ARENAS = 7;
const MAX_HEADERS = 16;
const HEADER = v.tuple([
  v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/)),
  v.pipe(v.string(), v.trim(), v.regex(/^[ -~]{0,4096}$/)),
]);
const HEADER_LIST = v.pipe(v.array(HEADER), v.maxLength(MAX_HEADERS));
/** Checked as a whole, so that a message names the field and quotes no part of it. */
const HEADERS = v.custom<Record<string, string>>(
  (given) => typeof given === 'object' && !Array.isArray(given) && v.is(HEADER_LIST, Object.entries(given ?? {})),
);

const invalid = (what: string, cause?: unknown): ClientError =>
  new ClientError('bad-input', `This site’s config.json ${what}`, { cause });

const RELAYS = v.pipe(
  v.unknown(),
  v.transform((given) => {
    try {
      return checkRelays(given);
    } catch (cause) {
      throw invalid(`has no valid “relays”. ${(cause as ClientError).message}`, cause);
    }
  }),
);

const folded = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();

/** An object whose fields may be spelled in any style: `rpcUrl`, `rpc_url`, `RPC-URL`. */
function fields<Entries extends v.ObjectEntries>(entries: Entries) {
  function respelled(given: Record<string, unknown>): Record<string, unknown> {
    const found = Object.keys(entries).map((name) => {
      const [spelling = name, second] = Object.keys(given).filter((each) => folded(each) === folded(name));
      if (second !== undefined) throw invalid(`has both “${spelling}” and “${second}”.`);
      return [name, given[spelling] ?? undefined] as const;
    });
    return Object.fromEntries(found);
  }
  return v.pipe(v.record(v.string(), v.unknown()), v.transform(respelled), v.object(entries));
}

function schemaFor(games: readonly Game[]) {
  const code = {
    wasm: fields(Object.fromEntries(games.map((game) => [game, game in ARENA_GAMES ? HASH : v.optional(HASH)]))),
    arenaWasm: v.optional(HASH),
  };
  const network = fields({
    name: v.pipe(v.string(), v.regex(/^.{1,40}$/)),
    rpcUrl: WEB_ADDRESS,
    passphrase: v.pipe(v.string(), v.regex(/^.+$/)),
    friendbotUrl: v.optional(WEB_ADDRESS),
    ...code,
    arena: v.optional(CONTRACT),
    earlierArenas: v.optional(v.pipe(v.array(fields({ arena: CONTRACT, ...code })), v.maxLength(MAX_EARLIER_ARENAS))),
    chainLink: v.optional(CONTRACT),
    relays: v.optional(RELAYS),
    headers: v.optional(HEADERS),
    walletConnectProjectId: v.optional(PROJECT_ID),
  });
  return fields({ version: v.literal(1), network: v.optional(network), relays: v.optional(RELAYS) });
}

/** The site's arena, then the earlier ones. */
export const arenasOf = ({ arena, earlierArenas = [] }: SiteNetwork): string[] => [
  ...(arena === undefined ? [] : [arena]),
  ...earlierArenas.map((earlier) => earlier.arena),
];

/** The hashes that the site names for a game or for its arenas, the one in use first. They are trusted there. */
export const hashesOf = (network: SiteNetwork, part: Game | 'arena'): string[] =>
  [network, ...(network.earlierArenas ?? [])].flatMap(
    ({ wasm, arenaWasm }) => (part === 'arena' ? arenaWasm : wasm[part]) ?? [],
  );

/** What `openArena` takes for any of the site's arenas. */
export const arenaOptionsOf = (network: SiteNetwork): { trustedHashes: string[] } => ({
  trustedHashes: ['arena', ...Object.keys(ARENA_GAMES)].flatMap((part) => hashesOf(network, part as Game | 'arena')),
});

/** A network that gives its coins away. */
export const isTestNetwork = (network: SiteNetwork): boolean =>
  network.friendbotUrl !== undefined && network.passphrase !== PUBLIC_PASSPHRASE;

function parse(config: unknown, games: readonly Game[]): { network?: SiteNetwork; relays?: string[] } {
  const result = v.safeParse(schemaFor(games), config);
  if (result.success) return result.output;
  const name =
    v
      .getDotPath(result.issues[0])
      ?.split('.')
      .findLast((key) => !/^\d+$/.test(key)) ?? 'version';
  throw invalid(name === 'version' ? 'is not version 1.' : `has no valid “${name}”.`);
}

/**
 * Takes the file's JSON, and reads the hashes of these games. Gives no network for a site with no play on chain.
 * A wrong field is `bad-input`, and is named but not quoted.
 */
export const parseSiteConfig = (config: unknown, games: readonly Game[]): SiteNetwork | undefined =>
  parse(config, games).network;

/**
 * The relays for casual games, which need no network: the network's list, or else the `relays` beside `version`.
 * It refuses what `parseSiteConfig` does.
 */
export function parseSiteRelays(config: unknown, games: readonly Game[]): string[] {
  const { network, relays = [] } = parse(config, games);
  return network?.relays ?? relays;
}
