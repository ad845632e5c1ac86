// What a seed means: the matches, what the cheat tries in each, and the schedule of faults.

import type { Seat } from 'dots-and-boxes-client';

import { type Code, LEDGER_SECONDS, MAX_MATCHES, XLM } from './world/chain.ts';
import { Random } from './world/random.ts';
import type { LIMITS } from './world/relay-limits.ts';
import type { Mishap } from './world/rpc.ts';

export const STAKE = 10n * XLM;

/** The most that the client bids for a place in a ledger. On released code it is told of no stake. */
export const highestBid = (code: Code): number => Number(code === 'current' ? STAKE / 10n : XLM / 10n);

/** Each starts after the cheat's first few turns. If the board fills sooner, only `fair` countersigns. */
const PLOTS = {
  /** Plays to the end, and countersigns. */
  fair: 3,
  /** Plays to the end, withholds its countersignature, and posts an old log. */
  withhold: 4,
  /** Says no more. */
  stall: 2,
  /** Posts an old log that leaves her on turn, and a later one whenever the clock is about to run out. */
  'old-log': 5,
  /** The same, with a last turn other than the one that she answered. */
  fork: 4,
  /** Starts the clock on the empty board. */
  'start-clock': 1,
  /** Asks for a draw, and once she has agreed, tries a turn. It accepts the draw when it has seen her reply. */
  trap: 2,
  /** Asks for a draw on her turn, and says no more. */
  'sleeping-asker': 2,
  /** She asks for a draw, and it agrees. */
  agree: 1,
};
/** In a live game, `resign` resigns off chain and then posts an old log, and `abandon` does nothing from the start. */
export type Plot = keyof typeof PLOTS | 'resign' | 'abandon';

/**
 * How a live game starts. `silent`: she hosts, and the cheat sends the start without a word. `late`: it does so just
 * before her offer expires, long after she has left. `guest`: it hosts, and she sends the start. `raced`: others then
 * take the match that she has picked.
 */
export type Opening = 'silent' | 'late' | 'guest' | 'raced';

export interface MatchPlan {
  readonly index: number;
  /** Hers. Seat 0 starts. */
  readonly seat: Seat;
  /** Each way. Null is Connect Four. */
  readonly dots: number | null;
  readonly moveSeconds: number;
  readonly plot: Plot;
  /** The cheat paces itself to have made this many turns by `strikeAt`. */
  readonly turnsBefore: number;
  /** In seconds, as are all times here. */
  readonly startAt: number;
  readonly strikeAt: number;
  /** How long after the last move it posts an old log. */
  readonly sulkSeconds: number;
  /** It floods the relays for a ledger before it strikes. */
  readonly floods: boolean;
  /** It goes on moving on chain. */
  readonly playsOn: boolean;
  /** Only in a live game. */
  readonly opening?: Opening;
}

export type Harm =
  | { readonly kind: 'request'; readonly mishap: Mishap; readonly method?: string }
  | { readonly kind: 'outage'; readonly mishap: Mishap }
  | {
      readonly kind: 'surge';
      readonly inclusionFee: number;
      readonly reported?: number;
      readonly queueFull?: boolean;
      readonly dropAfter?: number;
    }
  | { readonly kind: 'clock-step'; readonly by: number }
  | { readonly kind: 'thin-key' | 'full-disk' | 'freeze' | 'sleep' | 'nap' | 'restart' | 'lost-store' | 'flood' }
  | { readonly kind: 'relay-cut' | 'relay-mute' | 'relay-limited' };

/**
 * `start` is the start of the run. `threat` is a ledger before the cheat that floods strikes. `strike` is the cheat's
 * first hostile transaction. `send` is her first transaction after that. `win` is her first move that wins a game.
 */
export type Cue = 'start' | 'threat' | 'strike' | 'send' | 'win';
export type Fault = Harm & { readonly cue: Cue; readonly delay: number; readonly seconds: number };

export interface Story {
  readonly code: Code;
  readonly relays: number;
  readonly relayLimits: keyof typeof LIMITS;
  readonly hasSessionKey: boolean;
  readonly hasTower: boolean;
  /** Her signed turns are in a slow store of her own, and not in the default files. */
  readonly hasDatabase: boolean;
  /** She puts the device to sleep while every match only waits for the cheat's time to run out. */
  readonly naps: boolean;
  /** In a story of live games: when a thief who has her key stakes it in a game, which he later resigns. */
  readonly theftAt?: number;
  readonly matches: readonly MatchPlan[];
  readonly faults: readonly Fault[];
}

const MISHAPS = ['hang', 'hang', 'drop', 'lose-answer', 'limit'] as const;
const METHODS = ['getEvents', 'simulateTransaction', 'getLedgerEntries', 'getTransaction', 'getFeeStats', 'getHealth'];

/** An episode is one fault, or a few that are worse together. */
const EPISODES = {
  'lost-send': 4,
  'lost-requests': 4,
  outage: 3,
  surge: 4,
  'dear-surge': 1,
  'thin-key': 3,
  'full-disk': 3,
  'clock-back': 2,
  'clock-forward': 2,
  absence: 4,
  'restart-in-surge': 3,
  'lost-store': 1,
  'locked-phone': 1,
  gone: 2,
  flood: 1,
  relay: 5,
};
type Episode = keyof typeof EPISODES;
/** These are about one game, in which she has no more to play. They count only as a story's first. */
const LONE_EPISODES: readonly Episode[] = ['lost-store', 'locked-phone', 'gone'];

function faultsOf(episode: Episode, random: Random, code: Code, crisis: number): Fault[] {
  // Most end in time for a defence, which the released code gives far less of.
  const span = (): number =>
    random.chance(0.04) ? random.between(310, 400) : random.between(2, code === 'current' ? 200 : 8);
  const early = { cue: 'start', delay: crisis - random.between(3, 12) } as const;
  const anyTime = (): Pick<Fault, 'cue' | 'delay'> =>
    random.chance(0.25)
      ? { cue: 'start', delay: random.between(crisis - 15, crisis + 40) }
      : { cue: random.pick(['strike', 'strike', 'send']), delay: random.pick([0, 0, 1, 3, 6]) };
  const surge = {
    kind: 'surge',
    inclusionFee: random.pick([5000, 50_000, 50_000, highestBid(code) / 2]),
    ...random.pick([{}, { reported: 100 }, { reported: 100, queueFull: true }, { reported: 100, dropAfter: 4 }]),
    cue: 'strike',
    delay: 0,
    seconds: 400,
  } as const;
  const once = { seconds: 0 };
  switch (episode) {
    case 'lost-send':
      return Array.from({ length: random.between(1, 2) }, () => {
        return {
          kind: 'request',
          mishap: random.pick(MISHAPS),
          method: 'sendTransaction',
          cue: 'strike',
          delay: 0,
          ...once,
        };
      });
    case 'lost-requests':
      return Array.from({ length: random.between(1, 3) }, () => {
        return { kind: 'request', mishap: random.pick(MISHAPS), method: random.pick(METHODS), ...anyTime(), ...once };
      });
    case 'outage':
      return [{ kind: 'outage', mishap: random.pick(MISHAPS), ...anyTime(), seconds: span() }];
    case 'surge':
      return [surge];
    case 'dear-surge':
      return [{ ...surge, inclusionFee: Number(5n * XLM), seconds: span() }];
    case 'thin-key':
      return [{ kind: 'thin-key', ...early, ...once }, surge];
    case 'full-disk':
      return [{ kind: 'full-disk', cue: 'strike', delay: 0, seconds: random.pick([span(), span(), 400]) }];
    case 'clock-back': {
      const by = random.pick([90, 600, 3600]);
      return [
        { kind: 'clock-step', by, cue: 'start', delay: 0, ...once },
        { kind: 'request', mishap: 'drop', cue: 'start', delay: early.delay - 6, ...once },
        { kind: 'clock-step', by: -by, ...early, ...once },
      ];
    }
    case 'clock-forward':
      return [{ kind: 'clock-step', by: random.pick([20, 90, 3600, -20, -3600]), ...anyTime(), ...once }];
    case 'absence':
      return [{ kind: random.pick(['freeze', 'sleep', 'restart', 'restart']), ...anyTime(), seconds: span() }];
    case 'restart-in-surge':
      return [surge, { kind: 'restart', cue: 'send', delay: 0, seconds: 1 }];
    case 'lost-store':
      return [{ kind: 'lost-store', cue: 'strike', delay: 0, seconds: Math.min(span(), 60) }];
    case 'locked-phone':
      return [{ kind: 'sleep', cue: 'win', delay: random.between(5, 7), seconds: 400 }];
    case 'gone':
      return [{ kind: 'restart', cue: 'strike', delay: 0, seconds: 3600 }];
    case 'flood':
      return [{ kind: 'flood', cue: 'threat', delay: 0, seconds: 6 }];
    case 'relay': {
      const kind = random.pick(['relay-cut', 'relay-cut', 'relay-mute', 'relay-limited']);
      return [{ kind, ...random.pick([early, anyTime()]), seconds: random.pick([10, 60, 200]) }];
    }
  }
}

/** When all the matches are under way. Her account opens one channel a ledger. */
const crisisOf = (matches: number): number => matches * LEDGER_SECONDS + 30;

function mixedStory(random: Random): Omit<Story, 'relayLimits'> {
  const first = random.weighted(EPISODES);
  // The released code takes no post from a watchtower.
  const code = first !== 'gone' && random.chance(0.25) ? 'released' : 'current';
  const isLocked = first === 'locked-phone';
  const isAlone = LONE_EPISODES.includes(first);
  const others = Array.from({ length: isLocked ? 0 : random.between(0, code === 'current' ? 2 : 1) }, () =>
    random.weighted(EPISODES),
  );
  const episodes = [...new Set([first, ...others.filter((episode) => !LONE_EPISODES.includes(episode))])];
  const count = isAlone ? 1 : random.pick([1, 3, 5, 7, MAX_MATCHES, MAX_MATCHES]);
  const crisis = crisisOf(count);
  const striker = random.between(0, count - 1);

  const matches = Array.from({ length: count }, (_, index): MatchPlan => {
    // One account cannot answer many of the released code's short clocks at once.
    const isQuiet = code === 'released' && index !== striker;
    const hostile = isLocked ? 'withhold' : random.pick(['withhold', 'old-log', 'fork']);
    const usual = isQuiet ? random.pick(['fair', 'stall', 'stall']) : random.weighted(PLOTS);
    return {
      index,
      seat: random.pick([0, 1]),
      dots: random.pick([3, 3, 3, 4, null, null]),
      moveSeconds: random.pick([30, 30, 30, 60, 120]),
      plot: isAlone || (index === striker && random.chance(0.7)) ? hostile : usual,
      turnsBefore: random.between(2, 3),
      startAt: index * LEDGER_SECONDS,
      strikeAt: crisis + random.pick([0, 0, 5, 10, 20]),
      sulkSeconds: isLocked ? 8 : random.pick([0, 1, 4, 12]),
      floods: index === striker && episodes.includes('flood'),
      playsOn: !isAlone && !isQuiet && random.chance(0.12),
    };
  });
  return {
    code,
    relays: episodes.includes('flood') ? 4 : random.pick([1, 1, 1, 2]),
    hasSessionKey: episodes.includes('thin-key') || random.chance(0.7),
    hasTower: first === 'gone' || (count === 1 && !isAlone && random.chance(0.3)),
    hasDatabase: episodes.includes('flood') || random.chance(0.15),
    naps: random.chance(0.9),
    matches,
    faults: episodes.flatMap((episode) => faultsOf(episode, random, code, crisis)),
  };
}

/** The relay goes down under nine stalled matches, so all go to the chain, just as the cheat strikes in the tenth. */
function crowdedStory(random: Random): Omit<Story, 'relayLimits'> {
  const crisis = crisisOf(MAX_MATCHES);
  const matches = Array.from({ length: MAX_MATCHES }, (_, index): MatchPlan => ({
    index,
    seat: random.pick([0, 1]),
    dots: 4,
    ...(index < MAX_MATCHES - 1 ? { plot: 'stall', moveSeconds: 120 } : { plot: 'old-log', moveSeconds: 30 }),
    turnsBefore: 2,
    startAt: index * LEDGER_SECONDS,
    strikeAt: crisis,
    sulkSeconds: 0,
    floods: false,
    playsOn: false,
  }));
  return {
    code: random.pick(['current', 'released']),
    relays: 1,
    hasSessionKey: random.chance(0.7),
    hasTower: false,
    hasDatabase: false,
    naps: true,
    matches,
    faults: [{ kind: 'relay-cut', cue: 'start', delay: crisis - random.between(3, 7), seconds: 200 }],
  };
}

export function storyOf(seed: number): Story {
  const isCrowded = new Random(seed, 'crowd').chance(0.02);
  const relayLimits = new Random(seed, 'limits').pick([
    'none',
    'none',
    'none',
    'least',
    'noteguard',
    'khatru',
  ] as const);
  return { ...(isCrowded ? crowdedStory : mixedStory)(new Random(seed, 'story')), relayLimits };
}
