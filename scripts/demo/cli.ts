// The demo through the Stellar CLI, whose network and identities demo.sh has set up.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

import type { Arguments, Player, Route } from './route.ts';

async function stellar(...words: string[]): Promise<string> {
  return (await promisify(execFile)('stellar', words)).stdout.trim();
}

const flags = (args: Arguments): string[] =>
  Object.entries(args).flatMap(([name, value]) => [
    `--${name}`,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);

function invocation(id: string, player: Player, name: string, args: Arguments = {}): string[] {
  return ['contract', 'invoke', '--id', id, '--source', player, '--', name, ...flags(args)];
}

export async function openCli(): Promise<Route> {
  const lumens = await stellar('contract', 'id', 'asset', '--asset', 'native');
  return {
    address: (player) => stellar('keys', 'address', player),
    async balance(player) {
      return BigInt(JSON.parse(await stellar(...invocation(lumens, player, 'balance', { id: player }))) as string);
    },
    upload: (file) => stellar('contract', 'upload', '--source', 'alice', '--wasm', file),
    async deploy(wasmHash, args) {
      await stellar(
        'contract',
        'deploy',
        '--source',
        'alice',
        '--wasm-hash',
        wasmHash,
        '--alias',
        'match',
        '--',
        ...flags(args),
      );
    },
    async send(player, name, args) {
      const words = invocation('match', player, name, args);
      console.log(`$ stellar ${words.map((word) => (word.startsWith('[') ? `'${word}'` : word)).join(' ')}`);
      console.log(await stellar(...words));
    },
    read: async (name) => JSON.parse(await stellar(...invocation('match', 'alice', name))) as unknown,
  };
}
