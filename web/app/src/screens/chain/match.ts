import { summaryOf, type BySeat, type ChainMatch, type MatchState, type Seat } from 'dots-and-boxes-client';

import { createAdviser } from '../../base/adviser.ts';
import { cell, type Cell } from '../../base/cell.ts';
import { box } from '../../base/dom.ts';
import { href, type ScreenContext } from '../../base/route.ts';
import { createMatch } from '../../chain/create.ts';
import { signingQueue } from '../../chain/instant/move-queue.ts';
import { defendSeat } from '../../chain/instant/defence.ts';
import { outboxQueue } from '../../chain/outbox/move-queue.ts';
import { throughOutbox } from '../../chain/outbox/match.ts';
import { guestPlayer, takeSeat, type Seated } from '../../chain/seating.ts';
import { botSeat } from '../../match/bot-seat.ts';
import { runBots } from '../../match/bots.ts';
import { createController, type Controller } from '../../match/controller.ts';
import { hasSignedTurns, type Scene, type SeatController, type Stake } from '../../match/scene.ts';
import { tileWords, YOU } from '../../match/words.ts';
import { hasRelays } from '../../store/config.ts';
import { savedMatch, saveMatch, type Guest } from '../../store/matches.ts';
import { nameOf } from '../../store/nicknames.ts';
import { keepRound } from '../../store/rounds.ts';
import { isInstantByDefault } from '../../store/settings.ts';
import { contendForLead } from '../../store/tab.ts';
import { markUntil, OUTAGE, shownByScreen } from '../../store/waits.ts';
import { link, note } from '../../view/controls.ts';
import type { Notice } from '../../view/notices.ts';
import { playerTag } from '../../view/player.ts';
import { suggestLevel } from '../next-level.ts';
import { showMatch } from '../play.ts';
import { lateCancellation, offerPayout } from './arena/wager.ts';
import { openBotChannel, offerInstantPlay } from './instant-offer.ts';
import { describeInstantPlay } from './instant.ts';
import { mountWithRetry } from './mount-with-retry.ts';
import { createSeatNotes } from './seat-notes.ts';
import { offerSessionKey } from './session-key-offer.ts';
import { createSharing } from './sharing.ts';

const REPEAT: Notice = {
  id: 'repeat',
  tone: 'news',
  text: 'Your earlier try went through, so nothing more was paid. This is that match.',
};

function seatsOf({ seat, state }: ChainMatch, botLevel: string | undefined): BySeat<SeatController> {
  const playedBy = (each: Seat): SeatController => {
    if (each === seat) return { kind: 'person', name: YOU };
    return {
      kind: 'remote',
      name: each === 1 && botLevel ? botSeat(botLevel).name : nameOf(state.players[each]),
    };
  };
  return [playedBy(0), playedBy(1)];
}

function control(seated: Seated, seats: BySeat<SeatController>, signal: AbortSignal, stake?: Stake): Controller {
  const match = throughOutbox(seated, seated.match, signal);
  const moveQueue = signingQueue(seated.match, outboxQueue(seated, seated.match, signal), signal);
  return createController({ engine: seated.client.engine, match, moveQueue, seats, stake, signal });
}

/** A bot on chain is a second player in this page, with a key and a controller of its own. */
async function seatBot(seated: Seated, guest: Guest, signal: AbortSignal): Promise<Seated> {
  const { client, network, match: theirs } = seated;
  const player = await guestPlayer(seated, guest.secret);
  // When it starts a rematch, its first move must not close the channel before the person can open it.
  const opensAtOnce = hasRelays(network) && isInstantByDefault(theirs.state);
  const instant = theirs.instant !== undefined && (opensAtOnce || 'on-request');
  const match = await client.join(theirs.address, { signer: player.signer, instant });
  defendSeat(match, 1, { screen: signal, stake: () => undefined });
  return { ...seated, match, player };
}

function runBot(bot: Seated, level: string, shown: Controller, signal: AbortSignal): void {
  const controller = control(bot, [{ kind: 'remote', name: YOU }, botSeat(level)], signal);
  openBotChannel(bot, controller, shown, signal);
  void runBots(controller, createAdviser(signal), contendForLead(bot.match.address, signal), signal);
}

/** Keeps a player's match in My games, and each game of it in the history. The cell says whether the browser stores it. */
function keepTile({ match }: Seated, { scene }: Controller, signal: AbortSignal): Cell<boolean> {
  const stored = cell(true);
  let saved: MatchState | undefined;
  scene.watch((now) => {
    const { address, seat } = match;
    const before = savedMatch(address);
    // A match that another tab has removed comes back only if the player goes on with it here.
    const isRemoved = saved !== undefined && before === undefined && !now.run && now.doing === undefined;
    if (seat === null || isRemoved || (now.state === saved && before !== undefined)) return;
    saved = now.state;
    stored.set(saveMatch(address, { ...tileWords(now), state: summaryOf(now.state), seat }));
    keepRound(match, { match: address, kind: 'chain', seat, botLevel: before?.botLevel });
  }, signal);
  return stored;
}

function nicknameLinks({ address, seat, state }: ChainMatch): HTMLElement {
  const others = state.players.filter((_, each) => each !== seat);
  return box(
    'row players',
    note('Give a nickname to'),
    ...others.map((player) => playerTag(player, { from: `match/${address}` })),
  );
}

export const mount = (context: ScreenContext): Promise<void> => mountWithRetry(context, open);

async function open(context: ScreenContext): Promise<void> {
  const { path, params, signal } = context;
  const address = path[0]?.toUpperCase() ?? '';
  const seated = await takeSeat(address, params);
  const { match, network, asGuest, wager } = seated;
  const options = { screen: signal, stake: () => wager?.stake };
  const defence = match.seat === null ? undefined : defendSeat(match, match.seat, options);
  const { guest, botLevel } = savedMatch(address) ?? {};
  const bot = guest && botLevel !== undefined && match.seat === 0 && (await seatBot(seated, guest, signal));
  if (signal.aborted) return;
  // Out of the address bar, the key is not passed on by mistake, and a reload repeats no news.
  if (params.has('invite') || params.has('repeat'))
    history.replaceState(null, '', href(`match/${address}`, asGuest ? { guest: 1 } : {}));

  const controller = control(seated, seatsOf(match, botLevel), signal, wager?.stake);
  for (const name of [address, OUTAGE]) markUntil(shownByScreen, name, signal);
  if (bot) runBot(bot, botLevel, controller, signal);
  const instantOffer = offerInstantPlay(seated, controller, signal);
  const instantPlay = describeInstantPlay(seated, controller, defence, signal);
  // The offer of instant play stands in for that of a plain session key.
  const offersKey = ({ state }: Scene): boolean =>
    !instantOffer.stands() && !hasSignedTurns(state) && !state.channel?.holdsLog;
  const share = createSharing(seated, guest);
  const sessionKeyOffer = offerSessionKey(seated, controller, signal);
  const payout = wager && offerPayout(seated, wager, controller, signal);
  const seatNotes = createSeatNotes(seated);
  const nextLevel = bot
    ? suggestLevel(
        controller.engine,
        botLevel,
        (terms, level, progress) => createMatch(terms, { kind: 'bot', level }, progress, signal),
        signal,
      )
    : undefined;
  const opened = match.state;
  const facts = wager?.facts ?? [match.state.ranked ? 'Ranked' : '', match.state.matchId];
  showMatch(context, controller, {
    id: address,
    facts: [network.name, match.seat === null ? 'Watching' : '', ...facts],
    footer: [
      ...seatNotes.links,
      match.state.ranked && network.arena !== undefined && link('Back to the arena', href('arena'), { icon: 'trophy' }),
      share.element,
      botLevel === undefined && nicknameLinks(match),
    ],
    stored: keepTile(seated, controller, signal),
    // This controller seats no bot.
    leads: cell(false),
    notices: (scene, redraw) => [
      ...(payout?.(scene, redraw) ?? []),
      ...(wager && params.has('uncancelled') ? lateCancellation(seated, wager, scene) : []),
      ...(params.has('repeat') && scene.state.revision === opened.revision ? [REPEAT] : []),
      ...seatNotes.notices(redraw),
      ...(instantOffer.stands() ? instantOffer.notices(scene, redraw) : instantPlay(scene)),
      ...(offersKey(scene) ? sessionKeyOffer(scene, redraw) : []),
      ...share.notices(scene, redraw),
      ...(nextLevel?.(scene) ?? []),
    ],
  });
}
