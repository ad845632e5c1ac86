// Node's own modules, and the names of files. A module is asked for at each use, so that a bundler sees no import.

export const fs = () => process.getBuiltinModule('node:fs');
export const os = () => process.getBuiltinModule('node:os');
export const path = () => process.getBuiltinModule('node:path');

export const PRIVATE_FOLDER = 0o700;
export const PRIVATE_FILE = 0o600;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** As JSON, a text keeps even the halves of characters that UTF-8 would lose. */
function digest(text: string, digits: number): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(text)).slice(0, digits);
}

/** Distinct for each text, and safe on any file system. It starts with as much of the text as a person needs. */
export const fileNameOf = (text: string): string => `${text.replace(/\W+/g, '_').slice(0, 24)}-${digest(text, 32)}`;

/** The user's own folder for programs' state. */
export function stateFolder(): string {
  const { XDG_STATE_HOME: given = '', LOCALAPPDATA: local } = process.env;
  if (path().isAbsolute(given)) return given;
  const home = os().homedir();
  if (!path().isAbsolute(home)) throw new Error('This user has no home folder.');
  if (process.platform === 'win32') return local ?? path().join(home, 'AppData', 'Local');
  return path().join(home, process.platform === 'darwin' ? 'Library/Application Support' : '.local/state');
}

const thisHost = (): string => digest(os().hostname(), 8);

/** A new name for something that this process makes and will remove: `HOST.PID.RANDOM`. */
export function newMark(): string {
  return `${thisHost()}.${process.pid}.${crypto.getRandomValues(new Uint32Array(2)).join('')}`;
}

/** Whether the name ends in the mark of a process that has surely ended. Another host's cannot be asked about. */
export function isOrphan(name: string): boolean {
  const [host, pid] = name.split('.').slice(-3);
  if (host !== thisHost()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** For a failure that the caller's work does not depend on. Node prints it, unless the program listens for it. */
export function warn(message: string, cause: unknown): void {
  process.emitWarning(message, { type: 'DotsStoreWarning', detail: String(cause) });
}
