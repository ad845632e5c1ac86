// This tab's client for live games. Every tab of the browser has the same key.

import { loadRules, type LocalTerms } from 'dots-and-boxes-client/engine';
import { openLive, type Live } from 'dots-and-boxes-client/live';

import { InputProblem } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { loadSite } from '../store/config.ts';
import { presetOf } from './presets.ts';

export const NO_RELAY = 'No relay is answering. This page keeps trying.';

let opening: Promise<Live> | undefined;

/** A client plays in one arena, so each arena that the site has replaced needs one of its own. */
export async function newLiveClient(): Promise<Live> {
  const { relays } = await loadSite();
  if (relays.length === 0) throw new InputProblem('This site is not set up for live games.');
  return openLive({ relays, engine: await loadRules() });
}

export function liveClient(): Promise<Live> {
  return (opening ??= newLiveClient().catch((error: unknown) => {
    opening = undefined;
    throw error;
  }));
}

/** Makes a room, and gives its route. */
export async function invite(terms: LocalTerms): Promise<string> {
  const live = await liveClient();
  return href(`live/${await live.invite(presetOf(terms))}`);
}
