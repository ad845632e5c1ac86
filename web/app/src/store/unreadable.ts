// Stored values that this page cannot read. One may hold a key that somebody wants back, so it is kept and named.

export const SET_ASIDE = ':unreadable';
/** Of one key. Beyond this, what cannot be read stays in its place, and nothing is stored over it. */
const MAX_COPIES = 4;

/** Those that have been met, and are still in their place, by name. */
const met = new Map<string, string>();

export const noteUnreadable = (name: string, text: string): void => void met.set(name, text);

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Copies what localStorage has under `key`, never over an earlier copy. Throws if it cannot. */
export function setAside(key: string, text: string): void {
  for (let copy = 1; copy <= MAX_COPIES; copy++) {
    const name = `${key}${copy === 1 ? '' : `:${copy}`}${SET_ASIDE}`;
    if ((localStorage.getItem(name) ?? text) !== text) continue;
    localStorage.setItem(name, text);
    met.delete(key);
    return;
  }
  throw new Error(`${key} has no room for another copy.`);
}

/** Each one's text, by name. */
export function unreadableValues(): Map<string, string> {
  const copies = storedKeys().filter((key) => key.endsWith(SET_ASIDE));
  return new Map([...met, ...copies.map((key) => [key, localStorage.getItem(key) ?? ''] as const)]);
}
