// A disk in memory, with the calls of node:fs that the client's file stores make. It can be full, or wiped.

import { posix } from 'node:path';

import type { ChannelStore } from 'dots-and-boxes-client';

import type { Process } from './process.ts';

const CALL_MILLISECONDS = 0.1;
const DATABASE_MILLISECONDS = 80;
/** A flush takes as long as this many other calls. */
const FLUSH_CALLS = 20;

interface File {
  readonly text: string;
  mtimeMs: number;
}

const failure = (code: string, path: string): Error => Object.assign(new Error(`${code}: ${path}`), { code });

export class Disk {
  /** While it is above zero, nothing can be written. */
  fullness = 0;
  readonly #folders = new Map<string, Map<string, File>>();
  readonly #rows = new Map<string, string>();
  readonly #refused: () => void;
  #lastPid = 0;

  constructor(refused = (): void => undefined) {
    this.#refused = refused;
  }

  wipe(): void {
    this.#folders.clear();
    this.#rows.clear();
  }

  /** A store that answers later, as IndexedDB does on a slow phone. */
  databaseFor(user: Process): ChannelStore {
    const later = (): Promise<void> => new Promise((resolve) => user.after(DATABASE_MILLISECONDS, resolve));
    return {
      get: (name) => later().then(() => this.#rows.get(name)),
      delete: (name) => later().then(() => this.#rows.delete(name)),
      put: async (name, text) => {
        await later();
        this.#requireRoom(name);
        this.#rows.set(name, text);
      },
    };
  }

  /** Node's `process`, as a new process on this disk sees it. The earlier ones have ended. */
  hostFor(user: Process, warn: (warning: string) => void): object {
    const pid = ++this.#lastPid;
    const modules: Record<string, unknown> = {
      'node:fs': this.#fileSystem(user),
      'node:os': { hostname: () => 'simulated', homedir: () => '/home/player' },
      'node:path': posix,
    };
    return {
      pid,
      platform: 'linux',
      env: {},
      emitWarning: warn,
      getBuiltinModule: (name: string) => modules[name] ?? process.getBuiltinModule(name),
      kill(other: number) {
        if (other !== pid) throw failure('ESRCH', String(other));
      },
    };
  }

  #requireRoom(path: string): void {
    if (this.fullness === 0) return;
    this.#refused();
    throw failure('ENOSPC', path);
  }

  #fileSystem(user: Process): object {
    const spend = (calls: number): void => user.spend(calls * CALL_MILLISECONDS);
    const folderAt = (path: string): Map<string, File> => {
      const folder = this.#folders.get(path);
      spend(1);
      if (folder === undefined) throw failure('ENOENT', path);
      return folder;
    };
    const find = (path: string): File | undefined => folderAt(posix.dirname(path)).get(posix.basename(path));
    const fileAt = (path: string): File => {
      const file = find(path);
      if (file === undefined) throw failure('ENOENT', path);
      return file;
    };
    const place = (path: string, file: File): void =>
      void folderAt(posix.dirname(path)).set(posix.basename(path), file);
    const remove = (path: string): void => void folderAt(posix.dirname(path)).delete(posix.basename(path));
    return {
      mkdirSync: (path: string) => {
        if (this.#folders.has(path)) return undefined;
        this.#requireRoom(path);
        this.#folders.set(path, new Map());
        return path;
      },
      writeFileSync: (path: string, data: string | Uint8Array, { flag = 'w', flush = false } = {}) => {
        if (flag === 'wx' && find(path)) throw failure('EEXIST', path);
        this.#requireRoom(path);
        place(path, { text: Buffer.from(data).toString(), mtimeMs: Date.now() });
        if (flush) spend(FLUSH_CALLS);
      },
      renameSync(from: string, to: string) {
        place(to, fileAt(from));
        remove(from);
      },
      statSync(path: string, { throwIfNoEntry = true } = {}) {
        const file = throwIfNoEntry ? fileAt(path) : find(path);
        return file && { size: file.text.length, mtimeMs: file.mtimeMs };
      },
      utimesSync: (path: string, _read: number, written: number) => void (fileAt(path).mtimeMs = written * 1000),
      readdirSync: (path: string) => [...folderAt(path).keys()],
      readFileSync: (path: string) => fileAt(path).text,
      existsSync: (path: string) => find(path) !== undefined,
      rmSync: remove,
      chmodSync: () => spend(1),
      openSync: () => spend(1),
      closeSync: () => spend(1),
      fsyncSync: () => spend(FLUSH_CALLS),
    };
  }
}
