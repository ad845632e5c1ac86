// Messages and open decisions. They are drawn from state, so none can be dismissed by accident.

import { html, keyedChildren, setChildren, setText, type Attributes, type Widget } from '../base/dom.ts';
import { asProblem, isRetryable, type WayOn } from '../base/problem.ts';
import { givingWay } from '../store/approval.ts';
import { row, wayOn } from './controls.ts';

/** Up to this many characters fit beside a notice's buttons. */
const SHORT_TEXT = 60;

export interface Notice {
  id: string;
  /** All but `info` are kept in view. A `risk` is a problem that cannot be dismissed, so it never covers the board. */
  tone: 'info' | 'news' | 'busy' | 'ask' | 'problem' | 'risk';
  text: string;
  /** A sentence after the text that changes each second, and so is not read out. */
  timer?: string;
  waysOn?: readonly WayOn[];
}

export function createNoticeList(): Widget<readonly Notice[]> {
  const element = html('div', { class: 'notices', 'aria-live': 'polite' });
  let shown = new Map<string, Notice>();

  /** A button outlives a redraw, so it runs the newest action and not the one that it was built with. */
  const newest = (id: string, index: number) => (): unknown => {
    const way = shown.get(id)?.waysOn?.[index];
    return way && 'run' in way && way.run();
  };

  function fill({ id, tone, text, timer, waysOn = [] }: Notice, box: Element): Attributes {
    const isTimed = timer !== undefined;
    setChildren(box, JSON.stringify([text, isTimed, waysOn]), () => [
      html('p', {}, text, isTimed && ' ', isTimed && html('strong', { class: 'figure', 'aria-live': 'off' })),
      waysOn.length > 0 && row(...waysOn.map((way, index) => wayOn({ ...way, run: newest(id, index) }, index))),
    ]);
    const face = box.querySelector('.figure');
    if (face) setText(face, timer ?? '');
    const isAlert = tone === 'problem' || tone === 'risk';
    return { 'data-tone': tone, 'data-long': text.length > SHORT_TEXT, role: isAlert && 'alert' };
  }

  const show = keyedChildren(element, () => html('div', { class: 'row notice' }), fill);
  return { element, render: (notices) => show((shown = new Map(notices.map((notice) => [notice.id, notice])))) };
}

export interface Activity {
  element: HTMLElement;
  /** Shows `doing` while `work` runs, then any text that it gives, or its failure with the ways on. Ignored while other work runs, unless that is left waiting on a prompt. */
  run(doing: string, work: (progress: (doing: string) => void) => unknown): Promise<void>;
  /** Takes a failure away, once what it was about has changed. */
  clear: () => void;
}

/** The place on a screen where slow work reports. It stays in view, wherever the page is scrolled to. */
export function createActivity(): Activity {
  const list = createNoticeList();
  list.element.classList.add('activity');
  let busy: symbol | undefined;
  const progress = (text: string): void => list.render([{ id: 'work', tone: 'busy', text }]);
  const clear = (): void => {
    if (!busy) list.render([]);
  };
  const dismiss = { label: 'OK', run: clear };
  const run: Activity['run'] = async (doing, work) => {
    if (busy) return;
    const mine = (busy = Symbol(doing));
    const giveWay = (): void => {
      if (busy === mine) busy = undefined;
    };
    progress(doing);
    try {
      const news = await givingWay(() => work(progress), giveWay);
      list.render(typeof news === 'string' ? [{ id: 'news', tone: 'news', text: news, waysOn: [dismiss] }] : []);
    } catch (error) {
      const { message, waysOn } = asProblem(error);
      const retry = isRetryable(error) ? [{ label: 'Try again', run: () => run(doing, work) }] : [];
      list.render([{ id: 'failure', tone: 'problem', text: message, waysOn: [...retry, ...waysOn, dismiss] }]);
    } finally {
      giveWay();
    }
  };
  return { element: list.element, run, clear };
}
