// The socket to one relay: it is made again when it fails, and asked for a sign of life when it is quiet.

import { Alarm, elapsed } from '../network/time.ts';
import { backOffMs, RateLimit } from './rate-limit.ts';
import { type Filter, type Frame, frameIn, MAX_FRAME_LENGTH } from './wire.ts';

const FRAMES_PER_SECOND = 2000;
/** A page cannot ping, so after this much quiet it makes a request. Strict relays take 20 a minute from one address. */
const PROBE_MS = 10_000;
/** A connection that owes an answer for this long is replaced. One that lasts this long ends the back-off. */
export const TIMEOUT_MS = 10_000;
/** The same after the device was absent, when the socket has most likely died unnoticed. */
export const RECHECK_MS = 2000;

export interface ConnectionListener {
  opened(): void;
  /** What a probe asks for, if anything is of use. */
  probeFilter(): Filter | undefined;
  /** Whether the frame is one of a number that was asked for, and so no part of a flood. */
  isAskedFor(frame: Frame): boolean;
  receive(frame: Frame): void;
  lost(isFlooded: boolean): void;
  /** `isAnswering` may have changed. */
  changed(): void;
}

export class Connection {
  readonly #url: string;
  readonly #listener: ConnectionListener;
  readonly #alarms = { connect: new Alarm(), probe: new Alarm(), timeout: new Alarm() };
  #socket: WebSocket | undefined;
  #openedAt: number | undefined;
  /** The one that has not been answered. */
  #probe: { readonly id: string; readonly timeout: number } | undefined;
  #probes = 0;
  #failures = 0;

  constructor(url: string, listener: ConnectionListener) {
    this.#url = url;
    this.#listener = listener;
  }

  get isOpen(): boolean {
    return this.#openedAt !== undefined;
  }

  get isAnswering(): boolean {
    return this.isOpen && this.#probe === undefined;
  }

  /** Connects without any back-off, unless there is a socket. The listener is not called from here. */
  open(): void {
    if (this.#socket === undefined) this.#alarms.connect.set(0, () => this.#connect());
  }

  /** Proves the connection or replaces it, sooner than it otherwise would. */
  recheck(): void {
    if (!this.isOpen) {
      this.close();
      this.open();
    } else if (this.#probe?.timeout !== RECHECK_MS) this.#sendProbe(RECHECK_MS);
  }

  send(frame: string): void {
    if (this.isOpen) this.#socket?.send(frame);
  }

  /** An answer to anything that was asked puts off the next probe. */
  noteAnswer(): void {
    if (this.isAnswering) this.#alarms.probe.set(PROBE_MS, () => this.#sendProbe(TIMEOUT_MS));
  }

  close(): void {
    for (const alarm of Object.values(this.#alarms)) alarm.clear();
    const socket = this.#socket;
    this.#socket = this.#openedAt = this.#probe = undefined;
    if (socket === undefined) return;
    socket.onopen = socket.onmessage = socket.onerror = socket.onclose = null;
    socket.close();
  }

  replace(isFlooded = false): void {
    if (elapsed() - (this.#openedAt ?? Infinity) > TIMEOUT_MS) this.#failures = 0;
    this.close();
    this.#alarms.connect.set(backOffMs(this.#failures++), () => this.#connect());
    this.#listener.lost(isFlooded);
  }

  #connect(): void {
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // As a page on HTTPS does for a ws:// relay. The rooms are told that it is out of reach.
      return void this.replace();
    }
    const frames = new RateLimit(FRAMES_PER_SECOND, FRAMES_PER_SECOND);
    this.#alarms.timeout.set(TIMEOUT_MS, () => this.replace());
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onerror = this.#socket.onclose = () => this.replace();
    this.#socket.onopen = () => {
      this.#openedAt = elapsed();
      this.#alarms.timeout.clear();
      this.noteAnswer();
      this.#listener.opened();
    };
    this.#socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      const length = typeof data === 'string' ? data.length : data.byteLength;
      const frame = typeof data === 'string' && length <= MAX_FRAME_LENGTH ? frameIn(data) : undefined;
      const isAskedFor = frame !== undefined && this.#listener.isAskedFor(frame);
      if (!isAskedFor && frames.take(1 + Math.floor(length / MAX_FRAME_LENGTH)) > 0) this.replace(true);
      else if (frame) this.#receive(frame);
    };
  }

  #receive(frame: Frame): void {
    const isEnd = frame.type === 'stored' || frame.type === 'closed';
    if (!isEnd || this.#probe === undefined || frame.subscription !== this.#probe.id)
      return void this.#listener.receive(frame);
    this.#endProbe();
    this.noteAnswer();
    this.#listener.changed();
  }

  /** Each has a name of its own, so that an answer from before an absence proves nothing. */
  #sendProbe(timeout: number): void {
    this.#endProbe();
    this.#probe = { id: `probe:${this.#probes++}`, timeout };
    const filter = this.#listener.probeFilter() ?? { ids: ['0'.repeat(64)], limit: 1 };
    this.send(JSON.stringify(['REQ', this.#probe.id, filter]));
    this.#alarms.probe.clear();
    this.#alarms.timeout.set(timeout, () => this.replace());
    this.#listener.changed();
  }

  #endProbe(): void {
    if (this.#probe) this.send(JSON.stringify(['CLOSE', this.#probe.id]));
    this.#probe = undefined;
    this.#alarms.timeout.clear();
  }
}
