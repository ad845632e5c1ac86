// Brings a story's faults about, and keeps the record of when each was in force.

import { Asset, type Keypair, Operation } from '@stellar/stellar-sdk';

import type { Incident } from './oracle.ts';
import type { Cheat } from './players/cheat.ts';
import type { Cue, Fault, Story } from './story.ts';
import { BYSTANDER, type Chain, XLM } from './world/chain.ts';
import type { Disk } from './world/disk.ts';
import type { Device, Process } from './world/process.ts';
import type { Relay } from './world/relay.ts';
import type { Hazard, RpcLine } from './world/rpc.ts';
import { SECOND, type Timeline } from './world/timeline.ts';

/** The reserve, and 0.02 XLM. */
const THIN_BALANCE = XLM + XLM / 50n;
const RELAY_FAULTS = { 'relay-cut': 'cut', 'relay-mute': 'mute', 'relay-limited': 'limited' } as const;

type Surge = Extract<Fault, { kind: 'surge' }>;

/** The parts of a run that a fault can strike. */
interface Run {
  readonly story: Story;
  readonly chain: Chain;
  readonly timeline: Timeline;
  readonly rpc: RpcLine;
  readonly relays: readonly Relay[];
  readonly disk: Disk;
  readonly device: Device;
  readonly process: Process;
  readonly sessionKey: Keypair | undefined;
  readonly flooder: Cheat | undefined;
  /** Ends the player's program, and gives the way to start it again. */
  kill(losesStore: boolean): () => void;
}

export class Faults {
  readonly incidents: Incident[] = [];
  readonly #run: Run;
  readonly #cued = new Set<Cue>();
  readonly #surges = new Set<Surge>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Only the first of each counts. */
  cue(cue: Cue): void {
    if (this.#cued.has(cue) || (cue === 'send' && !this.#cued.has('strike'))) return;
    this.#cued.add(cue);
    const { story, timeline } = this.#run;
    for (const fault of story.faults.filter((each) => each.cue === cue)) {
      timeline.after(fault.delay * SECOND, () => this.begin(fault));
    }
  }

  async begin(fault: Fault): Promise<void> {
    const { timeline } = this.#run;
    timeline.note('FAULT', JSON.stringify({ ...fault, cue: undefined, delay: undefined }));
    if (fault.kind === 'request') return void this.#loseRequest(fault);
    this.#record(fault);
    const end = await this.#inflict(fault);
    if (end === undefined) return;
    timeline.after(fault.seconds * SECOND, () => {
      timeline.note('FAULT', `${fault.kind} is over`);
      return end();
    });
  }

  #record(fault: Fault): void {
    const from = this.#run.timeline.now;
    this.incidents.push({ ...fault, from, until: from + fault.seconds * SECOND });
  }

  #loseRequest(fault: Extract<Fault, { kind: 'request' }>): void {
    const { hazards } = this.#run.rpc;
    const hazard: Hazard = (method) => {
      if (method !== (fault.method ?? method)) return undefined;
      hazards.delete(hazard);
      this.#record(fault);
      return fault.mishap;
    };
    hazards.add(hazard);
  }

  /** Gives the way to end it, if it has an end. */
  async #inflict(fault: Exclude<Fault, { kind: 'request' }>): Promise<(() => unknown) | undefined> {
    const run = this.#run;
    switch (fault.kind) {
      case 'outage': {
        const hazard: Hazard = () => fault.mishap;
        run.rpc.hazards.add(hazard);
        return () => run.rpc.hazards.delete(hazard);
      }
      case 'surge':
        this.#surges.add(fault);
        await this.#congest();
        return () => this.#surges.delete(fault) && this.#congest();
      case 'thin-key':
        await this.#thinKey();
        return undefined;
      case 'full-disk':
        run.disk.fullness += 1;
        return () => (run.disk.fullness -= 1);
      case 'clock-step':
        run.device.skew += fault.by * SECOND;
        return undefined;
      case 'freeze':
      case 'sleep':
      case 'nap':
        run.process[fault.kind === 'freeze' ? 'freeze' : 'sleep'](fault.seconds * SECOND);
        return () => undefined;
      case 'lost-store':
      case 'restart':
        return run.kill(fault.kind === 'lost-store');
      case 'flood':
        run.flooder?.flood(fault.seconds);
        return () => undefined;
      default: {
        const name = RELAY_FAULTS[fault.kind];
        for (const relay of run.relays) {
          relay.faults[name] += 1;
          if (name === 'cut') relay.dropConnections();
        }
        return () => run.relays.forEach((relay) => (relay.faults[name] -= 1));
      }
    }
  }

  /** The dearest surge is the one that counts. */
  async #congest(): Promise<void> {
    const [dearest] = [...this.#surges].sort((one, other) => other.inclusionFee - one.inclusionFee);
    const { inclusionFee = 0, reported, queueFull, dropAfter } = dearest ?? {};
    await this.#run.chain.result('devnet_congest', { inclusionFee, reported, queueFull, dropAfter });
  }

  /** As if other matches had used it up. Someone else pays, so the key's sequence number stays as it is. */
  async #thinKey(): Promise<void> {
    const { chain, sessionKey } = this.#run;
    if (sessionKey === undefined) throw new Error('This story has no session key.');
    const amount = (Number((await chain.account(sessionKey)).balance - THIN_BALANCE) / Number(XLM)).toFixed(7);
    const payment = {
      source: sessionKey.publicKey(),
      destination: BYSTANDER.publicKey(),
      asset: Asset.native(),
      amount,
    };
    await chain.send([BYSTANDER, sessionKey], Operation.payment(payment));
  }
}
