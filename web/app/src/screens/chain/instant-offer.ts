// Opens the channel from the match screen, or offers to.

import type { MatchState } from 'dots-and-boxes-client';

import { patch } from '../../base/cell.ts';
import { xlm } from '../../base/format.ts';
import { asProblem, isOutage, Problem } from '../../base/problem.ts';
import { openChannel, topUpToOpen } from '../../chain/instant/open-channel.ts';
import type { Seated } from '../../chain/seating.ts';
import type { TopUp } from '../../chain/session-key.ts';
import type { Controller } from '../../match/controller.ts';
import { sentences } from '../../match/instant-words.ts';
import { other, type Scene } from '../../match/scene.ts';
import { prompts } from '../../store/approval.ts';
import { isInstantByDefault } from '../../store/settings.ts';
import type { Notice } from '../../view/notices.ts';
import { absenceWarning } from './arena/words.ts';

const roundOf = ({ firstSeat, series }: MatchState): string => JSON.stringify([firstSeat, series]);

/** With a long clock too, a bot on chain plays instantly if the person has chosen to. `shown` is the person's. */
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

/** Money for a session key is asked for in words first. After that, a wallet's one prompt needs none. */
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
