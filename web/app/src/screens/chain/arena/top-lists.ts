import type { Game } from 'dots-and-boxes-client';
import type { Place } from 'dots-and-boxes-client/arena';

import { box, html, setChildren } from '../../../base/dom.ts';
import { upTo } from '../../../base/numbers.ts';
import { KITS, STAKED } from '../../../games/registry.ts';
import { card, choice, field, note } from '../../../view/controls.ts';
import { rankingTable } from '../../../view/ranking.ts';
import { keepFresh, type Fresh } from './fresh.ts';
import type { Visit } from './visit.ts';
import { GRID_SIZES } from './words.ts';

const [SMALLEST_GRID, LARGEST_GRID] = [2, 32];
const ALL_SIZES = upTo(LARGEST_GRID + 1).slice(SMALLEST_GRID);

/** Each game has a list of ratings, and the arena keeps one of chains besides. */
type ListName = Game | 'chains';

const RATINGS = { column: 'Elo', about: 'A pair of players is rated once a day.' };
const CHAINS = {
  column: 'Squares',
  about: 'The most squares closed in one turn, in a rated match played to the last edge.',
};

const listName = (name: ListName): string => (name === 'chains' ? 'King of the Chain' : KITS[name].shortName);

function gridPicker(): HTMLSelectElement {
  return html(
    'select',
    {},
    ...ALL_SIZES.map((size) => html('option', { value: size, selected: size === 6 }, `${size}×${size}`)),
  );
}

/** The size with the longest list. The rarer sizes cost a read each, so they are tried only if the usual ones are empty. */
async function busiestSize({ arena }: Visit): Promise<number | undefined> {
  for (const sizes of [GRID_SIZES, ALL_SIZES.filter((size) => !GRID_SIZES.includes(size))]) {
    const lengths = await Promise.all(sizes.map(async (size) => (await arena.getTopChains(size)).length));
    if (lengths.some((length) => length > 0)) return sizes[lengths.indexOf(Math.max(...lengths))];
  }
  return undefined;
}

export function createTopLists(visit: Visit, signal: AbortSignal): Fresh & { element: HTMLElement } {
  const { arena, player } = visit;
  const [grid, body] = [gridPicker(), box('stack')];
  const gridField = field('Board', grid);
  let chosen: ListName = STAKED[0];
  let hasSize = false;

  async function findSize(): Promise<void> {
    const size = await busiestSize(visit);
    if (!hasSize && size !== undefined) grid.value = String(size);
    hasSize = true;
  }

  async function read(): Promise<[ListName, Place[]]> {
    const name = chosen;
    if (name === 'chains' && !hasSize) await findSize();
    return [name, await (name === 'chains' ? arena.getTopChains(Number(grid.value)) : arena.getTopRatings(name))];
  }
  const { refresh } = keepFresh(visit, signal, read, ([name, places]) => {
    const { column, about } = name === 'chains' ? CHAINS : RATINGS;
    setChildren(body, JSON.stringify([name, places]), () => [
      places.length > 0 ? rankingTable(places, column, player?.address) : html('p', {}, 'Nobody is on this list yet.'),
      note(about),
    ]);
  });

  const picker = choice<ListName>('List', [...STAKED, 'chains'], listName, chosen, (name) => {
    chosen = name;
    gridField.hidden = name !== 'chains';
    void refresh();
  });
  gridField.hidden = true;
  grid.addEventListener('change', () => {
    hasSize = true;
    void refresh();
  });
  return { element: card('Top ten', picker, gridField, body), refresh };
}
