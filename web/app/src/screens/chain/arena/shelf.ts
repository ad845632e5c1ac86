import { box, html, setText, type Widget } from '../../../base/dom.ts';
import { tile } from '../../../view/controls.ts';
import { face } from '../../../view/player.ts';

export interface Entry {
  /** Whose face it has. */
  player: string;
  title: string;
  detail: string;
  route: string;
}

/** A heading over tiles. A tile keeps its place and its focus through a redraw, and new ones go last. */
export function createShelf(heading: string): Widget<readonly Entry[]> {
  const tiles = box('stack');
  const element = html('section', { class: 'stack', hidden: true }, html('h2', {}, heading), tiles);
  const shown = new Map<string, HTMLElement>();

  function render(entries: readonly Entry[]): void {
    for (const [route, gone] of shown) {
      if (entries.some((entry) => entry.route === route)) continue;
      gone.remove();
      shown.delete(route);
    }
    for (const { player, title, detail, route } of entries) {
      const link = shown.get(route) ?? tiles.appendChild(tile(face(player), title, detail, route));
      shown.set(route, link);
      link.querySelectorAll('strong, small').forEach((part, index) => setText(part, index === 0 ? title : detail));
    }
    element.hidden = entries.length === 0;
  }
  return { element, render };
}
