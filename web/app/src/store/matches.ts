// The matches played in this browser, newest first.

import type { Move } from 'dots-and-boxes-client/engine';
import * as v from 'valibot';

import { CONTRACT, ifReadable, SECRET, WHOLE } from './schemas.ts';
import { slot } from './slot.ts';

export const MAX_SAVED_MATCHES = 40;

/** Moves that the player has made and the match has not yet taken. */
const RUN = v.object({
  /** The position that they were made on: its revision, and how many moves it had. */
  revision: WHOLE,
  after: WHOLE,
  /** The engine judges them when the run is taken up again. */
  moves: v.custom<readonly Move[]>(Array.isArray),
});

/** On a test network the second seat can be a throwaway key, for a bot or for whoever gets the invite link. */
const GUEST = v.object({ secret: SECRET, holder: v.picklist(['friend', 'bot', 'me']) });

const MATCH = v.pipe(
  v.object({
    /** A random name for a local match; the contract's address for one on chain. */
    id: v.string(),
    title: v.fallback(v.string(), ''),
    summary: v.fallback(v.string(), ''),
    over: v.fallback(v.boolean(), false),
    /** The engine's own save of a local match. */
    local: ifReadable(v.string()),
    /** The level of the bot in the second seat. */
    botLevel: ifReadable(v.string()),
    guest: ifReadable(GUEST),
    run: ifReadable(RUN),
  }),
  v.check(({ id, local }) => (local === undefined ? v.is(CONTRACT, id) : /^\w{1,32}$/.test(id))),
);

export type Run = v.InferOutput<typeof RUN>;
export type Guest = v.InferOutput<typeof GUEST>;
export type SavedMatch = v.InferOutput<typeof MATCH>;

const list = slot('matches', v.object({ matches: v.array(ifReadable(MATCH)) }));

export const savedMatches = (): SavedMatch[] => list.read()?.matches.filter((match) => match !== undefined) ?? [];

export const savedMatch = (id: string): SavedMatch | undefined => savedMatches().find((saved) => saved.id === id);

/** A finished match makes room first, then a local one: a match on chain may hold the only key to a seat. */
function leastNeeded(matches: readonly SavedMatch[]): SavedMatch | undefined {
  return matches.findLast(({ over }) => over) ?? matches.findLast(({ local }) => local !== undefined) ?? matches.at(-1);
}

/** Adds or changes a match. False when the browser refuses to store it. */
export function saveMatch(id: string, change: Partial<SavedMatch>): boolean {
  const matches = savedMatches();
  const saved = { id, title: '', summary: '', over: false, ...matches.find((match) => match.id === id), ...change };
  const others = matches.filter((match) => match.id !== id);
  const dropped = others.length >= MAX_SAVED_MATCHES ? leastNeeded(others) : undefined;
  return list.write({ matches: [saved, ...others.filter((match) => match !== dropped)] });
}

export function forgetMatch(id: string): void {
  list.write({ matches: savedMatches().filter((match) => match.id !== id) });
}
