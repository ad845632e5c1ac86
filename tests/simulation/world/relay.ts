// A Nostr relay (NIP-01) and its WebSockets, in simulated time. It can be cut, go mute, or limit the rate.

import type { Process } from './process.ts';
import { LIMITS, type Limits } from './relay-limits.ts';
import { SECOND, type Timeline } from './timeline.ts';

export interface NostrEvent {
  readonly id: string;
  readonly pubkey: string;
  readonly kind: number;
  readonly created_at: number;
  readonly tags: readonly (readonly string[])[];
  readonly content: string;
}

type Filter = Readonly<Record<string, readonly unknown[] | undefined>> & { readonly limit?: number };

/** While the rate is limited, one event is kept in this long. */
const RATION_MILLISECONDS = 7500;
const SLOW_DOWN = 'rate-limited: slow down';

const tagOf = (event: NostrEvent, name: string): string | undefined => event.tags.find(([tag]) => tag === name)?.[1];

function admits(filter: Filter, event: NostrEvent): boolean {
  const fields: Record<string, unknown> = { ids: event.id, authors: event.pubkey, kinds: event.kind };
  return Object.entries(filter).every(
    ([name, wanted]) => !Array.isArray(wanted) || wanted.includes(fields[name] ?? tagOf(event, name.slice(1))),
  );
}

type Handler = ((event: { readonly data?: string }) => void) | null;

class Socket {
  onopen: Handler = null;
  onmessage: Handler = null;
  onclose: Handler = null;
  readonly subscriptions = new Map<unknown, readonly Filter[]>();
  readonly #owner: Process;
  readonly #relay: Relay;

  constructor(owner: Process, relay: Relay) {
    this.#owner = owner;
    this.#relay = relay;
    owner.connections.add(this.breakOff);
  }

  get address(): string {
    return this.#owner.device.name;
  }

  readonly breakOff = (): void => {
    this.close();
    this.#owner.after(this.#relay.latency, () => this.onclose?.({}));
  };

  send(frame: string): void {
    const { timeline } = this.#owner.device;
    timeline.after(this.#relay.latency, () => this.#relay.receive(this, JSON.parse(frame) as unknown[]));
  }

  close(): void {
    this.#owner.connections.delete(this.breakOff);
    this.#owner.device.timeline.after(this.#relay.latency, () => this.#relay.sockets.delete(this));
  }

  deliver(...frame: unknown[]): void {
    this.#owner.after(this.#relay.latency, () => this.onmessage?.({ data: JSON.stringify(frame) }));
  }
}

export class Relay {
  readonly latency: number;
  readonly sockets = new Set<Socket>();
  /** How many faults of each kind are in force. A mute relay keeps its connections, and says nothing. */
  readonly faults = { cut: 0, mute: 0, limited: 0 };
  /** What it has refused for its rate. */
  readonly refusals = { events: 0, filters: 0 };
  connections = 0;
  /** It keeps events, and shows them to nobody. */
  withholds = false;
  readonly #timeline: Timeline;
  readonly #overhear: (event: NostrEvent, isKept: boolean) => void;
  readonly #stored = new Map<string, NostrEvent>();
  readonly #limits = new Map<string, Limits>();
  #newLimits = LIMITS.none;
  #keptAt = -Infinity;

  /** `overhear` gets each event that a socket sends. */
  constructor(timeline: Timeline, latency: number, overhear: (event: NostrEvent, isKept: boolean) => void) {
    this.#timeline = timeline;
    this.latency = latency;
    this.#overhear = overhear;
  }

  /** The Unix time in whole seconds. */
  get date(): number {
    return this.#timeline.epoch + Math.floor(this.#timeline.now / SECOND);
  }

  /** Each device gets limits of its own. */
  limit(newLimits: () => Limits): void {
    this.#newLimits = newLimits;
  }

  connect(from: Process): WebSocket {
    const socket = new Socket(from, this);
    this.connections += 1;
    this.#timeline.after(this.latency, () => {
      if (this.faults.cut > 0) return void socket.breakOff();
      if (!from.connections.has(socket.breakOff)) return;
      this.sockets.add(socket);
      from.after(this.latency, () => socket.onopen?.({}));
    });
    return socket as unknown as WebSocket;
  }

  dropConnections(): void {
    for (const socket of this.sockets) socket.breakOff();
  }

  receive(socket: Socket, [type, subject, ...filters]: unknown[]): void {
    const isHeard = this.sockets.has(socket) && this.#isUp;
    if (type === 'EVENT') this.#take(socket, subject as NostrEvent, isHeard);
    else if (isHeard && type === 'REQ') this.#subscribe(socket, subject, filters as Filter[]);
    else if (isHeard && type === 'CLOSE') socket.subscriptions.delete(subject);
  }

  /** Of the addressable kinds, it keeps one event for each sender and `d` tag. */
  publish(event: NostrEvent): void {
    const isAddressable = event.kind >= 30_000 && event.kind < 40_000;
    const name = isAddressable ? `${event.kind} ${event.pubkey} ${tagOf(event, 'd') ?? ''}` : event.id;
    if (event.created_at > (this.#stored.get(name)?.created_at ?? 0)) this.#stored.set(name, event);
    for (const socket of this.#isUp ? this.sockets : []) {
      for (const [id, filters] of socket.subscriptions) {
        if (filters.some((filter) => admits(filter, event))) socket.deliver('EVENT', id, event);
      }
    }
  }

  get #isUp(): boolean {
    return this.faults.cut + this.faults.mute === 0;
  }

  #allows({ address }: Socket, what: keyof Limits): boolean {
    const limits = this.#limits.get(address) ?? this.#newLimits();
    this.#limits.set(address, limits);
    const isAllowed = limits[what](this.#timeline.now);
    if (!isAllowed) this.refusals[what] += 1;
    return isAllowed;
  }

  #take(socket: Socket, event: NostrEvent, isHeard: boolean): void {
    const isRationed = this.faults.limited > 0 && this.#timeline.now < this.#keptAt + RATION_MILLISECONDS;
    const isLimited = isRationed || !this.#allows(socket, 'events');
    this.#overhear(event, isHeard && !isLimited);
    if (isHeard) socket.deliver('OK', event.id, !isLimited, isLimited ? SLOW_DOWN : '');
    if (!isHeard || isLimited) return;
    this.#keptAt = this.#timeline.now;
    if (!this.withholds) this.publish(event);
  }

  #subscribe(socket: Socket, id: unknown, filters: readonly Filter[]): void {
    socket.subscriptions.delete(id);
    if (!filters.every(() => this.#allows(socket, 'filters'))) return void socket.deliver('CLOSED', id, SLOW_DOWN);
    socket.subscriptions.set(id, filters);
    const newest = (filter: Filter): NostrEvent[] =>
      [...this.#stored.values()]
        .filter((event) => admits(filter, event))
        .sort((one, other) => other.created_at - one.created_at)
        .slice(0, filter.limit);
    for (const event of new Set(filters.flatMap(newest))) socket.deliver('EVENT', id, event);
    socket.deliver('EOSE', id);
  }
}
