// The player's budget, and all that needs their wallet: setting it, withdrawing, and revoking the game key.

import { formatAmount, parseAmount } from 'dots-and-boxes-client/arena';
import type { RatedAccount } from 'dots-and-boxes-client/rated';

import { box, html, setChildren, type Child, type Widget } from '../../../base/dom.ts';
import { shortAddress, xlm } from '../../../base/format.ts';
import { Problem } from '../../../base/problem.ts';
import { signIn, type Player } from '../../../chain/connection.ts';
import { perform } from '../../../chain/outbox/actions.ts';
import { askToKeepKeys } from '../../../store/keys.ts';
import { savedBudget } from '../../../store/live-games.ts';
import { createActivity } from '../../../view/activity.ts';
import { button, card, field, note, row } from '../../../view/controls.ts';
import { form, submit, textInput } from '../../../view/form.ts';
import { collectAndRefresh } from '../arena/payout.ts';
import { showForSigning } from '../arena/review.ts';
import { ratedSession, type Session } from './session.ts';

const USUAL_BUDGET = '20';

const WHAT_IT_IS =
  'Your wallet signs once, to give the arena a game key that this browser keeps, and a budget that the key may stake. ' +
  'After that, no game asks you to sign.';
const WHAT_IT_RISKS =
  'Whoever steals the key can lose its budget, and any winnings that refill the budget, and take the lumens that it ' +
  'holds for fees. They cannot reach your wallet, or winnings above the budget.';

export interface Funds {
  session: Session;
  player: Player;
  account: RatedAccount;
  /** What the arena holds for the player, outside the budget. */
  credit: bigint;
}

/** Undefined for somebody who has yet to sign in. */
export async function readFunds(): Promise<Funds | undefined> {
  const session = await ratedSession();
  const { player, rated, arena } = session;
  if (player === undefined) return undefined;
  const [account, { credit }] = await Promise.all([rated.account(), arena.getPlayer(player.address)]);
  return { session, player, account, credit };
}

function standing({ session: { arena, rated }, player, account }: Funds): Child[] {
  const { key, isReady, budget, limit, expiresAt, feeBalance } = account;
  const until = new Date(expiresAt * 1000).toLocaleDateString('en-GB', { day: 'numeric', month: 'short' });
  const refill = `Winnings refill it up to ${formatAmount(limit, arena.token)}.`;
  const working = `${refill} The key plays for ${shortAddress(player.address)} until ${until}, and has ${xlm(feeBalance ?? 0n)} for fees.`;
  const idle = key === rated.key ? 'The game key has expired.' : 'The game key is in another browser.';
  return [
    html('p', { class: 'amount' }, formatAmount(budget, arena.token)),
    note(isReady ? working : `${idle} Set the budget again to play here.`),
  ];
}

/** `refresh` reads and draws the funds again. `onSet` runs once a budget has been set. */
export function createBudget(
  symbol: string,
  signal: AbortSignal,
  refresh: () => Promise<void>,
  onSet: () => void,
): Widget<Funds | undefined> {
  const activity = createActivity(signal);
  const amount = textInput({ value: USUAL_BUDGET, inputmode: 'decimal', required: true });
  const summary = box('stack');
  const exits = row();
  const review = box('stack');
  const act = (doing: string, work: () => Promise<string>): Promise<void> =>
    activity.run(doing, async () => {
      const news = await work();
      await refresh();
      return news;
    });

  async function pay({ client }: Session, name: string, send: (id: string) => Promise<unknown>): Promise<string> {
    return (await perform(client.network, { name, topic: 'budget', followUp: { type: 'none' } }, signal, send)).text;
  }

  async function reviewBudget(): Promise<void> {
    await signIn();
    const funds = await readFunds();
    if (funds === undefined) throw new Problem('No account is connected.');
    const { session, player, account, credit } = funds;
    const inWords = (value: bigint): string => formatAmount(value, session.arena.token);
    const total = parseAmount(amount.value.trim(), session.arena.token);
    const held = credit + account.budget;
    const fromCredit = total < held ? total : held;
    const budget = { fromCredit, fromWallet: total - fromCredit };
    const { fee, forFees } = await session.rated.quoteBudget(budget);

    async function set(): Promise<string> {
      savedBudget.write({ player: player.address });
      askToKeepKeys();
      const news = await pay(session, `Your budget of ${inWords(total)}`, (id) =>
        session.rated.setBudget({ ...budget, forFees }, { id }),
      );
      review.replaceChildren();
      onSet();
      return news;
    }
    const lines = [
      `From your wallet: ${inWords(budget.fromWallet)}.`,
      fromCredit > 0n && `From what the arena holds for you: ${inWords(fromCredit)}.`,
      forFees > 0n && `To the key, for fees: ${xlm(forFees)}. You can take back what is left.`,
      `The network’s fee is at most ${xlm(fee)}.`,
    ];
    showForSigning(
      review,
      'Check the budget',
      lines.map((line) => line && html('p', {}, line)),
      `Set a budget of ${inWords(total)}`,
      () => act('Setting the budget…', set),
    );
  }

  function waysOut({ session, player, account, credit }: Funds): Child[] {
    const { arena, rated } = session;
    const withdraw = (): Promise<string> => collectAndRefresh(session, arena, player, signal);
    async function revoke(): Promise<string> {
      await pay(session, 'Revoking the game key', (id) => arena.revokeKey(player.signer, { id }));
      savedBudget.remove();
      return 'The key starts no more games, and its budget is yours to withdraw.';
    }
    const returnFees = async (): Promise<string> => `${xlm(await rated.returnFees())} has been paid to your account.`;
    const hasIdleFees = !account.isReady && account.feeBalance !== null && account.games.length === 0;
    return [
      credit > 0n &&
        button(`Withdraw ${formatAmount(credit, arena.token)}`, () => act('Withdrawing…', withdraw), {
          kind: 'primary',
          icon: 'wallet',
        }),
      account.key !== null && button('Revoke the key', () => act('Revoking…', revoke)),
      hasIdleFees && button('Take back the key’s lumens', () => act('Taking them back…', returnFees)),
    ];
  }

  function render(funds: Funds | undefined): void {
    const key = JSON.stringify([funds?.player.address, funds?.account, funds?.credit], (_, value: unknown) =>
      typeof value === 'bigint' ? String(value) : value,
    );
    setChildren(summary, key, () => (funds?.account.key ? standing(funds) : [html('p', {}, WHAT_IT_IS)]));
    setChildren(exits, key, () => (funds ? waysOut(funds) : []));
    exits.hidden = exits.childElementCount === 0;
  }

  amount.addEventListener('input', () => review.replaceChildren());
  const setting = form(
    'stack',
    () => activity.run('Checking…', reviewBudget),
    field(`New budget, in ${symbol}`, amount),
    note(WHAT_IT_RISKS),
    submit('Review the budget', 'plain'),
  );
  return { element: box('stack', card('Your budget', summary, exits, setting), review), render };
}
