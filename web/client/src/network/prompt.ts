import { ClientError } from '../engine/errors.ts';
import { Alarm } from './time.ts';

/** How long a person has to answer. */
export const PROMPT_SECONDS = 180;

/** A wallet's window may never open, or never close. An answer that comes too late is dropped, unsent. */
export function withPromptTimeout<Answer>(ask: () => Promise<Answer>, signal?: AbortSignal): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const end = (message: string) => (): void => {
      stopWaiting();
      reject(new ClientError('signature-rejected', message));
    };
    const cancel = end('That was cancelled. Nothing was sent.');
    const alarm = new Alarm();
    alarm.set(PROMPT_SECONDS * 1000, end('The wallet did not answer in time. Nothing was sent.'));
    function stopWaiting(): void {
      alarm.clear();
      signal?.removeEventListener('abort', cancel);
    }
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) cancel();
    else void ask().then(resolve, reject).finally(stopWaiting);
  });
}
