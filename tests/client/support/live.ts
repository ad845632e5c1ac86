// Players of live games on a loopback relay, and a clock that a test can put forward.

import type { TestContext } from 'node:test';

import type { MatchState } from 'dots-and-boxes-client/engine';
import {
  type ChannelStore,
  type Live,
  type LiveMatch,
  type LiveOptions,
  openLive,
  type Preset,
} from 'dots-and-boxes-client/live';

export const BLITZ: Preset = { game: 'connect-four', gameSeconds: 60 };

/** Less than the gap that a client takes for a sleep. */
const STEP_SECONDS = 4;

export function storeOn(texts = new Map<string, string>()): ChannelStore {
  return {
    get: (name) => texts.get(name),
    put: (name, text) => texts.set(name, text),
    delete: (name) => texts.delete(name),
  };
}

/** In a lobby of the test's own, and closed when the test ends. */
export async function player(context: TestContext, relay: string, options?: Partial<LiveOptions>): Promise<Live> {
  const live = await openLive({ relays: [relay], lobby: context.name, store: 'memory', ...options });
  context.after(() => live.close());
  return live;
}

/** The host starts. */
export async function seated(host: Live, guest: Live, preset = BLITZ): Promise<[LiveMatch, LiveMatch]> {
  const room = await host.invite(preset, { firstSeat: 0 });
  return Promise.all([host.join(room), guest.join(room)]);
}

export async function sees(match: LiveMatch, isSo: (state: MatchState) => unknown): Promise<MatchState> {
  for await (const state of match.follow({ signal: AbortSignal.timeout(60_000) })) if (isSo(state)) return state;
  throw new Error(`never came true: ${isSo.toString()}`);
}

/** Plays each column for whoever is on turn, and waits until all have seen it. */
export async function drop(matches: readonly LiveMatch[], ...columns: number[]): Promise<void> {
  for (const column of columns) {
    const played = await matches.find((match) => match.seat === match.state.turn)?.play(column);
    await Promise.all(matches.map((match) => sees(match, ({ moves }) => moves.length === played?.moves.length)));
  }
}

/** Gives a function by which time passes, with these matches awake throughout. Timers keep to real time. */
export function drivenTime(context: TestContext): (seconds: number, ...awake: LiveMatch[]) => Promise<void> {
  const realElapsed = performance.now.bind(performance);
  const realDate = Date.now;
  let aheadMs = 0;
  context.mock.method(performance, 'now', () => realElapsed() + aheadMs);
  context.mock.method(Date, 'now', () => realDate() + aheadMs);
  return async (seconds, ...awake) => {
    for (let left = seconds; left > 0; left -= STEP_SECONDS) {
      aheadMs += 1000 * Math.min(left, STEP_SECONDS);
      for (const match of awake) await match.refresh();
    }
  };
}
