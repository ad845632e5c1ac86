// Ways into a game that began elsewhere: a match's address, a challenge, or a move-log file.

import { loadEngine } from 'dots-and-boxes-client/engine';

import { html } from '../base/dom.ts';
import { messageOf, Slip } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { loadNetwork } from '../store/config.ts';
import { savedReplay } from '../store/replay.ts';
import { card, field, note, page } from '../view/controls.ts';
import { form, submit, textInput } from '../view/form.ts';
import { createActivity } from '../view/notices.ts';

const MAX_LOG_BYTES = 1024 * 1024;
/** The engine's refusal of a log that names no board. */
const GRID_NEEDED = 'A dots-engine log needs its grid size to be given.';

/** Nothing else is put in the address bar: it may be a secret key, pasted by mistake. */
function routeOf(pasted: string): string {
  const text = pasted.replace(/\s/g, '');
  const linked = /#\/(match|arena\/challenge)\/[\w?=&]+/.exec(text)?.[0];
  if (linked !== undefined) return linked;
  if (/^C[A-Z2-7]{55}$/i.test(text)) return href(`match/${text.toUpperCase()}`);
  if (/^[0-9a-f]{64}$/i.test(text)) return href(`arena/challenge/${text}`);
  throw new Slip('That is not a link, a match’s address (56 characters, starting with C) or a challenge’s id.');
}

function matchCard(): HTMLElement {
  const [input, activity] = [textInput({ required: true, placeholder: 'C…' }), createActivity()];
  const open = (): Promise<void> => activity.run('Opening…', () => go(routeOf(input.value)));
  return card(
    'A match on chain',
    note('Play it if a seat is yours, and watch it otherwise. A challenge’s link or id works too.'),
    form('stack', open, field('Match address or link', input), submit('Open match')),
    activity.element,
  );
}

async function openLog(file: File, size?: string): Promise<void> {
  if (file.size > MAX_LOG_BYTES) throw new Error('It is larger than 1 MiB, which no move log is.');
  const engine = await loadEngine();
  const [gridSize, height] = size === undefined ? [] : engine.readSize(size);
  if (gridSize !== height) throw new Error('A dots-engine grid is square, such as 5×5.');
  const log = engine.importLog(new Uint8Array(await file.arrayBuffer()), { gridSize });
  savedReplay.write({ log: engine.exportLog(log) });
  go(href('replay'));
}

function logCard(): HTMLElement {
  const input = html('input', { type: 'file', accept: '.json,application/json' });
  const [size, activity] = [textInput({ required: true, placeholder: '5×5' }), createActivity()];
  const sizeForm = form(
    'stack',
    () => read(size.value),
    html('p', {}, 'This log is from dots-engine, which does not record the board. How many dots were on each side?'),
    field('Grid size', size),
    submit('Open the log'),
  );
  sizeForm.hidden = true;

  function read(typedSize?: string): void {
    const file = input.files?.[0];
    if (file === undefined) return;
    const refuse = (error: unknown): void => {
      if (messageOf(error) === GRID_NEEDED) {
        sizeForm.hidden = false;
        size.focus();
        return;
      }
      // Emptied, the field takes the same file again once it is mended.
      if (typedSize === undefined) input.value = '';
      const waysOn = [{ label: 'Choose another file', run: () => input.click() }];
      throw new Slip(`${file.name} cannot be replayed. ${messageOf(error)}`, waysOn);
    };
    void activity.run('Reading the log…', () => openLog(file, typedSize).catch(refuse));
  }

  input.addEventListener('change', () => {
    sizeForm.hidden = true;
    read();
  });
  return card(
    'A move log',
    note('A file exported from a match here, by stellar dots or by dots-engine.'),
    field('Move-log file', input),
    sizeForm,
    activity.element,
  );
}

export async function mount({ root }: ScreenContext): Promise<void> {
  const network = await loadNetwork().catch(() => undefined);
  root.append(page('Open a game', network && matchCard(), logCard()));
}
