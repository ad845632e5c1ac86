// The watchtower, on a device of its own. Only surges and the relay's faults reach it.

import { PASSPHRASE, TOWER, type Venue } from '../world/chain.ts';
import { Disk } from '../world/disk.ts';
import { type Device, Process } from '../world/process.ts';
import type { Program } from '../world/program.ts';
import { RPC_URL } from '../world/rpc.ts';

export function startTower(device: Device, program: Program, venue: Venue, relays: readonly string[]): void {
  const process = new Process(device);
  const log = (line: string): void => device.timeline.note(device.name, line);
  const network = {
    name: 'Simulated',
    rpcUrl: RPC_URL,
    passphrase: PASSPHRASE,
    wasm: venue.hashes,
    arena: venue.arena,
    relays,
  };
  process.after(0, () => {
    const library = program(new Disk().hostFor(process, log));
    void library.runWatchtower({ config: { version: 1, network }, key: TOWER, log });
  });
}
