// Locks that processes share, as empty files in one folder. Node has no lock that the system would release.
//
// Whoever wants a lock adds a *ticket* with the next number, and holds the lock once no earlier ticket is left. A
// ticket's name is never used twice, so anyone may remove one that is abandoned: at once if its process has ended, and
// otherwise when it has not been renewed for a while, since a process's id may have gone to another.

import { Alarm, elapsed, sleep } from '../network/time.ts';
import { codeOf, fileNameOf, fs, isOrphan, newMark, path, PRIVATE_FILE, warn } from './node.ts';
import { LostLock } from './table.ts';

const ASK_MS = 20;
const RENEW_MS = 1000;
const ABANDONED_MS = 10_000;
const NUMBER_DIGITS = 12;

export class FileLocks {
  readonly #folder: string;
  readonly #held = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  async exclusively<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
    const lock = `${fileNameOf(name)}.`;
    for (;;) {
      const ticket = this.#draw(lock);
      const renewal = new Alarm();
      try {
        this.#keepRenewed(ticket, renewal);
        if (!(await this.#awaitTurn(lock, ticket))) continue;
        this.#held.add(ticket);
        return await task();
      } finally {
        renewal.clear();
        this.#held.delete(ticket);
        this.#giveBack(ticket);
      }
    }
  }

  /** Throws if a lock was taken away while this process stood still. What its task read may have changed since. */
  checkHeld(): void {
    if (![...this.#held].every((ticket) => fs().existsSync(ticket))) throw new LostLock();
  }

  /** Paths, earliest first. */
  #tickets(lock: string): string[] {
    const names = fs().readdirSync(this.#folder);
    return names.flatMap((name) => (name.startsWith(lock) ? [path().join(this.#folder, name)] : [])).sort();
  }

  #draw(lock: string): string {
    const [, last = 0] = path()
      .basename(this.#tickets(lock).at(-1) ?? '')
      .split('.');
    const number = String(Number(last) + 1).padStart(NUMBER_DIGITS, '0');
    const ticket = path().join(this.#folder, `${lock}${number}.${newMark()}`);
    fs().writeFileSync(ticket, '', { flag: 'wx', mode: PRIVATE_FILE });
    return ticket;
  }

  /** False if the ticket is no good, and another must be drawn. */
  async #awaitTurn(lock: string, ticket: string): Promise<boolean> {
    // A later ticket that is here already may have been checked before this one came, and so hold the lock.
    if (this.#tickets(lock).at(-1) !== ticket) return false;
    const renewals = new Map<string, { readonly date: number | undefined; readonly seenAt: number }>();
    const isAbandoned = (other: string): boolean => {
      const date = fs().statSync(other, { throwIfNoEntry: false })?.mtimeMs;
      const last = renewals.get(other);
      if (last !== undefined && last.date === date) return elapsed() - last.seenAt > ABANDONED_MS;
      renewals.set(other, { date, seenAt: elapsed() });
      return false;
    };
    for (;;) {
      const tickets = this.#tickets(lock);
      const place = tickets.indexOf(ticket);
      if (place <= 0) return place === 0;
      const abandoned = tickets.slice(0, place).filter((other) => isOrphan(other) || isAbandoned(other));
      for (const other of abandoned) fs().rmSync(other, { force: true });
      if (abandoned.length < place) await sleep(ASK_MS);
    }
  }

  #keepRenewed(ticket: string, alarm: Alarm): void {
    alarm.set(RENEW_MS, () => {
      this.#keepRenewed(ticket, alarm);
      try {
        fs().utimesSync(ticket, Date.now() / 1000, Date.now() / 1000);
      } catch (error) {
        // `checkHeld` reports a ticket that has gone.
        if (codeOf(error) !== 'ENOENT') warn(`The lock ${ticket} could not be renewed.`, error);
      }
    });
  }

  /** It lapses by itself, so a failure here must not hide what the task did. */
  #giveBack(ticket: string): void {
    try {
      fs().rmSync(ticket, { force: true });
    } catch (error) {
      warn(`The lock ${ticket} could not be removed.`, error);
    }
  }
}
