// An arena on a devnet with five-second ledgers, its players, and what they have cost its ledger.

import { setTimeout as sleep } from 'node:timers/promises';

import { Asset, Keypair, rpc } from '@stellar/stellar-sdk';
import { type Client, type ClientOptions, createClient, type Match, type Seat } from 'dots-and-boxes-client';
import { type Arena, type Board, openArena } from 'dots-and-boxes-client/arena';
import { Client as ArenaBindings } from 'dots-and-boxes-client/bindings/arena';

import { walletOf } from '../client/support/wallet.ts';
import { wasmOf } from '../client/support/world.ts';
import { type Devnet, startDevnet } from '../support/devnet.ts';
import { scratchFile } from '../support/scratch.ts';

const LEDGER_SECONDS = 5;
const PAGE = 200;
/** Before each turn but the first. */
const THINK_MILLISECONDS = 300;

export interface Site {
  readonly devnet: Devnet;
  readonly arena: string;
  readonly accounts: readonly Keypair[];
}

export interface Visitor {
  readonly wallet: ReturnType<typeof walletOf>;
  readonly client: Client;
  readonly arena: Arena;
}

export interface Usage {
  readonly transactions: number;
  readonly failed: number;
  readonly stroops: number;
  /** Accounts, and contracts' persistent entries. */
  readonly lastingEntries: number;
  readonly temporaryEntries: number;
  /** As the transactions declared them, which is what a ledger's limits count. */
  readonly writtenBytes: number;
  readonly writtenEntries: number;
}

const settingsOf = ({ rpcUrl, passphrase, relayUrl }: Devnet): ClientOptions => ({
  ...{ rpcUrl, networkPassphrase: passphrase, relays: [relayUrl] },
  ...{ outboxStore: 'memory', channelStore: 'memory' },
});

/** It is set up on a devnet that waits for no ledger, and then started again with a real network's pace. */
export async function startSite(players: number, board: Board, poolSize: number): Promise<Site> {
  const stateFile = await scratchFile('state');
  const quick = await startDevnet({ stateFile });
  const { network } = await createClient({ ...settingsOf(quick), pollMilliseconds: 20 });
  const operator = Keypair.random();
  const accounts = Array.from({ length: players }, () => Keypair.random());
  for (const key of [operator, ...accounts]) await network.requestAirdrop(key.publicKey());
  const upload = async (name: string): Promise<Buffer> =>
    Buffer.from(await network.upload(wasmOf(name), operator), 'hex');
  const token = Asset.native().contractId(quick.passphrase);
  const args = { token, dots_wasm: await upload('dots'), connect_four_wasm: await upload('connect_four') };
  const wasmHash = (await upload('arena')).toString('hex');
  const arena = await openArena(network, await network.deploy(ArenaBindings, { wasmHash, args }, operator));
  for (let number = 0; number < poolSize; number++) await arena.addMatch(board, number, operator);
  await quick.stop();
  return { devnet: await startDevnet({ stateFile, ledgerSeconds: LEDGER_SECONDS }), arena: arena.address, accounts };
}

/** A client of their own, with the default polling. */
export async function visit({ devnet, arena }: Site, account: Keypair): Promise<Visitor> {
  const wallet = walletOf(account);
  const client = await createClient({ ...settingsOf(devnet), signer: wallet });
  return { wallet, client, arena: await openArena(client.network, arena) };
}

export async function age({ devnet }: Site, seconds: number): Promise<void> {
  await devnet.advance({ seconds, ledgers: seconds / LEDGER_SECONDS });
}

/** Plays the seat with a quick bot until the game is over. `seen` is told of each state. */
export async function playOut(
  { client }: Visitor,
  match: Match & { readonly seat: Seat | null },
  seed: number,
  seen?: (moves: number) => void,
): Promise<void> {
  for await (const state of match.follow()) {
    seen?.(state.moves.length);
    if (state.outcome) return;
    if (state.turn !== match.seat || state.finish || state !== match.state) continue;
    if (state.moves.length > 0) await sleep(THINK_MILLISECONDS);
    await match.playTurn(client.engine.botTurn(state, { level: 'greedy', seed }));
  }
}

/** What the transactions of `work` came to. */
export async function usageOf({ devnet }: Site, work: () => Promise<unknown>): Promise<Usage> {
  const server = new rpc.Server(devnet.rpcUrl, { allowHttp: true });
  const { sequence } = await devnet.call<{ sequence: number }>('getLatestLedger');
  await work();
  let page = await server.getTransactions({ startLedger: sequence, pagination: { limit: PAGE } });
  const all = [...page.transactions];
  while (page.transactions.length === PAGE) {
    page = await server.getTransactions({ pagination: { cursor: page.cursor, limit: PAGE } });
    all.push(...page.transactions);
  }
  const sent = all.filter(({ ledger }) => ledger > sequence);
  const created = sent
    .flatMap(({ resultMetaXdr: meta }) => (meta.type === 'v4' ? meta.value.operations : []))
    .flatMap(({ changes }) => changes)
    .flatMap((change) => (change.type === 'ledgerEntryCreated' ? [change.value.data] : []))
    .filter(({ type }) => type !== 'ttl');
  const temporary = created.filter(
    (data) => data.type === 'contractData' && data.value.durability.name === 'temporary',
  );
  const resources = sent.flatMap(({ envelopeXdr: envelope }) => {
    const { ext } = (envelope.type === 'envelopeTypeTxFeeBump' ? envelope.value.tx.innerTx.value : envelope.value).tx;
    return ext.type === 'sorobanData' ? [ext.value.resources] : [];
  });
  return {
    transactions: sent.length,
    failed: sent.filter(({ status }) => status !== rpc.Api.GetTransactionStatus.SUCCESS).length,
    stroops: sent.reduce((sum, { resultXdr }) => sum + Number(resultXdr.feeCharged), 0),
    lastingEntries: created.length - temporary.length,
    temporaryEntries: temporary.length,
    writtenBytes: resources.reduce((sum, { writeBytes }) => sum + writeBytes, 0),
    writtenEntries: resources.reduce((sum, { footprint }) => sum + footprint.readWrite.length, 0),
  };
}
