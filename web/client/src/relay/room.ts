// Matches' messages, carried by any number of Nostr relays. Import it on demand: it brings nostr-tools.

import { toBase64 } from '../engine/base64.ts';
import { badInput } from '../engine/input.ts';
import { Alarm, sleep } from '../network/time.ts';
import { RECHECK_MS } from './connection.ts';
import { CheckQueue, Verifier } from './verifier.ts';
import { Link, MAX_ROOMS } from './link.ts';
import { checkRelays } from './urls.ts';
import { HEX_64, MAX_MESSAGE_BYTES, openWire } from './wire.ts';

const UNREACHABLE_MS = 2750;
/** A page that was busy or frozen runs its timers first. This lets it read the answers that came meanwhile. */
const GRACE_MS = 250;
/** More than a strict relay makes a message wait. */
const DELIVERY_MS = 10_000;

export interface RoomOptions {
  /** 64 hex digits that name one match's channel. */
  topic: string;
  /** How long a relay is asked to keep what is said. Default: 30 days. */
  keepSeconds?: number;
  /** How many messages of known senders are heard in a second, and how many of strangers. Default: 10. */
  checksPerSecond?: number;
  /**
   * Gets each message that passed the limits. Returns whether a player of the match really signed it (the caller
   * checks ed25519 inside the bytes). Messages come in any order, and the same bytes are not brought again whatever
   * the verdict was. To throw is to return false. `since` is what the sender gave to `say`, or what anyone made up.
   */
  hear(message: Uint8Array, since: number | undefined): boolean;
  /**
   * Called with the first verdict and at each change. True: some relay is connected, has delivered its stored
   * messages, and has echoed what is said or asks for a short wait. False: none has for about 3 seconds.
   */
  reach(reachable: boolean): void;
}

export interface Room {
  /**
   * The sender's whole latest state, in at most `MAX_MESSAGE_BYTES`, and the ledger time at which its position
   * arose. It replaces whatever has not been sent yet. A relay's rate limit holds an urgent one up the least.
   */
  say(message: Uint8Array, since: number | undefined, isUrgent?: boolean): void;
  /** Resolves once some relay has kept what was last said, the room is closed, or ten seconds have passed. */
  delivered(): Promise<void>;
  /**
   * For when this device has been absent. Proves each connection or makes a new one, hears the stored messages, and
   * then calls `reach`, even if the verdict is the same.
   */
  recheck(): void;
  /** Drops whatever has not been sent yet. Neither callback is called again. */
  close(): void;
}

/** One client's relays. Each has one socket, from when the first room opens until the last closes. */
export interface Relays {
  /** Rooms on one topic hear each other. More than `MAX_ROOMS` at once are `bad-input`. */
  openRoom(options: RoomOptions): Room;
}

export function openRelays(urls: readonly string[]): Relays {
  const links = checkRelays(urls).map((url) => new Link(url));
  const checks = new CheckQueue();
  let rooms = 0;
  return {
    openRoom(options) {
      if (rooms >= MAX_ROOMS) throw badInput(`A client follows at most ${MAX_ROOMS} instant matches at once.`);
      const room = openRoom(links, checks, options, () => (rooms -= 1));
      rooms += 1;
      return room;
    },
  };
}

function openRoom(links: readonly Link[], checks: CheckQueue, options: RoomOptions, closed: () => void): Room {
  const topic = options.topic.toLowerCase();
  if (!HEX_64.test(topic)) throw badInput("A room's topic is 64 hexadecimal digits.");

  const wire = openWire(topic, options.keepSeconds);
  const verifier = new Verifier((message, since) => options.hear(message, since), checks, options.checksPerSecond);
  const timeout = new Alarm();
  const memberships = links.map((link) => link.join(wire, verifier, review));
  let reachable: boolean | undefined;
  let isClosed = false;
  /** Set while a delivery is waited for. */
  let delivery: AbortController | undefined;
  const hasDelivered = (): boolean => memberships.some((membership) => membership.hasDelivered);

  function endDelivery(): void {
    delivery?.abort();
    delivery = undefined;
  }

  function announce(verdict: boolean): void {
    if (verdict === reachable) return;
    reachable = verdict;
    options.reach(verdict);
  }

  function startTimeout(extraMs = 0): void {
    if (links.length === 0) timeout.set(0, () => announce(false));
    else timeout.set(UNREACHABLE_MS + extraMs, () => timeout.set(GRACE_MS, () => announce(false)));
  }

  function review(): void {
    if (isClosed) return;
    if (hasDelivered()) endDelivery();
    if (memberships.some(({ isHealthy }) => isHealthy)) {
      timeout.clear();
      announce(true);
    } else if (reachable !== false && !timeout.isSet) startTimeout();
  }

  startTimeout();
  return {
    say(message, since, isUrgent) {
      if (message.length > MAX_MESSAGE_BYTES) throw badInput(`A message has at most ${MAX_MESSAGE_BYTES} bytes.`);
      const payload = { content: toBase64(message), since, isUrgent };
      for (const membership of memberships) membership.say(payload);
    },
    async delivered() {
      if (!isClosed && !hasDelivered()) await sleep(DELIVERY_MS, (delivery ??= new AbortController()).signal);
    },
    recheck() {
      if (isClosed) return;
      for (const membership of memberships) membership.recheck();
      // Forgotten only after the loop, during which a relay that is yet to be rechecked still looks healthy.
      reachable = undefined;
      startTimeout(RECHECK_MS);
    },
    close() {
      if (isClosed) return;
      isClosed = true;
      timeout.clear();
      endDelivery();
      verifier.close();
      for (const membership of memberships) membership.leave();
      closed();
    },
  };
}
