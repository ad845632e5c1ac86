// The top of the home page, on a site that has relays.

import './live.css';

import { box, html } from '../base/dom.ts';
import { href } from '../base/route.ts';
import type { Site } from '../store/config.ts';
import { link } from '../view/controls.ts';
import { ANY, PRESETS, type NamedPreset } from './presets.ts';
import { casualOffer, seekerList } from './seekers.ts';

const presetLink = ({ id, board, clock }: NamedPreset): HTMLElement =>
  html(
    'a',
    { class: 'button preset', href: href(`seek/${id}`) },
    html('strong', {}, board),
    ' ',
    html('small', {}, clock),
  );

export const playNow = ({ network }: Site, signal: AbortSignal): HTMLElement =>
  html(
    'section',
    { class: 'card play-now', 'aria-label': 'Live games' },
    box(
      'ways-in',
      link('Play now', href(`seek/${ANY}`), { kind: 'primary', icon: 'replay' }),
      box('presets', ...PRESETS.map(presetLink)),
      link('Invite a friend', href('new', { mode: 'invite' }), { icon: 'link' }),
      network?.arena !== undefined && link('Rated games', href('rated'), { icon: 'trophy' }),
    ),
    seekerList(casualOffer, signal),
  );
