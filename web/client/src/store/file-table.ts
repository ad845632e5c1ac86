// A table under Node: a folder with one file for each name, which only the user can read.
//
//   STATE/dots-and-boxes/client-v1/NETWORK/TABLE/NAME.json    the value
//   STATE/dots-and-boxes/client-v1/NETWORK/locks/             see file-locks.ts

import { FileLocks } from './file-locks.ts';
import { codeOf, fileNameOf, fs, isOrphan, newMark, path, PRIVATE_FILE, PRIVATE_FOLDER, warn } from './node.ts';
import { LAYOUT, type Table } from './table.ts';

const MAX_FILE_BYTES = 8 << 20;
const DRAFT = 'draft.';
/** These say nothing about the file, so a list that left it out would be wrong. */
const SHORTAGES = ['EMFILE', 'ENFILE', 'ENOMEM'];

/** The disk is used synchronously, and a failure rejects. */
const promised = <Result>(use: () => Result): Promise<Result> => new Promise((resolve) => resolve(use()));

/** Makes the folder's list of files last. Windows has no such call. */
function flushFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs().openSync(folder, 'r');
  try {
    fs().fsyncSync(descriptor);
  } finally {
    fs().closeSync(descriptor);
  }
}

/** Makes each of `names` inside the one before it, and closes it to others even if it was there already. */
function privateFolder(within: string, ...names: string[]): string {
  fs().mkdirSync(within, { recursive: true, mode: PRIVATE_FOLDER });
  return names.reduce((parent, name) => {
    const folder = path().join(parent, name);
    if (fs().mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }) !== undefined) flushFolder(parent);
    fs().chmodSync(folder, PRIVATE_FOLDER);
    return folder;
  }, within);
}

export class FileTable<Value> implements Table<Value> {
  readonly #folder: string;
  readonly #isValue: (read: unknown) => read is Value;
  readonly #locks: FileLocks;
  readonly #reported = new Set<string>();

  /** Throws if the folders cannot be made. */
  constructor(state: string, passphrase: string, table: string, isValue: (read: unknown) => read is Value) {
    const network = privateFolder(state, 'dots-and-boxes', LAYOUT, fileNameOf(passphrase));
    this.#folder = privateFolder(network, table);
    this.#locks = new FileLocks(privateFolder(network, 'locks'));
    this.#isValue = isValue;
    for (const name of fs().readdirSync(this.#folder)) {
      if (name.startsWith(DRAFT) && isOrphan(name)) fs().rmSync(path().join(this.#folder, name), { force: true });
    }
  }

  get(name: string): Promise<Value | undefined> {
    return promised(() => this.#read(this.#fileOf(name)));
  }

  values(): Promise<Value[]> {
    return promised(() => {
      const names = fs().readdirSync(this.#folder);
      const files = names.flatMap((name) => (name.endsWith('.json') ? [path().join(this.#folder, name)] : []));
      return files.sort().flatMap((file) => this.#readOrReport(file));
    });
  }

  put(name: string, value: Value): Promise<void> {
    return this.#change(name, (file) => {
      const bytes = new TextEncoder().encode(JSON.stringify(value));
      if (bytes.length > MAX_FILE_BYTES) throw new Error(`An entry has at most ${MAX_FILE_BYTES} bytes.`);
      const draft = path().join(this.#folder, DRAFT + newMark());
      try {
        fs().writeFileSync(draft, bytes, { flag: 'wx', mode: PRIVATE_FILE, flush: true });
        this.#locks.checkHeld();
        fs().renameSync(draft, file);
      } finally {
        fs().rmSync(draft, { force: true });
      }
    });
  }

  delete(name: string): Promise<void> {
    return this.#change(name, (file) => {
      this.#locks.checkHeld();
      fs().rmSync(file, { force: true });
    });
  }

  exclusively<Result>(name: string, task: () => Promise<Result>): Promise<Result> {
    return this.#locks.exclusively(name, task);
  }

  #fileOf(name: string): string {
    return path().join(this.#folder, `${fileNameOf(name)}.json`);
  }

  /** A file that cannot be read may tell of a payment or hold a key, so it is neither replaced nor removed. */
  #change(name: string, change: (file: string) => void): Promise<void> {
    return promised(() => {
      const file = this.#fileOf(name);
      this.#read(file);
      change(file);
      flushFolder(this.#folder);
    });
  }

  /** The error has no word of the file's text, which may be secret. */
  #read(file: string): Value | undefined {
    try {
      const read: unknown =
        fs().statSync(file).size > MAX_FILE_BYTES ? null : JSON.parse(fs().readFileSync(file, 'utf8'));
      if (this.#isValue(read)) return read;
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      if (!(error instanceof SyntaxError)) throw error;
    }
    throw new Error(`The file ${file} is damaged.`);
  }

  #readOrReport(file: string): Value[] {
    try {
      const value = this.#read(file);
      return value === undefined ? [] : [value];
    } catch (error) {
      if (SHORTAGES.includes(codeOf(error) ?? '')) throw error;
      if (!this.#reported.has(file)) warn(`The file ${file} cannot be read, and is left as it is.`, error);
      this.#reported.add(file);
      return [];
    }
  }
}
