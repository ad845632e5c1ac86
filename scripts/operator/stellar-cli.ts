// The Stellar CLI's part: it knows the named networks and identities, reads arguments, and signs.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

import { TransactionBuilder } from '@stellar/stellar-sdk';
import type { Wallet } from 'dots-and-boxes-client';
import { parse } from 'smol-toml';

import { type Code, constructorInputs } from './pieces.ts';

export interface Endpoint {
  readonly rpcUrl: string;
  readonly networkPassphrase: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** A network, as the CLI stores it. */
interface NetworkFile {
  rpc_url?: unknown;
  rpc_headers?: [string, string][];
  network_passphrase?: unknown;
}

/** A line of `stellar env` that chooses a signer other than the source's own key. A secret's line is a comment. */
const CHOSEN_SIGNER = /^(# )?STELLAR_SIGN_WITH_(KEY=|(LEDGER|LAB)='?true)/m;

function stellar(args: string[], variables: NodeJS.ProcessEnv = {}, input?: string): string {
  const env = { ...process.env, ...variables };
  const { error, status, stdout, stderr } = spawnSync('stellar', args, { env, input, encoding: 'utf8' });
  if (error) throw new Error('the Stellar CLI is missing; install it, or run: make build', { cause: error });
  if (status !== 0) throw new Error(`the Stellar CLI failed:\n${(stderr || stdout).trim()}`);
  return stdout.trim();
}

function settingsFolder(): string {
  const home = process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config');
  const usual = [join(home, 'stellar'), join(home, 'soroban')].find((folder) => existsSync(folder));
  return stellar(['env', 'STELLAR_CONFIG_HOME']) || (usual ?? join(home, 'stellar'));
}

/** The CLI lists a stored network without its secrets, so only a built-in one can be taken from the list. */
function builtInNetwork(name: string): NetworkFile | undefined {
  const listed = stellar(['network', 'ls', '--long']).split('\n\n');
  const entry = listed.find((text) => text.startsWith(`Name: ${name}\n`));
  if (entry === undefined) return undefined;
  return {
    rpc_url: /^RPC url: (.*)$/m.exec(entry)?.[1],
    network_passphrase: /^Network passphrase: (.*)$/m.exec(entry)?.[1],
  };
}

function storedNetwork(file: string): NetworkFile {
  try {
    return parse(readFileSync(file, 'utf8'));
  } catch (cause) {
    // The parser's message would quote the file, which may hold a key.
    throw new Error(`${file} cannot be read as TOML`, { cause });
  }
}

/** The network of this name, whatever a `.env` file or the CLI's variables say. */
export function namedNetwork(name: string): Endpoint {
  const file = join(settingsFolder(), 'network', `${name}.toml`);
  const found = existsSync(file) ? storedNetwork(file) : builtInNetwork(name);
  const { rpc_url: rpcUrl, rpc_headers: headers = [], network_passphrase: networkPassphrase } = found ?? {};
  if (typeof rpcUrl !== 'string' || !URL.canParse(rpcUrl) || typeof networkPassphrase !== 'string') {
    throw new Error(`the Stellar CLI has no RPC for a network named ${name}; give it one with: stellar network add`);
  }
  return { rpcUrl, networkPassphrase, headers: Object.fromEntries(headers) };
}

/**
 * The CLI prefers its variables to `--network`, its older `SOROBAN_` ones to those, and fills any that is unset
 * from a `.env` file. So all are set. The list of headers cannot be empty, and gets one that changes nothing.
 */
function pinnedTo({ rpcUrl, networkPassphrase, headers }: Endpoint): NodeJS.ProcessEnv {
  const lines = Object.entries({ accept: '*/*', ...headers }).map(([name, value]) => `${name}: ${value}`);
  const settings = Object.entries({
    RPC_URL: rpcUrl,
    NETWORK_PASSPHRASE: networkPassphrase,
    RPC_HEADERS: lines.join('\n'),
  });
  return Object.fromEntries(
    ['STELLAR', 'SOROBAN'].flatMap((prefix) => settings.map(([name, value]) => [`${prefix}_${name}`, value])),
  );
}

/** A wallet that has the CLI sign as `source`, with a stored key, the system's key store or a Ledger. */
export function identity(source: string, endpoint: Endpoint): Wallet {
  const address = stellar(['keys', 'address', source]);
  const isChosen = CHOSEN_SIGNER.test(stellar(['env']));
  const variables = { ...pinnedTo(endpoint), ...(isChosen ? {} : { STELLAR_SIGN_WITH_KEY: source }) };
  return {
    getAddress: () => Promise.resolve({ address }),
    signTransaction(unsigned) {
      try {
        return Promise.resolve({ signedTxXdr: stellar(['tx', 'sign'], variables, unsigned) });
      } catch (error) {
        // The client says only that the wallet did not sign.
        console.error((error as Error).message);
        throw error;
      }
    },
  };
}

/** Reads a constructor's arguments as `stellar contract deploy` does, names of identities included. */
export function constructorArguments(
  endpoint: Endpoint,
  payer: string,
  code: Code,
  typed: string[],
): Record<string, unknown> {
  const command = [
    'contract',
    'deploy',
    '--build-only',
    '--source-account',
    payer,
    '--wasm',
    code.path,
    '--',
    ...typed,
  ];
  const [operation] = TransactionBuilder.fromXdr(
    stellar(command, pinnedTo(endpoint)),
    endpoint.networkPassphrase,
  ).operations;
  const func = operation?.type === 'invokeHostFunction' ? operation.func : undefined;
  const values = func?.type === 'hostFunctionTypeCreateContractV2' ? func.value.constructorArgs : [];
  return Object.fromEntries(
    constructorInputs(code).map(({ name, type }, index) => {
      const value = values[index];
      return [name.toString(), value && code.spec.scValToNative<unknown>(value, type)];
    }),
  );
}
