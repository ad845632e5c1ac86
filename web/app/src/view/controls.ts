// The controls that every screen is made of. Their looks are in styles/controls.css.

import { box, html, setText, type Attributes, type Child } from '../base/dom.ts';
import { icon, type IconName } from '../base/icons.ts';
import type { WayOn } from '../base/problem.ts';
import { href as route } from '../base/route.ts';

export interface Look {
  kind?: 'primary' | 'plain' | 'quiet' | 'tool';
  icon?: IconName;
}

const face = (label: string, look: Look): Child[] => [look.icon && icon(look.icon), html('span', {}, label)];

/** A control whose work takes a while looks busy until that ends. */
export function busyDuring(control: Element | null, work: unknown): void {
  if (control === null || !(work instanceof Promise) || control.hasAttribute('data-busy')) return;
  control.toggleAttribute('data-busy', true);
  void work.finally(() => control.toggleAttribute('data-busy', false));
}

/** The attributes of a button that is disabled, or for false enabled. Unlike `disabled`, they do not throw focus away. */
export const disabledBecause = (reason: string | false): Attributes => ({
  'aria-disabled': reason !== false && 'true',
  title: reason,
});

export function button(label: string, run: () => unknown, look: Look = {}): HTMLButtonElement {
  const element = html('button', { type: 'button', class: `button ${look.kind ?? 'plain'}` }, ...face(label, look));
  element.addEventListener('click', () => {
    if (element.getAttribute('aria-disabled') !== 'true') busyDuring(element, run());
  });
  return element;
}

export function iconButton(label: string, name: IconName, run: () => unknown): HTMLButtonElement {
  const element = html('button', { type: 'button', class: 'button round', 'aria-label': label }, icon(name));
  element.addEventListener('click', run);
  return element;
}

/** Counts every tap, where other buttons take a double tap as one. */
export function stepButton(label: string, name: IconName, run: () => unknown): HTMLButtonElement {
  const element = iconButton(label, name, run);
  element.toggleAttribute('data-repeats');
  return element;
}

export const link = (label: string, href: string, look: Look = {}): HTMLAnchorElement =>
  html('a', { href, class: `button ${look.kind ?? 'plain'}` }, ...face(label, look));

export const iconLink = (label: string, name: IconName, href: string): HTMLAnchorElement =>
  html('a', { href, class: 'button round', 'aria-label': label, title: label }, icon(name));

/** A link or a button for `map`, which passes the index: the first in a list is the primary one. */
export function wayOn(way: WayOn, index: number): HTMLElement {
  const look = { kind: index === 0 ? 'primary' : 'plain' } as const;
  return 'href' in way ? link(way.label, way.href, look) : button(way.label, way.run, look);
}

/** For a page that a match or a challenge has linked to, naming itself in the parameter `from`. */
export function backToMatch(params: URLSearchParams): Child {
  const from = params.get('from');
  const what = from?.startsWith('arena/') ? 'challenge' : 'match';
  return from !== null && link(`Back to the ${what}`, route(from), { icon: 'back' });
}

/** A large link with a line of explanation. */
export const tile = (mark: IconName | Element, title: string, detail: string, href: string): HTMLAnchorElement =>
  html(
    'a',
    { href, class: 'tile' },
    typeof mark === 'string' ? icon(mark) : mark,
    html('strong', {}, title),
    html('small', {}, detail),
  );

export const row = (...children: Child[]): HTMLDivElement => box('row', ...children);

export const card = (title: string, ...children: Child[]): HTMLElement =>
  html('section', { class: 'card' }, html('h2', {}, title), ...children);

/** A narrow column under a heading: the frame of most screens. */
export const page = (title: string, ...children: Child[]): HTMLDivElement =>
  box('page', html('h1', {}, title), ...children);

export const drawer = (title: string, ...children: Child[]): HTMLDetailsElement =>
  html('details', { class: 'drawer' }, html('summary', {}, title), ...children);

export const note = (text: string): HTMLParagraphElement => html('p', { class: 'note' }, text);

export const field = (label: string, control: HTMLElement): HTMLLabelElement =>
  html('label', { class: 'field' }, html('span', {}, label), control);

let groups = 0;

/** One of a few, as radio buttons. */
export function choice<Value>(
  legend: string,
  values: readonly Value[],
  label: (value: Value) => string,
  chosen: Value,
  choose: (value: Value) => void,
): HTMLFieldSetElement {
  const name = `choice-${++groups}`;
  const labels = values.map((value) => {
    const radio = html('input', { type: 'radio', name, checked: value === chosen });
    radio.addEventListener('change', () => choose(value));
    return html('label', {}, radio, html('span', {}, label(value)));
  });
  return html('fieldset', { class: 'choice' }, html('legend', {}, legend), row(...labels));
}

/** False where the clipboard is closed to the page. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** A link to send: shown, so that it can be copied by hand where the clipboard is closed to the page. */
export function shareBox(label: string, url: string, onTaken?: () => void): HTMLElement {
  const address = html('input', { readonly: true, value: url });
  const result = html('span', { class: 'note', role: 'status' });
  async function copy(): Promise<void> {
    address.select();
    const isCopied = await copyText(url);
    setText(result, isCopied ? 'Copied.' : 'Copy the selected link.');
    if (isCopied) onTaken?.();
  }
  address.addEventListener('copy', () => onTaken?.());
  // Closing the share sheet rejects, and is no failure.
  const share = (): Promise<void> => navigator.share({ url }).then(onTaken, () => undefined);
  return box(
    'stack',
    field(label, address),
    row(
      button('Copy link', copy, { kind: 'primary', icon: 'link' }),
      'share' in navigator && button('Send…', share),
      result,
    ),
  );
}
