// Addresses look like `#/match/C…?x=1`: a screen's name, its path and its parameters.

export interface Place {
  name: string;
  path: string[];
  params: URLSearchParams;
}

export interface ScreenContext extends Place {
  /** An empty element that the screen fills. It should hold one `h1`. */
  root: HTMLElement;
  /** Aborts when the player leaves the screen: stop timers, watchers and requests then. */
  signal: AbortSignal;
  /** Names the page after the `h1`. Only a screen whose `mount` goes on waiting has to call it. */
  retitle: () => void;
}

/** What a screen's module exports. If `mount` throws, the shell shows the error as a `Problem`. */
export interface Screen {
  mount(context: ScreenContext): void | Promise<void>;
}

/** No route holds a blank, so one that came along with a pasted link is dropped. */
const BLANKS = /\s|%(20|09|0A|0D|C2%A0)/gi;

export function parsePlace(hash: string): Place {
  const [path = '', ...query] = hash.replace(BLANKS, '').replace(/^#\/?/, '').split('?');
  const [name = '', ...rest] = path.split('/');
  return { name, path: rest, params: new URLSearchParams(query.join('?')) };
}

export function href(path: string, params: Record<string, string | number | undefined> = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value !== undefined) query.set(name, String(value));
  return `#/${path}${query.size > 0 ? `?${query.toString()}` : ''}`;
}

/** A route as a whole address, to send to somebody else. */
export const shareable = (route: string): string => new URL(route, location.href).href;

export function go(route: string, { replace = false } = {}): void {
  if (replace) location.replace(route);
  else location.assign(route);
}
