import { loadEngine, type BySeat, type Engine, type LocalMatch } from 'dots-and-boxes-client/engine';

import { messageOf, Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { botSitter } from '../match/bots.ts';
import { createController } from '../match/controller.ts';
import type { Sitter } from '../match/scene.ts';
import { savedMatch } from '../store/matches.ts';
import { showMatch } from './play.ts';

const START_AFRESH = [{ label: 'Start a new match', href: href('new') }];

function restore(engine: Engine, save: string): LocalMatch {
  try {
    return engine.restoreMatch(save);
  } catch (cause) {
    throw new Problem(messageOf(cause), START_AFRESH, { cause });
  }
}

export async function mount(context: ScreenContext): Promise<void> {
  const saved = savedMatch(context.path[0] ?? '');
  if (saved?.local === undefined) throw new Problem('This match is not saved in this browser.', START_AFRESH);
  const engine = await loadEngine();
  const match = restore(engine, saved.local);
  const [first, second] = match.state.players;
  const sitters: BySeat<Sitter> = [
    { kind: 'person', name: first },
    saved.botLevel === undefined ? { kind: 'person', name: second } : botSitter(saved.botLevel),
  ];
  showMatch(context, createController({ engine, match, sitters, signal: context.signal }), {
    id: saved.id,
    facts: ['On this device'],
    footer: [],
    toSave: () => ({ local: match.save() }),
  });
}
