// The player's games as rows. Each opens its game, and can be taken off the list.

import { box, html, keyedChildren, setChildren, setText, type Attributes, type Child } from '../base/dom.ts';
import { icon, type IconName } from '../base/icons.ts';
import { href } from '../base/route.ts';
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

function iconOf({ kind, saved }: MyGame): IconName {
  if (saved?.botLevel !== undefined) return 'bot';
  return ({ local: 'people', chain: 'chain', challenge: 'flag' } as const)[kind];
}

/** A finished match opens its replay, unless a rematch is on offer. */
const routeOf = (game: MyGame): string =>
  href(isOver(game) && !game.isGone && !game.state?.offer ? `games/${game.id}` : game.path);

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
    // A challenge of one's own holds a stake until it is cancelled or collected.
    if (game.terms?.isMine) return false;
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
    setChildren(item, JSON.stringify([title, status, facts, call, route, isUnasked(game)]), () => [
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

  const show = keyedChildren(list, () => html('li'), fill);
  return {
    element: html('div', {}, list, question.element),
    render: (rows) => show(new Map(rows.map((row) => [`${row.game.id} ${row.call ?? isOver(row.game)}`, row]))),
  };
}
