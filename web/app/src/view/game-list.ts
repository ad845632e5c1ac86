// The player's games as rows. Each opens its game, and can be taken off the list.

import { box, html, keyedChildren, setChildren, setText, type Attributes, type Child } from '../base/dom.ts';
import { icon, type IconName } from '../base/icons.ts';
import { href } from '../base/route.ts';
import { isOwed } from '../match/money.ts';
import { isOver, isUnasked, opponentOf, removeGame, type MyGame } from '../match/my-games.ts';
import { removalWarning, type RowWords } from '../match/row-words.ts';
import { iconButton } from './controls.ts';
import { face } from './player.ts';
import { createQuestion } from './question.ts';

export interface Row extends RowWords {
  game: MyGame;
}

export interface GameList {
  element: HTMLElement;
  render(rows: readonly Row[]): void;
}

function iconOf({ kind, botLevel }: MyGame): IconName {
  if (botLevel !== undefined) return 'bot';
  return ({ local: 'people', chain: 'chain', challenge: 'flag', live: 'link' } as const)[kind];
}

/** A finished match opens its replay, unless there is a rematch to answer or money to collect. */
function routeOf(game: MyGame): string {
  const { kind, isGone, isKept, state } = game;
  const hasReplay = kind !== 'challenge' && isOver(game) && (!isGone || isKept);
  return href(hasReplay && !state?.offer && !isOwed(game) ? `games/${game.id}` : game.path);
}

/** Nothing that the player could lose, or has yet to collect, can be put out of sight. */
const holdsMoney = (game: MyGame): boolean =>
  !game.isGone &&
  (isOwed(game) || (!isOver(game) && (game.terms?.isMine === true || game.stakes?.stake !== undefined)));

/** A line may break between these, and never within one. */
const parts = (texts: readonly string[]): Child[] => texts.flatMap((text) => [html('span', {}, text), ' ']);

export function createGameList(): GameList {
  const list = html('ul', { class: 'game-list' });
  const question = createQuestion();

  function remove(game: MyGame): void {
    question.render(undefined);
    list.closest('main')?.focus({ preventScroll: true });
    removeGame(game);
  }

  function removeButton({ game, title }: Row): Child {
    if (holdsMoney(game)) return false;
    if (isUnasked(game)) return iconButton(`Dismiss ${title}`, 'close', () => remove(game));
    return iconButton(`Remove ${title}`, 'close', () =>
      question.render({
        text: `Remove ${title}?`,
        detail: removalWarning(game),
        no: { label: 'Keep it', run: () => question.render(undefined) },
        yes: { label: 'Remove it', run: () => remove(game) },
      }),
    );
  }

  function fill(row: Row, item: Element): Attributes {
    const { game, title, status, timeLeft, facts, call } = row;
    const opponent = opponentOf(game);
    const route = routeOf(game);
    setChildren(item, JSON.stringify([title, status, facts, call, route, isUnasked(game), holdsMoney(game)]), () => [
      html(
        'a',
        { href: route, class: call && !isUnasked(game) ? 'tile primary' : 'tile' },
        opponent === undefined ? icon(iconOf(game)) : face(opponent),
        html('bdi', {}, title),
        box('standing', html('strong', {}, status), ' ', html('span', { class: 'time-left' })),
        html('small', {}, ...parts(facts)),
      ),
      removeButton(row),
    ]);
    // Only this changes each second, so the link keeps the focus and a finger that is on it.
    for (const clock of item.querySelectorAll('.time-left')) setText(clock, timeLeft ?? '');
    return {};
  }

  const show = keyedChildren(list, ({ game }: Row) => html('li', { 'data-game': game.id }), fill);

  function render(rows: readonly Row[]): void {
    show(new Map(rows.map((row) => [row.game.id, row])));
    // Only a row that is out of order moves, since moving takes the focus from it.
    for (const [index, { game }] of rows.entries()) {
      const there = list.children[index];
      if (there?.getAttribute('data-game') === game.id) continue;
      there?.before(...list.querySelectorAll(`[data-game="${CSS.escape(game.id)}"]`));
    }
  }

  return { element: html('div', {}, list, question.element), render };
}
