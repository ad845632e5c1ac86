import type { BySeat, Position, Seat } from 'dots-and-boxes-client/engine';

import { html, setAttributes, setChildren, setText, type Widget } from '../base/dom.ts';
import { clockFace } from '../base/format.ts';
import { emblem } from '../base/icons.ts';
import { KITS } from '../games/registry.ts';
import { HURRY_SECONDS, SEATS } from '../match/scene.ts';
import { isPlayer } from '../store/nicknames.ts';
import { face } from './player.ts';

export interface Standings {
  position: Position;
  names: BySeat<string>;
  /** As the match has them. One that is an address or a key has a face. */
  players?: BySeat<string>;
  onTurn?: Seat;
  winner?: Seat | null;
  /** The seconds that each seat's clock shows, if any. */
  clocks?: BySeat<number | undefined>;
}

function createPlate(seat: Seat): Widget<Standings> {
  const name = html('strong', { class: 'name' });
  const score = html('span', { class: 'score' });
  const unit = html('span', { class: 'unseen' });
  const detail = html('small');
  const badge = html('span', { class: 'badge' });
  const element = html('li', { class: 'plate', 'data-seat': seat }, emblem(seat), name, score, unit, detail, badge);
  const portrait = element.appendChild(html('span', { class: 'portrait' }));

  function render({ position, names, players, onTurn, winner, clocks }: Standings): void {
    const player = players?.[seat] ?? '';
    setChildren(portrait, player, () => [isPlayer(player) && face(player)]);
    const clock = clocks?.[seat];
    const role = winner === seat ? 'Winner' : onTurn === seat ? 'To move' : '';
    setAttributes(element, { 'data-on-turn': onTurn === seat, 'data-winner': winner === seat });
    setText(name, names[seat]);
    setAttributes(name, { title: names[seat] });
    const scoring = KITS[position.game].scoring?.(position);
    setText(score, scoring ? String(scoring.totals[seat]) : '');
    setText(unit, scoring ? `${scoring.unit}${scoring.totals[seat] === 1 ? '' : 's'}` : '');
    setText(detail, KITS[position.game].detail(position, seat));
    setText(badge, clock === undefined ? role : clockFace(clock));
    setAttributes(badge, {
      role: clock !== undefined && 'timer',
      'data-hurry': clock !== undefined && clock <= HURRY_SECONDS,
    });
  }

  return { element, render };
}

export function createScoreboard(): Widget<Standings> {
  const plates = SEATS.map(createPlate);
  return {
    element: html('ul', { class: 'pair scoreboard', 'aria-label': 'Players' }, ...plates.map((plate) => plate.element)),
    render: (standings) => plates.forEach((plate) => plate.render(standings)),
  };
}
