// Run by scripts/demo.sh. Plays the match of docs/cli.md, and says what it cost.
// Usage: main.ts WASM cli | main.ts WASM sdk RPC_URL PASSPHRASE

import { drawBoard, type State } from './board.ts';
import { openCli } from './cli.ts';
import { PLAYERS, type Arguments, type Player } from './route.ts';

const [wasm = '', through, rpcUrl = '', passphrase = ''] = process.argv.slice(2);
// With the CLI, no npm package has to be installed.
const route = await (through === 'cli' ? openCli() : (await import('./sdk.ts')).openSdk(rpcUrl, passphrase));

const holdings = async (): Promise<bigint> => (await route.balance('alice')) + (await route.balance('bob'));

/** What the two players pay for a step, between them. */
async function costOf(step: () => Promise<void>): Promise<string> {
  const before = await holdings();
  await step();
  return `${(Number(before - (await holdings())) / 10_000_000).toFixed(7)} XLM`;
}

const readState = async (): Promise<State> => (await route.read('get_state')) as State;

async function call(player: Player, name: string, args: Arguments): Promise<void> {
  console.log();
  await route.send(player, name, { submitter: player, ...args });
  console.log(`\n${drawBoard(await readState())}`);
}

let code = '';
const upload = await costOf(async () => {
  code = await route.upload(wasm);
});
const deployment = await costOf(() =>
  route.deploy(code, { grid_size: 3, player_one: 'alice', player_two: 'bob', match_id: 'match-1' }),
);
const moves = await costOf(async () => {
  await call('alice', 'play', { from: [0, 0], to: [1, 0] });
  await call('bob', 'play', { from: [0, 0], to: [0, 1] });
  await call('alice', 'play', { from: [0, 1], to: [1, 1] });
  await call('bob', 'play', { from: [1, 0], to: [1, 1] });
  await call('bob', 'play', { from: [1, 0], to: [2, 0] });
  await call('alice', 'play', { from: [0, 1], to: [0, 2] });
  await call('bob', 'play', { from: [1, 2], to: [2, 2] });
  await call('alice', 'play', { from: [2, 1], to: [2, 2] });
  await call('bob', 'play', { from: [2, 0], to: [2, 1] });
  await call('alice', 'play_turn', {
    edges: [
      [
        [1, 1],
        [2, 1],
      ],
      [
        [1, 1],
        [1, 2],
      ],
      [
        [0, 2],
        [1, 2],
      ],
    ],
  });
});

const { score } = await readState();
const addresses: unknown[] = await Promise.all(PLAYERS.map((player) => route.address(player)));
const winner = PLAYERS[addresses.indexOf(await route.read('get_winner'))] ?? 'nobody';
console.log(`
Score:  ${PLAYERS.map((player, seat) => `${player} ${score[seat] ?? 0}`).join(', ')}
Winner: ${winner}
Fees:   ${moves} for all the moves
        ${deployment} to deploy the match, nearly all of it rent
        ${upload} to upload the code, once for every match on a network
        The devnet charges the Soroban SDK's rates, which overstate rent: see docs/costs.md.`);
