// Building elements, and changing them only when they differ, so that a redraw disturbs no focus,
// selection or running animation. Strings always become text, never markup.

export type Child = Node | string | false | undefined;
type AttributeValue = string | number | boolean | undefined;
export type Attributes = Record<string, AttributeValue>;

/** A part of the page that draws what it is given. */
export interface Widget<State> {
  element: HTMLElement;
  render(state: State): void;
}

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  setAttributes(element, attributes);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export const box = (classes: string, ...children: Child[]): HTMLDivElement =>
  html('div', { class: classes }, ...children);

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** `true` sets an empty attribute; `false` and `undefined` remove it. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const wanted = value === false || value === undefined ? null : value === true ? '' : String(value);
    if (element.getAttribute(name) === wanted) continue;
    if (wanted === null) element.removeAttribute(name);
    else element.setAttribute(name, wanted);
  }
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const shownKeys = new WeakMap<Element, string>();

/** Rebuilds an element's children only when `key` differs from the last call's. */
export function setChildren(element: Element, key: string, build: () => Child[]): void {
  if (shownKeys.get(element) === key) return;
  shownKeys.set(element, key);
  element.replaceChildren();
  fill(element, {}, build());
}

/** Keeps one child of `parent` for each key, so that only new ones play their entrance, and focus stays put. */
export function keyedChildren<Item>(
  parent: Element,
  create: (item: Item) => Element,
  /** Runs for each child at each call, and gives its attributes. */
  update: (item: Item, child: Element) => Attributes = () => ({}),
): (items: ReadonlyMap<string, Item>) => void {
  const shown = new Map<string, Element>();
  return (items) => {
    for (const [key, child] of shown) {
      if (items.has(key)) continue;
      child.remove();
      shown.delete(key);
    }
    let previous: Element | undefined;
    for (const [key, item] of items) {
      const child =
        shown.get(key) ?? parent.insertBefore(create(item), previous ? previous.nextSibling : parent.firstChild);
      shown.set(key, child);
      previous = child;
      setAttributes(child, update(item, child));
    }
  };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  html('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
