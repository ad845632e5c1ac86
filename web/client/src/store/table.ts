/** JSON values by name, which outlive the process or the page. A change lasts once its promise has resolved. */
export interface Table<Value> {
  /** Rejects if what is kept under that name cannot be read. */
  get(name: string): Promise<Value | undefined>;
  /** Leaves out what cannot be read. */
  values(): Promise<Value[]>;
  put(name: string, value: Value): Promise<void>;
  delete(name: string): Promise<void>;
  /** Runs `task` while no other process or tab runs one of that name, on any table of the network. */
  exclusively<Result>(name: string, task: () => Promise<Result>): Promise<Result>;
}

/** Where the layout's version shows: in the folder's name under Node, and in each database's name in a page. */
export const LAYOUT = 'client-v1';

/** What the lock's task has read may have changed since, so it must write nothing. */
export class LostLock extends Error {
  constructor() {
    super('This program was held up for so long that another took its lock.');
  }
}
