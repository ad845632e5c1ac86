// Who is waiting for a game that this site offers.

import './live.css';

import type { Preset } from 'dots-and-boxes-client/live';

import { box, html, keyedChildren, setText } from '../base/dom.ts';
import { asProblem } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { nameOf } from '../store/nicknames.ts';
import { tile } from '../view/controls.ts';
import { face } from '../view/player.ts';
import { liveClient, NO_RELAY } from './connection.ts';
import { ANY, isSamePreset, PRESETS } from './presets.ts';

const MAX_SHOWN = 4;

export interface Offer {
  /** What is sought, in words. */
  wanted: string;
  /** Where it is answered. */
  route: string;
}

/** Gives nothing for a seek that cannot be answered here. */
export type OfferOf = (presets: readonly Preset[]) => Offer | undefined;

type Partner = Offer & { player: string };

export const casualOffer: OfferOf = (presets) => {
  const shared = PRESETS.filter(({ preset }) => presets.some((sought) => isSamePreset(sought, preset)));
  const [first] = shared;
  if (first === undefined) return undefined;
  if (shared.length === PRESETS.length) return { wanted: 'any game', route: href(`seek/${ANY}`) };
  return { wanted: shared.map(({ board }) => board).join(' or '), route: href(`seek/${first.id}`) };
};

const partnerTile = ({ player, wanted, route }: Partner): HTMLElement =>
  tile(face(player), nameOf(player), `Seeks ${wanted}`, route);

const countLine = (count: number): string =>
  count === 0 ? 'Nobody else is seeking just now.' : `${count} ${count === 1 ? 'player is' : 'players are'} seeking.`;

/** It is kept current until `signal` aborts. */
export function seekerList(offerOf: OfferOf, signal: AbortSignal): HTMLElement {
  const line = html('p', { class: 'note' }, 'Looking for players…');
  const tiles = box('tiles');
  const show = keyedChildren(tiles, partnerTile);
  let partners: Partner[] = [];
  let isAway = false;

  function draw(): void {
    const shown = isAway ? [] : partners.slice(0, MAX_SHOWN);
    setText(line, isAway ? NO_RELAY : countLine(partners.length));
    show(new Map(shown.map((partner) => [JSON.stringify(partner), partner])));
  }

  function onConnection(trouble: unknown): void {
    isAway = trouble !== null;
    draw();
  }

  async function follow(): Promise<void> {
    for await (const seekers of (await liveClient()).seekers({ signal, onConnection })) {
      partners = seekers.flatMap(({ player, presets }) => {
        const offer = offerOf(presets);
        return offer ? [{ ...offer, player }] : [];
      });
      draw();
    }
  }

  follow().catch((error: unknown) => setText(line, asProblem(error).message));
  return box('stack seekers', line, tiles);
}
