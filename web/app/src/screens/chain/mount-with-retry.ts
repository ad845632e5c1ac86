import { untilAnswered } from '../../chain/outage-monitor.ts';
import type { ScreenContext } from '../../base/route.ts';

/** Mounts a screen that has to read the network first, and starts afresh after each try that meets an outage. */
export function mountWithRetry(
  context: ScreenContext,
  mount: (context: ScreenContext) => Promise<void>,
): Promise<void> {
  async function attempt(): Promise<void> {
    const failed = new AbortController();
    try {
      await mount({ ...context, signal: AbortSignal.any([context.signal, failed.signal]) });
    } catch (error) {
      failed.abort();
      throw error;
    }
  }
  return untilAnswered(attempt, context.signal);
}
