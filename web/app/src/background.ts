// What goes on whichever screen is open: news from other tabs, the outbox, the guard of instant matches, the
// watcher of the player's games, their live games, and the banner that speaks for them.

import { sleep } from 'dots-and-boxes-client/helpers';

import { acceptedNotices, dismissedChallenges } from './attention.ts';
import { asProblem, notLoaded, Problem } from './base/problem.ts';
import { go, parsePlace } from './base/route.ts';
import { pauseToPoll } from './base/time.ts';
import { waitingGames, recountWaiting, rereadWaiting } from './match/waiting-games.ts';
import { channelNames, channelSeats, type ChannelSeat } from './store/channels.ts';
import { defences, reportDefence } from './store/defences.ts';
import type { Entry } from './store/journal-entry.ts';
import { followJournal, journal, markSeen, pendingActions, pendingRuns } from './store/journal.ts';
import { hasAccount } from './store/keys.ts';
import { isUnderWay, liveSlots, savedBudget } from './store/live-games.ts';
import { unpackMatchList } from './store/match-list.ts';
import { savedMatches } from './store/matches.ts';
import { outageCause } from './store/outage.ts';
import { rereadSettings } from './store/settings.ts';
import { isBehind, savedGameCache } from './store/game-cache.ts';
import { noteSlotChange, slotChanges } from './store/slot.ts';
import { THIS_TAB } from './store/tab.ts';
import { OUTAGE, shownByScreen, unanswered } from './store/waits.ts';
import { noticePlace, openPost } from './view/notice-place.ts';
import type { Notice } from './view/notices.ts';

const ROUND_MILLISECONDS = 1000;
const CHANNELS_MILLISECONDS = 2000;
/** About a ledger. It is five of the client's polls, which are quicker on loopback. */
const POLLS_BETWEEN_LOOKS = 5;
/** More would cover a phone's screen. The rest follow as these are dismissed. */
const MAX_NOTICES = 3;
/** Time enough to read a sentence. */
const READING_MILLISECONDS = 4000;

const isPending = (): boolean => pendingRuns().length > 0 || pendingActions().length > 0;

/** Says in the banner, until the work next succeeds, that it could not be begun. */
async function reporting(name: string, consequence: string, holdsTurns: boolean, work: () => Promise<void>) {
  try {
    await work();
    reportDefence(name, undefined);
  } catch (error) {
    const { message, waysOn } = asProblem(error);
    const alerts = [{ id: name, tone: 'problem', text: `${consequence} ${message}`, waysOn } as const];
    reportDefence(name, { holdsTurns, alerts });
  }
}

/** The Stellar SDK loads only when something is pending, and not while offline: a failed import is for good. */
function tendOutbox(): void {
  void reporting('outbox', 'What you did is kept, but cannot be sent.', false, async () => {
    if (isPending() && navigator.onLine) (await import('./chain/outbox/recovery.ts').catch(notLoaded)).resumePending();
  });
}

let guard: { guardSeats(seats: readonly ChannelSeat[]): void } | undefined;

async function tendChannels(): Promise<void> {
  // If the store fails, the saves still name the seats, and each then reports that failure as its own.
  const seats = channelSeats(await channelNames().catch(() => []));
  const isHeld = seats.some((seat) => seat.isHeld);
  await reporting('guard', 'Your instant match is not being defended.', isHeld, async () => {
    if (seats.length > 0 && navigator.onLine) guard ??= await import('./chain/instant/guard.ts').catch(notLoaded);
    if (guard) guard.guardSeats(seats);
    else if (isHeld) throw new Problem('This device is offline.');
  });
}

/** The code of live games loads only if one is under way, or could start. */
function resumeLiveGames(): void {
  void reporting('live', 'Your live game is not being followed.', false, async () => {
    if (!navigator.onLine || !(savedBudget.read() ?? liveSlots.all().some(isUnderWay))) return;
    await (await import('./live/resume.ts').catch(notLoaded)).resumeGames();
  });
}

const playsOnChain = (): boolean =>
  hasAccount() || savedGameCache.read() !== undefined || savedMatches().some(({ local }) => local === undefined);

let pollMilliseconds = ROUND_MILLISECONDS;

/** Somebody who only ever plays on this device never loads the SDK. */
async function lookAtGames(): Promise<void> {
  if (!playsOnChain()) return;
  try {
    if (navigator.onLine) pollMilliseconds = await (await import('./chain/watcher.ts')).lookAtGames();
    else isBehind.set(true);
  } catch {
    isBehind.set(true);
  }
}

async function watchGames(): Promise<never> {
  for (;;) {
    const woken = new AbortController();
    // Opening a list of games ends the wait, so that the list is fresh.
    const wake = (): void => void (['', 'games'].includes(parsePlace(location.hash).name) && woken.abort());
    addEventListener('hashchange', wake, { signal: woken.signal });
    addEventListener('online', () => woken.abort(), { signal: woken.signal });
    await lookAtGames();
    await pauseToPoll(POLLS_BETWEEN_LOOKS * pollMilliseconds, woken.signal);
    woken.abort();
  }
}

/** Apart from the list of games, so that no slow read of that holds a defence up. */
async function watchChannels(): Promise<never> {
  for (;;) {
    if (playsOnChain()) await tendChannels();
    await sleep(CHANNELS_MILLISECONDS);
  }
}

function entryNotice(entry: Entry): Notice | false {
  if (entry.kind === 'step' || entry.outcome?.seen) return false;
  const { id, tab, outcome } = entry;
  // The first release's moves name no tab.
  const from = tab === THIS_TAB || tab === '' ? '' : 'From another tab: ';
  if (!outcome) return entry.kind === 'action' && { id, tone: 'busy', text: `${from}${entry.name} is on its way.` };
  const { applied, text, route } = outcome;
  const dismiss = { label: 'OK', run: () => markSeen(entry) };
  const waysOn = route === undefined ? [dismiss] : [{ label: 'Open', run: () => go(route) }, dismiss];
  return { id, tone: applied ? 'info' : 'problem', text: from + text, waysOn };
}

function notices(): Notice[] {
  const isOurs = (name: string): boolean => !shownByScreen.get().includes(name);
  const then = isPending() ? 'What you did is kept, and is not paid for twice.' : 'This page keeps trying.';
  const all: (Notice | false)[] = [
    ...[...defences.get().values()].flatMap(({ alerts }) => alerts),
    ...acceptedNotices(),
    unanswered.get().length > 0 && isOurs(OUTAGE) && { id: OUTAGE, tone: 'busy', text: `${outageCause.get()} ${then}` },
    pendingRuns().some(({ match }) => isOurs(match)) && {
      id: 'runs',
      tone: 'busy',
      text: 'A move of yours is still to be played.',
    },
    ...journal.get().map((entry) => isOurs(entry.id) && entryNotice(entry)),
  ];
  return all.filter((notice) => notice !== false).slice(0, MAX_NOTICES);
}

/** When each notice that is on show first appeared. */
let shownSince = new Map<string, number>();

/** News that something went through is stale once the player has gone on to the next thing. A failure awaits OK. */
function noteMovingOn({ target }: Event): void {
  if (target instanceof Node && noticePlace.contains(target)) return;
  const isRead = ({ id }: Entry): boolean =>
    performance.now() - (shownSince.get(id) ?? Infinity) > READING_MILLISECONDS;
  for (const entry of journal.get()) if (entry.outcome?.applied && isRead(entry)) void markSeen(entry);
}

/** Opening the page of an action's result counts as reading its notice. */
function noteArrival(): void {
  for (const entry of journal.get()) if (entry.outcome?.route === location.hash) void markSeen(entry);
}

export function startBackground(): void {
  unpackMatchList();
  followJournal();
  addEventListener('storage', () => {
    rereadSettings();
    noteSlotChange();
  });
  addEventListener('hashchange', noteArrival);
  addEventListener('click', noteMovingOn, { capture: true });
  addEventListener('online', tendOutbox);
  addEventListener('offline', () => isBehind.set(true));
  setInterval(tendOutbox, ROUND_MILLISECONDS);
  slotChanges.watch(rereadWaiting);
  setInterval(recountWaiting, ROUND_MILLISECONDS);
  resumeLiveGames();
  addEventListener('online', resumeLiveGames);
  void watchGames();
  void watchChannels();

  const post = openPost();
  function show(): void {
    const now = notices();
    // "On its way" has the id of the outcome that will take its place, and does not count.
    shownSince = new Map(
      now.flatMap(({ id, tone }) => (tone === 'busy' ? [] : [[id, shownSince.get(id) ?? performance.now()]])),
    );
    post(now);
  }
  const sources = [defences, outageCause, unanswered, shownByScreen, slotChanges, waitingGames, dismissedChallenges];
  for (const source of sources) source.watch(show);
}
