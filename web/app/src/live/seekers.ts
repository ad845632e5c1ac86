// Who is waiting for a game that this site offers.

import type { Seeker } from 'dots-and-boxes-client/live';

import { box, html, keyedChildren, setText } from '../base/dom.ts';
import { asProblem } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { nameOf } from '../store/nicknames.ts';
import { tile } from '../view/controls.ts';
import { face } from '../view/player.ts';
import { liveClient, NO_RELAY } from './connection.ts';
import { ANY, PRESETS, sharedWith, type NamedPreset } from './presets.ts';

const MAX_SHOWN = 4;

interface Partner {
  player: string;
  shared: NamedPreset[];
}

function partnerTile({ player, shared }: Partner): HTMLElement {
  const route = href(`seek/${shared.length === PRESETS.length ? ANY : (shared[0]?.id ?? ANY)}`);
  return tile(face(player), nameOf(player), `Seeks ${shared.map(({ board }) => board).join(' or ')}`, route);
}

const countLine = (count: number): string =>
  count === 0 ? 'Nobody else is seeking just now.' : `${count} ${count === 1 ? 'player is' : 'players are'} seeking.`;

/** It is kept current until `signal` aborts. */
export function seekerList(signal: AbortSignal): HTMLElement {
  const line = html('p', { class: 'note' }, 'Looking who is here…');
  const tiles = box('tiles');
  const show = keyedChildren(tiles, partnerTile);
  let partners: Partner[] = [];
  let isAway = false;

  function draw(): void {
    const shown = isAway ? [] : partners.slice(0, MAX_SHOWN);
    setText(line, isAway ? NO_RELAY : countLine(partners.length));
    show(new Map(shown.map((partner) => [[partner.player, ...partner.shared.map(({ id }) => id)].join(), partner])));
  }

  function onConnection(trouble: unknown): void {
    isAway = trouble !== null;
    draw();
  }

  async function follow(): Promise<void> {
    const asPartner = ({ player, presets }: Seeker): Partner => ({ player, shared: sharedWith(presets) });
    for await (const seekers of (await liveClient()).seekers({ signal, onConnection })) {
      partners = seekers.map(asPartner).filter(({ shared }) => shared.length > 0);
      draw();
    }
  }

  follow().catch((error: unknown) => setText(line, asProblem(error).message));
  return box('stack seekers', line, tiles);
}
