import type { Game } from 'dots-and-boxes-client';
import { parseAmount, type NewChallenge } from 'dots-and-boxes-client/arena';

import { cell, type Cell } from '../../../base/cell.ts';
import { html } from '../../../base/dom.ts';
import { go, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { GAMES, KITS } from '../../../games/registry.ts';
import { link, page, row } from '../../../view/controls.ts';
import { controlsFor, form, submit } from '../../../view/form.ts';
import { createActivity } from '../../../view/notices.ts';
import { showReview } from './review.ts';
import { challengeRoute, TO_LOBBY, type Visit } from './visit.ts';
import { timeSpan } from './words.ts';

const GRID_SIZES = [3, 4, 5, 6, 8, 12];
const CLOCKS = [60, 300, 3_600, 86_400];
const LIFETIMES = [600, 3_600, 86_400, 604_800];

interface Plan {
  game: Game;
  gridSize: number;
  stake: string;
  moveSeconds: number;
  creatorStarts: boolean;
  openSeconds: number;
  opponent: string;
}

const isSized = ({ game }: Plan): boolean => KITS[game].sizeOf !== undefined;

function termsOf(plan: Plan, { arena, now }: Visit): NewChallenge & { stake: bigint } {
  return {
    game: plan.game,
    gridSize: isSized(plan) ? plan.gridSize : null,
    stake: parseAmount(plan.stake.trim() || '0', arena.token),
    moveSeconds: plan.moveSeconds,
    creatorStarts: plan.creatorStarts,
    expiresAt: now() + plan.openSeconds,
    opponent: plan.opponent.trim() || null,
  };
}

function controls(plan: Cell<Plan>, symbol: string): HTMLElement[] {
  const { pick, text, when } = controlsFor(plan);
  return [
    pick('game', 'Game', GAMES, (game) => KITS[game].name),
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
  const { arena } = visit;
  const plan = cell<Plan>({
    game: GAMES[0],
    gridSize: 6,
    stake: '',
    moveSeconds: 300,
    creatorStarts: true,
    openSeconds: 3_600,
    opponent: '',
  });
  const activity = createActivity();
  const buttons = row(submit('Review'), link(TO_LOBBY.label, TO_LOBBY.href, { kind: 'quiet' }));
  const review = html('div');
  // What is signed must be what was reviewed, so any change takes the review away.
  plan.watch(() => review.replaceChildren());

  async function quoteTerms(): Promise<void> {
    const planned = plan.get();
    const { stake } = termsOf(planned, visit);
    const { player } = await signIn();
    const quote = await arena.quoteChallenge(termsOf(planned, visit), player.signer);
    let number: number | undefined;

    async function post(): Promise<void> {
      if (plan.get() !== planned) return;
      // An earlier try may have landed after all, and must not be paid for twice.
      number ??= (await arena.getPlayer(player.address)).challenges;
      const [landed] = await arena.getChallenges(player.address, { start: number, limit: 1 });
      const id = landed?.id ?? (await arena.challenge(termsOf(planned, visit), player.signer));
      if (!signal.aborted) go(challengeRoute(id), { replace: true });
    }

    if (plan.get() !== planned) return;
    const confirm = (): Promise<void> => activity.run('Posting the challenge…', post);
    showReview(review, { stake, token: arena.token, quote, verbs: ['post', 'Post the challenge'], confirm });
  }

  const parts = [...controls(plan, arena.token.symbol), buttons];
  const setup = form('card', () => activity.run('Working out the fee…', quoteTerms), ...parts);
  root.append(page('New challenge', setup, review, activity.element));
}
