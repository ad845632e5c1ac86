// The first release kept every match, with its pending moves, in one list.

import * as v from 'valibot';

import { MATCH, matchSlots } from './matches.ts';
import { RUN, draftRuns } from './runs.ts';
import { ifReadable } from './schemas.ts';
import { slot } from './slot.ts';

const list = slot('matches', v.object({ matches: v.array(v.unknown()) }));
const WITH_RUN = v.object({ run: ifReadable(RUN) });

/** Gives each match and run of that list a slot of its own. The list goes once the browser has stored them all. */
export function unpackMatchList(): void {
  const entries = list.read()?.matches;
  const stored = entries?.map((entry, index) => {
    const { success, output: match } = v.safeParse(MATCH, entry);
    if (!success) return true;
    const { id } = match;
    const { run } = v.parse(WITH_RUN, entry);
    const own = matchSlots.at(id);
    // Two tabs that both unpack the list give its run one id.
    const runId = id.slice(-16);
    const runStored =
      !run || draftRuns.at(runId).write({ id: runId, match: id, tab: '', madeAt: 0, heldUntil: 0, run });
    return own.write(own.read() ?? { ...match, savedAt: -index }) && runStored;
  });
  if (stored?.includes(false)) return;
  if (entries?.some((entry) => !v.is(MATCH, entry))) list.setAside();
  else list.remove();
}
