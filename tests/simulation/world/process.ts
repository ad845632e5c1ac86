// A program on a simulated device, and the globals through which it meets the world.

import type { Random } from './random.ts';
import { drain, SECOND, type Timeline } from './timeline.ts';

/** What a process gets in place of the real network. */
export interface Outside {
  fetch(from: Process, init: RequestInit): Promise<Response>;
  connect(from: Process, url: string): WebSocket;
}

/** What outlives a process. */
export interface Device {
  readonly name: string;
  readonly timeline: Timeline;
  readonly random: Random;
  readonly outside: Outside;
  /** How far its clock is ahead, in milliseconds. */
  skew: number;
  /** Told of an error that would have ended a real process. */
  crash(error: unknown): void;
}

/** Processes share no promises, so whatever runs belongs to the one whose event came last. */
let running: Process | undefined;

/** Node's kind of timer, as far as a program that also runs in a page can use it. */
class Timer {
  isCleared = false;

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }
}

export class Process {
  readonly device: Device;
  /** Called when it is killed or put to sleep. */
  readonly connections = new Set<() => void>();
  #isAlive = true;
  /** It is frozen, or waits for the disk, until then. */
  #busyUntil = 0;
  /** What has come for it meanwhile. */
  readonly #backlog: (() => void)[] = [];
  /** When its monotonic clock read zero. */
  #origin: number;

  constructor(device: Device) {
    this.device = device;
    this.#origin = device.timeline.now;
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  get isAwake(): boolean {
    return this.#isAlive && this.device.timeline.now >= this.#busyUntil;
  }

  elapsed(): number {
    return this.device.timeline.now - this.#origin;
  }

  /** Runs `task` inside the process, unless that is dead by then. A frozen one runs it when it thaws. */
  after(milliseconds: number, task: () => void, isWanted = (): boolean => true): void {
    this.device.timeline.after(milliseconds, () => {
      if (!this.#isAlive || !isWanted()) return undefined;
      return this.#backlog.push(task) === 1 ? this.#work() : undefined;
    });
  }

  setTimeout(task: () => void, milliseconds = 0): Timer {
    const timer = new Timer();
    const due = this.elapsed() + Math.max(1, milliseconds);
    const wait = (): void => this.after(due - this.elapsed(), ring, () => !timer.isCleared);
    const ring = (): void => {
      if (timer.isCleared) return;
      if (this.elapsed() < due) wait();
      else task();
    };
    wait();
    return timer;
  }

  /** A synchronous call has taken this long, which holds up whatever comes next. */
  spend(milliseconds: number): void {
    this.#busyUntil = Math.max(this.#busyUntil, this.device.timeline.now) + milliseconds;
  }

  /** Nothing more runs for this long. Gives how much later that ends than what it was waiting for already. */
  freeze(milliseconds: number): number {
    const longer = Math.max(milliseconds - Math.max(this.#busyUntil - this.device.timeline.now, 0), 0);
    this.spend(longer);
    return longer;
  }

  /** A freeze in which the monotonic clock stops and connections break. */
  sleep(milliseconds: number): void {
    this.#origin += this.freeze(milliseconds);
    this.#disconnect();
  }

  kill(): void {
    this.#isAlive = false;
    this.#disconnect();
  }

  async #work(): Promise<void> {
    const { timeline } = this.device;
    for (let task = this.#backlog[0]; task && this.#isAlive; task = this.#backlog[0]) {
      if (!this.isAwake) return void timeline.after(this.#busyUntil - timeline.now, () => this.#work());
      await enter(this, task);
      this.#backlog.shift();
    }
  }

  #disconnect(): void {
    for (const breakOff of [...this.connections]) breakOff();
  }
}

async function enter(entered: Process, task: () => void): Promise<void> {
  running = entered;
  try {
    task();
  } catch (error) {
    entered.device.crash(error);
  }
  await drain();
  running = undefined;
}

function current(): Process {
  if (running === undefined) throw new Error('Only a simulated process may use the time, the network or randomness.');
  return running;
}

/** For good, so a simulation needs a real process to itself. */
export function replaceGlobals(): void {
  Object.assign(globalThis, {
    setTimeout: (task: () => void, milliseconds?: number) => current().setTimeout(task, milliseconds),
    clearTimeout(timer?: Timer) {
      if (timer) timer.isCleared = true;
    },
    fetch: (_url: string, init: RequestInit) => current().device.outside.fetch(current(), init),
    WebSocket: function (url: string) {
      return current().device.outside.connect(current(), url);
    },
  });
  performance.now = () => current().elapsed();
  Date.now = () => {
    const { timeline, skew } = current().device;
    return timeline.epoch * SECOND + timeline.now + skew;
  };
  Math.random = () => current().device.random.fraction();
  crypto.getRandomValues = (array) => {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(
      current().device.random.bytes(array.byteLength),
    );
    return array;
  };
  crypto.randomUUID = () => {
    const part = (bytes: number): string => current().device.random.bytes(bytes).toString('hex');
    return `${part(4)}-${part(2)}-${part(2)}-${part(2)}-${part(6)}`;
  };
  AbortSignal.timeout = (milliseconds) => {
    const limit = new AbortController();
    current().setTimeout(() => limit.abort(new DOMException('The time is up.', 'TimeoutError')), milliseconds);
    return limit.signal;
  };
  process.on('unhandledRejection', (error) => {
    if (running === undefined) throw error;
    running.device.crash(error);
  });
}
