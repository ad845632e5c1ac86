// The seats in instant play that this tab defends, as the frame around the screens needs to know them.

import { cell } from '../base/cell.ts';
import type { WayOn } from '../base/problem.ts';

/** Something for the banner to say. */
export interface Alert {
  id: string;
  tone: 'news' | 'problem';
  text: string;
  waysOn: readonly WayOn[];
}

export interface Defence {
  /** Whether this tab holds, or may hold, signed turns of a round that is still being played. */
  holdsTurns: boolean;
  /** Empty while the match's own screen speaks for the seat. */
  alerts: readonly Alert[];
}

/** By a name of the reporter's choice. */
export const defences = cell<ReadonlyMap<string, Defence>>(new Map());

export function reportDefence(name: string, defence: Defence | undefined): void {
  const all = new Map(defences.get());
  if (JSON.stringify(all.get(name)) === JSON.stringify(defence)) return;
  if (defence) all.set(name, defence);
  else all.delete(name);
  defences.set(all);
}
