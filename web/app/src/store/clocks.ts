import * as v from 'valibot';

import { slots } from './slot.ts';

/** The time, in seconds, at which each timed local match's own clock stopped when it was last in view. */
export const clockSlots = slots(
  'clock',
  v.object({ stoppedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(2 ** 32)) }),
);
