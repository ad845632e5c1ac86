// Opens a finished or unfinished game for replay, from a file or from pasted text.

import { loadRules } from 'dots-and-boxes-client/engine';

import { html } from '../base/dom.ts';
import { messageOf, InputProblem } from '../base/problem.ts';
import { go, href } from '../base/route.ts';
import { savedReplay } from '../store/replay.ts';
import { card, field, note } from '../view/controls.ts';
import { form, submit, textInput } from '../view/form.ts';
import { createActivity } from '../view/activity.ts';

/** Well above the longest log that the engine reads, so that it can name its own limit. */
const MAX_READ_BYTES = 16 << 20;

interface Answers {
  readonly size?: string;
  readonly record?: string;
}

/** The engine's refusals that the player can answer. */
const QUESTIONS = [
  {
    name: 'size',
    refusal: /^A dots-engine log needs its grid size/,
    text: () => 'This log is from dots-engine, which does not record the board. How many dots were on each side?',
  },
  {
    name: 'size',
    refusal: /^The record does not say how large/,
    text: (said: string) => `${said} How many dots were on each side?`,
  },
  { name: 'record', refusal: /^There are \d+ games/, text: (said: string) => `${said} Which one, counting from 1?` },
] as const;

async function openLog(file: File, { size, record }: Answers): Promise<void> {
  const engine = await loadRules();
  const [gridSize, height] = size === undefined ? [] : engine.readSize(size);
  if (gridSize !== height) throw new Error('This kind of grid is square, such as 5×5.');
  const options = { gridSize, record: record === undefined ? undefined : Number(record), fileName: file.name };
  const log = engine.importLog(new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer()), options);
  savedReplay.write({ log: engine.exportLog(log) });
  go(href('replay'));
}

export function logCard(signal: AbortSignal): HTMLElement {
  // It takes any file, since lists of columns often have no extension.
  const input = html('input', { type: 'file' });
  const pasted = html('textarea', { rows: 2, required: true, autocapitalize: 'none', spellcheck: 'false' });
  const question = html('div', { hidden: true });
  const activity = createActivity(signal);

  function ask(file: File, answers: Answers, name: keyof Answers, text: string): void {
    const [label, attributes] =
      name === 'size' ? ['Grid size', { placeholder: '5×5' }] : ['Game number', { type: 'number', min: 1 }];
    const answer = textInput({ required: true, ...attributes });
    const again = (): void => read(file, { ...answers, [name]: answer.value });
    question.replaceChildren(form('stack', again, html('p', {}, text), field(label, answer), submit('Open the log')));
    question.hidden = false;
    answer.focus();
  }

  function read(file: File, answers?: Answers): void {
    question.hidden ||= answers === undefined;
    const refuse = (error: unknown): void => {
      const said = messageOf(error);
      const open = QUESTIONS.find(({ refusal }) => refusal.test(said));
      if (open) return void ask(file, answers ?? {}, open.name, open.text(said));
      if (file.name === '') throw new InputProblem(`That cannot be replayed. ${said}`);
      // Emptied, the field takes the same file again once it is mended.
      if (answers === undefined) input.value = '';
      const waysOn = [{ label: 'Choose another file', run: () => input.click() }];
      throw new InputProblem(`${file.name} cannot be replayed. ${said}`, waysOn);
    };
    void activity.run('Reading the log…', () => openLog(file, answers ?? {}).catch(refuse));
  }

  input.addEventListener('change', () => input.files?.[0] && read(input.files[0]));
  return card(
    'A move log',
    note(
      'A game exported here, by stellar dots or by dots-engine; a list of edges, such as b1-c1 b1-b2 or d1c2; ' +
        'a Little Golem record; a KSquares .dbl board; or the columns that were played, such as 4453.',
    ),
    field('Move-log file', input),
    form(
      'stack',
      () => read(new File([pasted.value], '')),
      field('Or paste it', pasted),
      submit('Open the text', 'plain'),
    ),
    question,
  );
}
