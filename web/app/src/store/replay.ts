import * as v from 'valibot';

import { slot } from './slot.ts';

/** The move-log file last opened for replay. */
export const savedReplay = slot('replay', v.object({ log: v.string() }));
