import { isRefusal } from 'dots-and-boxes-client';
import { CodeMayLapse, parseAmount, type ArenaGame, type NewChallenge } from 'dots-and-boxes-client/arena';

import { cell, type Cell } from '../../../base/cell.ts';
import { html } from '../../../base/dom.ts';
import { InputProblem } from '../../../base/problem.ts';
import { go, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { opponentAddress } from '../../../chain/opponent.ts';
import { perform, type Intent } from '../../../chain/outbox/actions.ts';
import { KITS, STAKED } from '../../../games/registry.ts';
import { link, page, row } from '../../../view/controls.ts';
import { controlsFor, form, submit } from '../../../view/form.ts';
import { createActivity } from '../../../view/activity.ts';
import { offerExtension } from './lapse.ts';
import { prepareReview, requireFunds, reviewAgain, showReview, type Deal } from './review.ts';
import { TO_LOBBY, type Visit } from './visit.ts';
import { GRID_SIZES, headline, timeSpan } from './words.ts';

const CLOCKS = [60, 300, 3_600, 43_200, 86_400];
const LIFETIMES = [600, 3_600, 86_400, 604_800];

interface Plan {
  game: ArenaGame;
  gridSize: number;
  stake: string;
  moveSeconds: number;
  creatorStarts: boolean;
  openSeconds: number;
  opponent: string;
}

const isSized = ({ game }: Plan): boolean => KITS[game].sizeOf !== undefined;

function termsOf(plan: Plan, { arena, now }: Visit): Required<NewChallenge> & Pick<Plan, 'game'> {
  return {
    game: plan.game,
    gridSize: isSized(plan) ? plan.gridSize : null,
    stake: parseAmount(plan.stake.trim() || '0', arena.token),
    moveSeconds: plan.moveSeconds,
    creatorStarts: plan.creatorStarts,
    expiresAt: now() + plan.openSeconds,
    opponent: opponentAddress(plan.opponent) || null,
  };
}

function sayWhatToChange(error: unknown): never {
  if (!isRefusal(error, 'MatchTooLong')) throw error;
  throw new InputProblem(`${error.message} Choose less time for each move, a smaller board, or no stake.`);
}

function controls(plan: Cell<Plan>, symbol: string): HTMLElement[] {
  const { pick, text, when } = controlsFor(plan);
  return [
    pick('game', 'Game', [...STAKED], (game) => KITS[game].name),
    when(
      isSized,
      pick('gridSize', 'Board', GRID_SIZES, (size) => `${size}×${size}`),
    ),
    text('stake', `Stake from each player, in ${symbol}`, { placeholder: 'None', inputmode: 'decimal' }),
    pick('moveSeconds', 'Time for each move', CLOCKS, timeSpan),
    pick('creatorStarts', 'Who starts', [true, false], (mine) => (mine ? 'I do' : 'My opponent')),
    pick('openSeconds', 'Open for', LIFETIMES, timeSpan),
    text('opponent', 'Opponent’s address (optional)', { placeholder: 'Anyone, from the lobby' }),
  ];
}

export function showNewChallenge({ root, signal }: ScreenContext, visit: Visit): void {
  const { arena, client } = visit;
  const plan = cell<Plan>({
    game: STAKED[0],
    gridSize: 6,
    stake: '',
    moveSeconds: 300,
    creatorStarts: true,
    openSeconds: 3_600,
    opponent: '',
  });
  const activity = createActivity(signal);
  const buttons = row(submit('Review'), link(TO_LOBBY.label, TO_LOBBY.href, { kind: 'quiet' }));
  const review = html('div');
  // What is signed must be what was reviewed, so any change takes the review away.
  plan.watch(() => {
    review.replaceChildren();
    activity.clear();
  });

  async function quoteTerms(): Promise<void> {
    const planned = plan.get();
    const { stake, moveSeconds, opponent } = termsOf(planned, visit);
    const { player } = await signIn();
    const quote: Deal['quote'] = () =>
      arena.quoteChallenge(termsOf(planned, visit), player.signer).catch(sayWhatToChange);
    const deal = { game: planned.game, stake, moveSeconds, opponent, player: player.address, quote };
    const reviewed = await prepareReview(visit, deal);
    if (plan.get() !== planned) return;
    if (reviewed instanceof CodeMayLapse) {
      const extend = (): Promise<void> => arena.extend(termsOf(planned, visit), player.signer).then(quoteTerms);
      offerExtension(review, reviewed, () => activity.run('Extending the code…', extend));
      return;
    }
    const { fee } = reviewed.quote;
    const title = headline(termsOf(planned, visit), arena.token);
    const intent: Intent = {
      name: `Your challenge (${title})`,
      topic: `challenge ${player.address}`,
      terms: JSON.stringify({ ...termsOf(planned, visit), stake: String(stake), expiresAt: planned.openSeconds }),
      followUp: { type: 'challenge', title },
    };

    async function post(): Promise<void> {
      if (plan.get() !== planned) return;
      const send = async (id: string): Promise<string> => {
        await requireFunds(visit, deal, fee);
        return arena.challenge(termsOf(planned, visit), player.signer, { id }).catch(reviewAgain);
      };
      const { route, isRepeat } = await perform(client.network, intent, signal, send);
      if (route !== undefined && !signal.aborted) go(isRepeat ? `${route}?repeat=1` : route, { replace: true });
    }

    const confirm = (): Promise<void> => activity.run('Posting the challenge…', post);
    showReview(review, visit, reviewed, { verbs: ['post', 'Post the challenge'], confirm });
  }

  const parts = [...controls(plan, arena.token.symbol), buttons];
  const setup = form('card', () => activity.run('Working out the fee…', quoteTerms), ...parts);
  root.append(page('New challenge', setup, review));
}
