// Opens the channel from the match screen, or offers to.

import type { MatchState } from 'dots-and-boxes-client';

import { patch } from '../../base/cell.ts';
import { xlm } from '../../base/format.ts';
import { asProblem, isOutage, Problem } from '../../base/problem.ts';
import type { Seated } from '../../chain/seating.ts';
import { fundSessionKey, ownSessionKey, topUpFor, type TopUp } from '../../chain/session-key.ts';
import type { Controller } from '../../match/controller.ts';
import { sentences } from '../../match/instant-words.ts';
import { other, type Scene } from '../../match/scene.ts';
import { prompts } from '../../store/approval.ts';
import { isInstantByDefault } from '../../store/settings.ts';
import type { Notice } from '../../view/notices.ts';
import { absenceWarning } from './arena/words.ts';

const roundOf = ({ firstSeat, series }: MatchState): string => JSON.stringify([firstSeat, series]);

/** What a wallet has to send to its session key first. Any other player pays for the defence themselves. */
async function topUpToOpen({ player, match, ...connection }: Seated): Promise<TopUp | undefined> {
  if (player?.kind !== 'wallet' || !match.instant?.canOpen) return undefined;
  const sessionKey = await ownSessionKey({ ...connection, player });
  await match.use({ sessionKey });
  return topUpFor(sessionKey, player.address, await match.instant.shortfall());
}

/** A wallet is asked as for any session key: once for `topUp`, which is `topUpToOpen`'s, and once to name it here. */
async function openChannel(seated: Seated, topUp: TopUp | undefined, signal: AbortSignal): Promise<void> {
  const { player, match } = seated;
  if (topUp && player) await fundSessionKey({ ...seated, player }, signal, topUp.amount);
  if (match.instant?.canOpen) await match.instant.open();
}

/** Opens a bot's side of the channel once the person has opened theirs. `shown` is the person's controller. */
export function openBotChannel(bot: Seated, { scene }: Controller, shown: Controller, signal: AbortSignal): void {
  let tried: string | undefined;
  scene.watch(({ state }) => {
    if (!bot.match.instant?.canOpen || state.channel?.stage !== 'waiting' || tried === roundOf(state)) return;
    tried = roundOf(state);
    openChannel(bot, undefined, signal).catch((cause: unknown) => {
      const problem = new Problem(`The bot has not joined instant play. ${asProblem(cause).message}`, [], { cause });
      patch(shown.scene, { problem });
    });
  }, signal);
}

export interface InstantOffer {
  /** Whether the seat could open a channel, and its player has not turned that down. */
  stands(): boolean;
  notices(scene: Scene, redraw: () => void): Notice[];
}

/** If the session key needs lumens, the player is asked first. Otherwise the wallet's own prompt is the only question. */
export function offerInstantPlay(seated: Seated, controller: Controller, signal: AbortSignal): InstantOffer {
  const { match } = seated;
  const { instant, seat } = match;
  /** The rounds in which the offer was last prepared, and turned down. */
  let prepared: string | undefined;
  let declined: string | undefined;
  let topUp: TopUp | undefined;
  let isBusy = false;

  const stands = (): boolean =>
    instant?.canOpen === true && !controller.scene.get().run && declined !== roundOf(match.state);

  /** Sends the session key no more than the player has agreed to. If it needs more, the offer says how much. */
  function open(agreed: bigint): Promise<void> {
    return controller.act('Starting instant play…', async () => {
      isBusy = true;
      try {
        topUp = await topUpToOpen(seated);
        if ((topUp?.cost ?? 0n) <= agreed) await openChannel(seated, topUp, signal);
      } finally {
        // The top-up may have gone through, whatever became of the rest.
        if (topUp && agreed > 0n) await quote();
        isBusy = false;
      }
    });
  }

  async function quote(): Promise<void> {
    isBusy = true;
    try {
      topUp = await topUpToOpen(seated);
    } catch (error) {
      // The screen tells of an outage already, and `open` asks again before anything is paid.
      if (!isOutage(error)) patch(controller.scene, { problem: asProblem(error) });
    }
    isBusy = false;
    patch(controller.scene, {});
  }

  function offer({ state, stake }: Scene, redraw: () => void): Notice {
    const isAsked = seat !== null && state.channel?.opened[other(seat)] === true;
    const cost = topUp?.cost ?? 0n;
    const text = sentences(
      isAsked ? 'Your opponent wants to play instantly.' : 'Play with instant moves?',
      topUp && `That puts ${xlm(cost)} of yours on a key in this browser, for fees. You can take back what is left.`,
      absenceWarning(state.moveSeconds ?? 0, stake?.each ?? 'the game', instant?.hasAnswerWindow),
    );
    const decline = (): void => {
      declined = roundOf(state);
      redraw();
    };
    const waysOn = [
      { label: 'Play instantly', run: () => open(cost) },
      { label: 'Not now', run: decline },
    ];
    return { id: 'instant-offer', tone: 'ask', text, waysOn };
  }

  controller.scene.watch(({ state, doing }) => {
    if (!stands() || doing !== undefined || prepared === roundOf(state)) return;
    prepared = roundOf(state);
    void (isInstantByDefault(state) ? open(0n) : quote());
  }, signal);
  return {
    stands,
    notices(scene, redraw) {
      // On a phone, the wallet's banner takes the offer's place.
      const isFree = !isBusy && scene.doing === undefined && prompts.get().length === 0;
      return stands() && isFree ? [offer(scene, redraw)] : [];
    },
  };
}
