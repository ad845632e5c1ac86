// Runs the bots and the solver away from the page, which stays responsive while they think.

import { expose } from 'comlink';
import { loadEngine, type Engine } from 'dots-and-boxes-client/engine';

export type Advice = Pick<Engine, 'botTurn' | 'hint' | 'review'>;

expose(async (name: keyof Advice, ...args: unknown[]) => {
  const engine = await loadEngine();
  return (engine[name] as (...args: unknown[]) => unknown)(...args);
});
