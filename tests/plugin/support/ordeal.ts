// Every kind of paid action over a network that misbehaves, checked against the ledger.

import assert from 'node:assert/strict';

import { scValToNative } from '@stellar/stellar-sdk';

import { FAULT_SEED, injectFaults, ledgerOf, type Paid, seeded } from '../../support/faults.ts';
import { corridor } from './corridor.ts';
import type { Plugin } from './plugin.ts';
import type { Running } from './running.ts';
import { variantOf } from './variant.ts';

const MOST_RUNS = 60;

/** Runs a command until the user has its result, which it gives. `expected` are the transactions that it takes. */
type Act = (words: string, ...expected: string[]) => Promise<string>;

function textOf({ returned }: Paid): string {
  const value: unknown = returned && scValToNative(returned);
  return value instanceof Uint8Array ? Buffer.from(value).toString('hex') : String(value);
}

async function matches(plugin: Plugin, act: Act, round: number): Promise<void> {
  const wasm = await variantOf('dots', `round ${round}`);
  const dots = await act(`new -s alice --opponent bob --size 10 --wasm ${wasm} --json`, 'upload', 'create');
  await act(`offer ${dots} draw -s alice`, 'offer');
  await act(`decline ${dots} -s bob`, 'decline');
  await act(`delegate ${dots} helper -s alice`, 'set_delegate');
  await act(`delegate ${dots} --revoke -s alice`, 'revoke_delegate');
  await plugin.playTurns(dots, corridor(10));
  await act(`move ${dots} ${await plugin.run(`hint ${dots} --bot greedy`)} -s alice`, 'play_turn', 'play_turn');
  assert.deepEqual((await plugin.state(dots)).score, [81, 0]);

  const four = await act('new -s alice --opponent bob --game connect-four --clock 1d --json', 'create');
  // The same column again is legal, so only the outbox keeps a second run from playing it.
  await act(`move ${four} d -s alice`, 'drop_piece');
  await act(`move ${four} d -s bob`, 'drop_piece');
  await plugin.devnet.advance({ seconds: 86_401 });
  await act(`claim ${four} -s bob`, 'claim_timeout');
  await act(`offer ${four} rematch -s alice`, 'offer');
  await act(`accept ${four} rematch -s bob`, 'accept');
}

async function arena(plugin: Plugin, act: Act): Promise<void> {
  const challenge = (): Promise<string> =>
    act('arena challenge -s alice --stake 7 --clock 1h --size 3 --open-for 1d --json', 'challenge');
  await act(`arena cancel ${await challenge()} -s alice`, 'cancel');
  assert.equal(await act('arena withdraw -s alice --json', 'withdraw'), '70000000');

  const settled = await act(`arena accept ${await challenge()} -s bob --stake 7 --json`, 'accept');
  await act(`resign ${settled} -s alice`, 'resign');
  await act(`arena settle ${settled} -s alice`, 'settle');

  const id = await plugin.run('arena challenge -s alice --stake 3 --clock 1h --size 3');
  await plugin.run(`resign ${await plugin.run(`arena accept ${id} -s bob --stake 3`)} -s alice`);
  assert.equal(await act('arena collect -s bob --json', 'settle', 'withdraw'), '200000000');
}

/** Goes through whole rounds until it has taken `count` actions, and gives the tallies. */
export async function ordeal(plugin: Plugin, count: number): Promise<Record<string, number>> {
  const { devnet, relay } = plugin;
  const random = seeded(FAULT_SEED);
  const tally: Record<string, number> = { actions: 0 };
  const add = (name: string, times = 1): void => void (tally[name] = (tally[name] ?? 0) + times);

  const act: Act = async (words, ...expected) => {
    const paidSince = await ledgerOf(devnet);
    let running: Running | undefined;
    const faults = injectFaults(relay, devnet, Math.floor(random() * 1e9), () => running?.stop());
    let [log, status]: [string, number | null] = ['', null];
    for (let runs = 0; status !== 0; runs += 1) {
      running = plugin.startAlone(`${words} ${plugin.viaRelay}`);
      status = await running.finished();
      log += `${running.output}[exit ${status}]\n`;
      add(`exit ${status ?? 'by kill'}`);
      const isTrouble =
        status === null || status === 4 || /The network is busy|refused .*\(HTTP 40[34]\)/.test(running.output);
      assert.ok(runs < MOST_RUNS && (status === 0 || isTrouble), `${words}\n${log}`);
    }
    faults.stop();
    await faults.flush();
    relay.reset();
    for (const [name, times] of Object.entries(faults.tally)) add(name, times);
    add('actions');
    add('reported from an earlier run', log.includes('It is not sent again') ? 1 : 0);

    const paid = await paidSince();
    const shown = paid.map(({ what, succeeded }) => (succeeded ? what : `failed ${what}`));
    assert.deepEqual(shown, expected, `${words}\n${log}\nThe ledger has: ${shown.join()}`);
    assert.doesNotMatch(log, /too old for this server|failed, and changed nothing/);
    const source = /-s (\w+)/.exec(words)?.[1] ?? '';
    const left = plugin.startAlone(`pending -s ${source} --json`);
    assert.deepEqual([await left.finished(), left.output], [0, ''], `${words}\n${log}`);
    if (!words.includes('--json')) return '';

    const { address, id, paid: amount } = JSON.parse(running?.stdout ?? '') as Record<string, string | undefined>;
    const told = address ?? id ?? amount ?? '';
    assert.deepEqual([told], paid.slice(-1).map(textOf), `${words}\n${log}`);
    return told;
  };

  await plugin.cli.run('keys', 'generate', 'helper');
  await plugin.newArena();
  for (let round = 0; (tally.actions ?? 0) < count; round += 1) {
    // Each round uploads code of its own.
    await plugin.cli.run('keys', 'fund', 'alice');
    await matches(plugin, act, round);
    await arena(plugin, act);
  }
  return tally;
}
