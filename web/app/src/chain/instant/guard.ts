// Finds the seats in instant play that nobody in this tab defends, and defends each.

import { ClientError } from 'dots-and-boxes-client';
import { sleep } from 'dots-and-boxes-client/helpers';

import { shortAddress } from '../../base/format.ts';
import { ACCOUNT, messageOf, Problem } from '../../base/problem.ts';
import { idOnScreen } from '../../match/waiting-games.ts';
import { troubleWith } from '../../match/instant-words.ts';
import type { Stake } from '../../match/scene.ts';
import type { ChannelSeat } from '../../store/channels.ts';
import { reportDefence } from '../../store/defences.ts';
import { canSignFor } from '../connection.ts';
import { untilAnswered } from '../outage-monitor.ts';
import { seatToDefend } from '../seating.ts';
import { readWager } from '../wager.ts';
import { createAlerts, type Alerts } from './alerts.ts';
import { isDefended, defendSeat } from './defence.ts';

/** The match's own screen gets this long to take the seat, which saves joining it twice. */
const HEAD_START_MILLISECONDS = 5000;
/** A seat that had nothing to defend, or whose match the network lacks, is looked at again this seldom. */
const IDLE_MILLISECONDS = 30_000;

const beingTaken = new Set<string>();
/** For the seats that could not be taken, until they are. */
const failed = new Map<string, Alerts>();

const failureName = (name: string): string => `${name} untaken`;

function reportFailure({ name, address, seat }: ChannelSeat, error: unknown): void {
  const alerts = failed.get(name) ?? createAlerts(failureName(name), address, seat);
  failed.set(name, alerts);
  const { message, waysOn } = troubleWith(error, undefined);
  const trouble = new Problem(`Your seat is not being defended. ${message}`, waysOn);
  reportDefence(failureName(name), { holdsTurns: true, alerts: alerts(trouble) });
}

function forgetFailure(name: string): void {
  if (failed.delete(name)) reportDefence(failureName(name), undefined);
}

/** Resolves when the defence has ended. */
async function guard({ name, address, seat }: ChannelSeat): Promise<void> {
  const seated = await seatToDefend(address, seat);
  const { match, network, player } = seated;
  let stake: Stake | undefined;
  let unread: Problem | undefined;

  function localTrouble(): Problem | undefined {
    const hasKey = player.kind !== 'wallet' || canSignFor(network, player.address);
    if (hasKey || !match.state.channel?.holdsLog) return unread;
    const text = `No key here can defend your seat. Connect ${shortAddress(player.address)}, or you can lose.`;
    return new Problem(text, [ACCOUNT]);
  }

  const { signal } = defendSeat(match, seat, { stake: () => stake, localTrouble });
  forgetFailure(name);
  // The defence does not wait for the arena. Until that answers, the client bids as for any ranked match.
  try {
    const wager = await untilAnswered(() => readWager(seated, match), signal);
    stake = wager?.stake;
    await match.use({ stake: wager?.stroops });
  } catch (error) {
    unread = new Problem(`Its stake could not be read. ${messageOf(error)}`);
  }
  if (!signal.aborted) await new Promise((given) => signal.addEventListener('abort', given));
}

async function takeUp(wanted: ChannelSeat): Promise<void> {
  const { name, address, isHeld } = wanted;
  if (idOnScreen().toUpperCase() === address) await sleep(HEAD_START_MILLISECONDS);
  if (isDefended(name)) return;
  try {
    await guard(wanted);
  } catch (error) {
    // A test network that was reset has forgotten the match, and its stake too.
    const isGone = error instanceof ClientError && error.kind === 'not-found';
    if (isHeld && !isGone) {
      reportFailure(wanted, error);
      return;
    }
    forgetFailure(name);
  }
  if (!isDefended(name)) await sleep(IDLE_MILLISECONDS);
}

export function guardSeats(seats: readonly ChannelSeat[]): void {
  const undefended = seats.filter(({ name }) => !isDefended(name));
  for (const name of failed.keys()) if (!undefended.some((seat) => seat.name === name)) forgetFailure(name);
  for (const seat of undefended) {
    if (beingTaken.has(seat.name)) continue;
    beingTaken.add(seat.name);
    void takeUp(seat).finally(() => beingTaken.delete(seat.name));
  }
}
