// Keeps the page running for a match: the screen stays on while a clock runs, and a tab that holds signed turns asks
// before it is closed.

import { defences } from './store/defences.ts';
import { mayDoze, runningClocks } from './store/waits.ts';

const holdsTurns = (): boolean => [...defences.get().values()].some((defence) => defence.holdsTurns);

/** With signed turns, the opponent can start the clock at any time. A browser gives a hidden page no lock. */
const wantsLock = (): boolean => !document.hidden && (runningClocks.get().length > 0 || holdsTurns());

let lock: WakeLockSentinel | undefined;
let changing = Promise.resolve();

async function changeLock(): Promise<void> {
  const isHeld = lock?.released === false;
  if (isHeld === wantsLock()) return;
  if (isHeld) return lock?.release();
  lock = await navigator.wakeLock.request('screen');
  mayDoze.set(false);
}

/** A page on plain HTTP has no wake lock, and a phone that saves power refuses it. */
function adjustLock(): void {
  changing = changing.then(changeLock).catch(() => mayDoze.set(true));
}

const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();

export function startKeepAwake(): void {
  runningClocks.watch(adjustLock);
  document.addEventListener('visibilitychange', adjustLock);
  // Safari grants the lock only just after a touch.
  addEventListener('pointerup', adjustLock);
  defences.watch(() => {
    adjustLock();
    // While it listens, some browsers will not keep the page for the Back button.
    if (holdsTurns()) addEventListener('beforeunload', askFirst);
    else removeEventListener('beforeunload', askFirst);
  });
}
