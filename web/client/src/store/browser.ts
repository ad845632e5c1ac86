// What the tabs of one site share: IndexedDB and locks. It loads neither the Stellar SDK nor any Wasm.

import { del, get, promisifyRequest, set, update, type UseStore } from 'idb-keyval';

import { sleep } from '../network/time.ts';
import { LostLock } from './table.ts';

const PREFIX = 'dots-and-boxes';
const STORE = 'values';
const LEASE_MS = 5000;
const RENEW_MS = 1000;
const ASK_MS = 100;

/**
 * A database for idb-keyval's functions. It opens at first use, and again if the browser has closed it. A write is
 * on disk before its promise resolves.
 */
export function database(name: string): UseStore {
  let opened: Promise<IDBDatabase> | undefined;

  async function open(): Promise<IDBDatabase> {
    const request = indexedDB.open(`${PREFIX}:${name}`);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const connection = await promisifyRequest(request);
    connection.onclose = () => (opened = undefined);
    return connection;
  }

  return async (mode, use) => {
    opened ??= open().catch((error: unknown) => {
      opened = undefined;
      throw error;
    });
    return use((await opened).transaction(STORE, mode, { durability: 'strict' }).objectStore(STORE));
  };
}

interface Lease {
  version: 1;
  holder: string;
  /** In Unix milliseconds, since tabs share no other clock. */
  until: number;
}

const leases = database('leases');
/** For each lease that this page holds, the way to renew it, which gives false if it has been lost. */
const renewals = new Set<() => Promise<boolean>>();

/** A lock that its holder has to renew, so that a closed tab lets go of it. */
async function underLease<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
  const holder = crypto.getRandomValues(new Uint32Array(3)).join('');

  /** Once it has had the lease, it never takes it back from another. */
  async function take(isRenewal: boolean): Promise<boolean> {
    let isTaken = false;
    const claim = (old?: Lease): Lease => {
      if (isRenewal && old?.holder !== holder) return old ?? { version: 1, holder: '', until: 0 };
      const left = (old?.until ?? 0) - Date.now();
      // A lease with more left than any is given was taken before the clock was put back.
      if (old && old.holder !== holder && left > 0 && left <= LEASE_MS) return old;
      isTaken = true;
      return { version: 1, holder, until: Date.now() + LEASE_MS };
    };
    await update(name, claim, leases);
    return isTaken;
  }

  const renew = (): Promise<boolean> => take(true);

  async function hold(until: AbortSignal): Promise<void> {
    for (;;) {
      await sleep(RENEW_MS, until);
      if (until.aborted) break;
      await renew();
    }
    if ((await get<Lease>(name, leases))?.holder === holder) await del(name, leases);
  }

  while (!(await take(false))) await sleep(ASK_MS);
  renewals.add(renew);
  const done = new AbortController();
  // The lease lapses by itself, so a failure to renew or end it must not hide what the task did.
  const held = hold(done.signal).catch(reportError);
  try {
    return await task();
  } finally {
    renewals.delete(renew);
    done.abort();
    await held;
  }
}

/** Runs `task` while no other of that name runs, in any tab. A page on plain HTTP has no Web Locks. */
export async function exclusively<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
  return 'locks' in navigator ? navigator.locks.request(`${PREFIX}:${name}`, task) : underLease(name, task);
}

/** Writes under a lock. It is refused if this page was frozen for so long that it has lost a lease. */
export async function putExclusively(name: string, value: unknown, store: UseStore): Promise<void> {
  const areHeld = await Promise.all([...renewals].map((renew) => renew()));
  if (!areHeld.every(Boolean)) throw new LostLock();
  await set(name, value, store);
}
