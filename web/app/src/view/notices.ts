// Messages and open decisions. They are drawn from state, so none can be dismissed by accident.

import { html, keyedChildren, setChildren, setText, type Attributes, type Widget } from '../base/dom.ts';
import type { WayOn } from '../base/problem.ts';
import { row, wayOn } from './controls.ts';

/** Up to this many characters fit beside a notice's buttons. */
const SHORT_TEXT = 60;
/** Up to this many need less room than a button, so the two share a line on the smallest phone. */
const BRIEF_TEXT = 16;

export interface Notice {
  id: string;
  /** All but `info` are kept in view. A `risk` is a problem that cannot be dismissed. */
  tone: 'info' | 'news' | 'busy' | 'ask' | 'problem' | 'risk';
  text: string;
  /** A sentence after the text that changes each second, and so is not read out. */
  timer?: string;
  waysOn?: readonly WayOn[];
  /** It is not shown beside a board. */
  canWait?: boolean;
}

export function createNoticeList(): Widget<readonly Notice[]> {
  const element = html('div', { class: 'notices', 'aria-live': 'polite' });
  let shown = new Map<string, Notice>();

  /** A button outlives a redraw, so it runs the newest action and not the one that it was built with. */
  const newest = (id: string, index: number) => (): unknown => {
    const way = shown.get(id)?.waysOn?.[index];
    return way && 'run' in way && way.run();
  };

  function fill({ id, tone, text, timer, waysOn = [], canWait }: Notice, box: Element): Attributes {
    const isTimed = timer !== undefined;
    setChildren(box, JSON.stringify([text, isTimed, waysOn]), () => [
      html('p', {}, text, isTimed && ' ', isTimed && html('strong', { class: 'figure', 'aria-live': 'off' })),
      waysOn.length > 0 && row(...waysOn.map((way, index) => wayOn({ ...way, run: newest(id, index) }, index))),
    ]);
    const face = box.querySelector('.figure');
    if (face) setText(face, timer ?? '');
    const isAlert = tone === 'problem' || tone === 'risk';
    return {
      'data-tone': tone,
      'data-long': text.length > SHORT_TEXT,
      'data-brief': text.length <= BRIEF_TEXT,
      'data-can-wait': canWait,
      role: isAlert && 'alert',
    };
  }

  const show = keyedChildren(element, () => html('div', { class: 'row notice' }), fill);
  return { element, render: (notices) => show((shown = new Map(notices.map((notice) => [notice.id, notice])))) };
}
