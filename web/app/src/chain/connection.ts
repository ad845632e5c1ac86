// The way to the configured network, and the player who signs there.

import { Keypair } from '@stellar/stellar-sdk';
import {
  createClient,
  loadRules,
  RELEASED_HASHES,
  type Client,
  type ClientOptions,
  type Game,
  type Signer,
  type Wallet,
} from 'dots-and-boxes-client';
import { sleep, toHex } from 'dots-and-boxes-client/helpers';

import { shortAddress } from '../base/format.ts';
import { ACCOUNT, notLoaded, Problem } from '../base/problem.ts';
import { byGame } from '../games/registry.ts';
import { savedChannels } from '../store/channels.ts';
import { hashesOf, isTestNetwork, loadNetwork, type Network } from '../store/config.ts';
import {
  agreedSecret,
  askToKeepKeys,
  savedAccount,
  savedCardKey,
  savedSessionKey,
  type PlayerKind,
} from '../store/keys.ts';
import { quietMilliseconds } from '../store/outage.ts';
import { confirmFee } from './approval.ts';
import { outboxStore } from './outbox/transactions.ts';
import { waitingFor } from './outage-monitor.ts';

export interface Player {
  kind: PlayerKind;
  address: string;
  signer: Signer;
}

export interface Connection {
  network: Network;
  /** The page's only one, so all its matches share one poll and one socket for each relay. It has no signer. */
  client: Client;
  /** What `client` was made from. */
  options: ClientOptions;
  player: Player | undefined;
}

export type SignedIn = Connection & { player: Player };

const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1)[:/]/;

export const keyPlayer = (keypair: Keypair): Player => ({
  kind: 'built-in',
  address: keypair.publicKey(),
  signer: keypair,
});

/** New matches use the configured code; those of every release can be opened. */
const trustedHashes = (network: Network): Record<Game, string[]> =>
  byGame((game) => [...hashesOf(network, game), ...RELEASED_HASHES[game]]);

/** One for this browser, made when a match first needs it. It is stored before any card is sealed with it. */
async function cardKey(): Promise<string> {
  const key = savedCardKey.read()?.key ?? (await agreedSecret('card-key', toHex(Keypair.random().rawSecretKey())));
  if (savedCardKey.read() === undefined && savedCardKey.write({ key })) askToKeepKeys();
  return key;
}

function optionsFor(network: Network): ClientOptions {
  return {
    rpcUrl: network.rpcUrl,
    networkPassphrase: network.passphrase,
    allowHttp: isTestNetwork(network),
    wasmHashes: trustedHashes(network),
    cardKey,
    pollMilliseconds: LOOPBACK.test(network.rpcUrl) ? 400 : 1000,
    headers: network.headers,
    confirmFee,
    outboxStore,
    relays: network.relays,
    // Only a match that is on screen, or defended, asks for it.
    instant: false,
    channelStore: savedChannels,
  };
}

type Shared = Pick<Connection, 'client' | 'options'>;

let opening: Promise<Shared> | undefined;

function sharedClient(network: Network): Promise<Shared> {
  async function open(): Promise<Shared> {
    const options = { ...optionsFor(network), engine: await loadRules() };
    if (quietMilliseconds() > 0) await sleep(quietMilliseconds());
    return { client: await createClient(options), options };
  }
  return (opening ??= open().catch((error: unknown) => {
    opening = undefined;
    throw error;
  }));
}

async function connectAs<Who extends Player | undefined>(
  network: Network,
  player: Who,
): Promise<Connection & { player: Who }> {
  return { network, ...(await waitingFor(sharedClient(network))), player };
}

/** The Wallets Kit is large, so it loads only for those who use a wallet. */
async function walletPlayer(network: Network, choose: boolean): Promise<Player | undefined> {
  const { chooseWallet, walletInUse } = await import('./wallet.ts').catch(notLoaded);
  if (choose && !(await chooseWallet(network))) return undefined;
  const opened = walletInUse(network);
  return opened && { kind: 'wallet', address: opened.address, signer: opened.wallet };
}

function builtInPlayer(network: Network): Player | undefined {
  const secret = isTestNetwork(network) ? savedAccount(network.passphrase).read()?.builtInSecret : undefined;
  return secret === undefined ? undefined : keyPlayer(Keypair.fromSecret(secret));
}

/** The player in use, and then the built-in key, which keeps its seats and its money while a wallet is connected. */
export function heldPlayers({ network, player }: Connection): Player[] {
  const builtIn = builtInPlayer(network);
  return [player, builtIn?.address === player?.address ? undefined : builtIn].filter((each) => each !== undefined);
}

export const playerAmong = (connection: Connection, addresses: readonly string[]): Player | undefined =>
  heldPlayers(connection).find(({ address }) => addresses.includes(address));

export const connectToWatch = async (): Promise<Connection> => connectAs(await loadNetwork(), undefined);

/** Connects as whoever played here last, if anybody did. It never prompts. */
export async function connect(): Promise<Connection> {
  const network = await loadNetwork();
  const kind = savedAccount(network.passphrase).read()?.kind;
  if (kind === 'wallet') return connectAs(network, await walletPlayer(network, false));
  return connectAs(network, kind === 'built-in' ? builtInPlayer(network) : undefined);
}

export async function signInWithWallet(): Promise<SignedIn> {
  const network = await loadNetwork();
  const player = await walletPlayer(network, true);
  if (player === undefined) throw new Problem('No wallet was connected.');
  const account = savedAccount(network.passphrase);
  account.write({ ...account.read(), kind: 'wallet', walletAddress: player.address });
  return connectAs(network, player);
}

/** Makes the key if this browser has none, and funds it if the network does not know it. */
export async function signInWithBuiltInKey(): Promise<SignedIn> {
  const network = await loadNetwork();
  if (!isTestNetwork(network)) throw new Problem('The built-in key is for test networks only. Connect a wallet.');
  const account = savedAccount(network.passphrase);
  const builtInSecret =
    account.read()?.builtInSecret ?? (await agreedSecret(`account:${network.passphrase}`, Keypair.random().secret()));
  account.write({ kind: 'built-in', builtInSecret });
  const connection = await connectAs(network, keyPlayer(Keypair.fromSecret(builtInSecret)));
  await waitingFor(connection.client.network.requestAirdrop(connection.player.address));
  return connection;
}

/** Connects with a player: the wallet in use, else the built-in key on a test network, else a wallet to be chosen. */
export async function signIn(): Promise<SignedIn> {
  const { player, ...connection } = await connect();
  if (player?.kind === 'wallet') return { ...connection, player };
  return isTestNetwork(connection.network) ? signInWithBuiltInKey() : signInWithWallet();
}

export function signOut({ passphrase }: Network): void {
  const account = savedAccount(passphrase);
  account.write({ ...account.read(), kind: undefined });
}

/** For work that nobody is waiting on: an outage raises no banner. */
export async function connectQuietly(): Promise<Connection> {
  const network = await loadNetwork();
  return { network, ...(await sharedClient(network)), player: undefined };
}

/** A wallet's account, whether or not it is connected now. The wallet is looked for only when it has to sign. */
export function walletOnCall(network: Network, address: string): Player {
  const signer: Wallet = {
    getAddress: () => Promise.resolve({ address }),
    async signTransaction(xdr, options) {
      const isInUse = savedAccount(network.passphrase).read()?.kind === 'wallet';
      const opened = isInUse ? (await import('./wallet.ts').catch(notLoaded)).walletInUse(network) : undefined;
      if (opened?.address !== address) throw new Problem(`Connect ${shortAddress(address)}.`, [ACCOUNT]);
      return opened.wallet.signTransaction(xdr, options);
    },
  };
  return { kind: 'wallet', address, signer };
}

/** Whether a wallet's account is connected, or has a session key here. */
export function canSignFor({ passphrase }: Network, address: string): boolean {
  const { kind, walletAddress = address } = savedAccount(passphrase).read() ?? {};
  return (kind === 'wallet' && walletAddress === address) || savedSessionKey(passphrase, address).read() !== undefined;
}

/** The account in use, then the built-in key. Only a save from before `walletAddress` needs the Wallets Kit. */
export async function ownAddresses(network: Network): Promise<string[]> {
  const { kind, walletAddress } = savedAccount(network.passphrase).read() ?? {};
  const wallet = kind === 'wallet' && (walletAddress ?? (await walletPlayer(network, false))?.address);
  return [wallet, builtInPlayer(network)?.address].filter((address) => typeof address === 'string');
}
