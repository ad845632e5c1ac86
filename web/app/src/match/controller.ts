// Drives one match, local or on chain: it turns a player's wishes into calls, and answers into a `Scene`.

import { ClientError, type BySeat, type Engine, type Match, type Move } from 'dots-and-boxes-client/engine';

import { cell, patch, type Cell } from '../base/cell.ts';
import { asProblem, Problem, RELOAD } from '../base/problem.ts';
import { every, pause } from '../base/time.ts';
import type { Run } from '../store/matches.ts';
import { landed, remainder, runOn } from './run.ts';
import { awaitsMove, isLate, type Scene, type Sitter } from './scene.ts';

/** Held captures are sent when the clock gets this low: three ledgers of a public network. */
const SEND_WITH_SECONDS_LEFT = 15;
const RETRY_MILLISECONDS = 2000;

export interface ControllerOptions {
  engine: Engine;
  match: Match;
  sitters: BySeat<Sitter>;
  signal: AbortSignal;
  /** Holds captures back until the turn ends, so that they share a transaction. */
  holdsCaptures?: boolean;
  /** Moves that were pending when the page was last open. */
  run?: Run;
}

export interface Controller {
  readonly engine: Engine;
  readonly match: Match;
  readonly scene: Cell<Scene>;
  /** Shows the move at once for the seat on turn, and sends it when it is due. */
  play(move: Move): void;
  /** Sends held captures now. */
  flush(): void;
  /** Runs an action other than a move, and shows its failure. Ignored while another runs. */
  act(doing: string, action: () => Promise<unknown>): Promise<void>;
}

const isOutage = (error: unknown): boolean =>
  error instanceof ClientError && (error.kind === 'unreachable' || error.kind === 'unconfirmed');

export function createController(options: ControllerOptions): Controller {
  const { engine, match, sitters, signal, holdsCaptures = false } = options;
  const scene = cell<Scene>({ sitters, state: match.state, position: match.state, sending: false, stalled: false });

  /** Applies a change, and lays what is left of the run over the match's latest state. */
  function update(change: Partial<Scene> = {}): void {
    const before = scene.get();
    const next = { ...before, ...change, state: match.state };
    const run = next.run && remainder(next.run, next.state);
    const moved =
      next.state.revision !== before.state.revision || next.state.status !== before.state.status || run !== before.run;
    const declined =
      !moved && before.state.offer !== null && next.state.offer === null && !isLate(next.state, match.now());
    const position = run ? engine.preview(next.state, run.moves) : next.state;
    scene.set({
      ...next,
      run,
      position,
      stalled: next.stalled && run !== undefined,
      standIn: next.state.outcome === null ? next.standIn : undefined,
      ...(moved && { hint: undefined, nudge: undefined }),
      ...(declined && { nudge: 'The offer was declined.' }),
    });
  }

  async function deliver(run: Run): Promise<Partial<Scene>> {
    try {
      // The revision makes a second attempt harmless: the match takes the run once or not at all.
      await match.playTurn(run.moves, { revision: run.revision });
      return { stalled: false };
    } catch (error) {
      if (isOutage(error)) {
        patch(scene, { stalled: true });
        await pause(RETRY_MILLISECONDS, signal);
        return {};
      }
      const state = await match.refresh().catch(() => match.state);
      if (landed(run, state) > 0) return { stalled: false };
      const { message, waysOn } = asProblem(error);
      const problem = new Problem(`That move was not played. ${message}`, waysOn);
      return { run: undefined, standIn: undefined, problem };
    }
  }

  function flush(): void {
    const { run, sending } = scene.get();
    if (run === undefined || sending || signal.aborted) return;
    patch(scene, { sending: true });
    void deliver(run).then((result) => {
      update({ ...result, sending: false });
      sendIfDue();
    });
  }

  function sendIfDue(): void {
    const [now, { deadline }] = [scene.get(), match.state];
    const hurried = deadline !== null && deadline - match.now() <= SEND_WITH_SECONDS_LEFT;
    if (!holdsCaptures || hurried || now.stalled || !awaitsMove(now)) flush();
  }

  function play(move: Move): void {
    const before = scene.get();
    if (!awaitsMove(before)) return;
    const refusal = engine.check(before.position, move);
    if (refusal) {
      patch(scene, { nudge: refusal.message });
      return;
    }
    update({ run: runOn(before.state, [...(before.run?.moves ?? []), move]), problem: undefined });
    sendIfDue();
  }

  async function act(doing: string, action: () => Promise<unknown>): Promise<void> {
    if (scene.get().doing !== undefined) return;
    patch(scene, { doing, problem: undefined, nudge: undefined, resigning: undefined });
    const problem = await action().then(() => undefined, asProblem);
    update({ doing: undefined, ...(problem && { problem }) });
  }

  async function follow(): Promise<void> {
    const onConnection = (trouble: ClientError | null): void => patch(scene, { offline: trouble !== null });
    for await (const state of match.follow({ signal, onConnection })) {
      if (state !== scene.get().state) update();
    }
  }

  function resume(run: Run): void {
    if (sitters[match.state.turn].kind !== 'person') return;
    try {
      update({ run });
    } catch {
      // A damaged save: the match itself is whole, so play goes on from there.
      return;
    }
    sendIfDue();
  }

  if (options.run) resume(options.run);
  every(1000, signal, sendIfDue);
  follow().catch((error: unknown) => {
    patch(scene, { problem: new Problem(asProblem(error).message, [RELOAD]) });
  });
  return { engine, match, scene, play, flush, act };
}
