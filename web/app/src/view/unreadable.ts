import { download, html, type Child } from '../base/dom.ts';
import { unreadableValues } from '../store/unreadable.ts';
import { button, card, note, row } from './controls.ts';

export function unreadableCard(): Child {
  const values = unreadableValues();
  if (values.size === 0) return false;
  const save = (): void => download('unreadable.json', JSON.stringify(Object.fromEntries(values), null, 2));
  return card(
    'Saved data that cannot be read',
    note('It is damaged, or from a later version of the app, and has been kept. A copy may hold secret keys.'),
    ...[...values.keys()].map((name) => html('code', {}, name)),
    row(button('Save a copy', save, { icon: 'save' })),
  );
}
