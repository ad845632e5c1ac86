// A player as a face and a name, wherever an address is shown.

import { minidenticon } from 'minidenticons';

import { html } from '../base/dom.ts';
import { href } from '../base/route.ts';
import { nameOf } from '../store/nicknames.ts';

const SATURATION = 70;
const LIGHTNESS = 42;

/** A pattern that follows from the address. It helps the eye, and proves nothing: two addresses can share one. */
export function face(address: string): HTMLImageElement {
  const src = `data:image/svg+xml,${encodeURIComponent(minidenticon(address, SATURATION, LIGHTNESS))}`;
  return html('img', { class: 'face', src, alt: '' });
}

/**
 * A face, and the nickname or the short address. It links to the page where the player is given a nickname, which
 * leads back to the match `from`.
 */
export function playerTag(
  address: string,
  { name = nameOf(address), from }: { name?: string; from?: string } = {},
): HTMLElement {
  const attributes = { class: 'player', href: href(`player/${address}`, { from }), title: address };
  return html('a', attributes, face(address), html('bdi', {}, name));
}
