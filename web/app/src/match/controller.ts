// Drives one match, local or on chain: it turns a player's commands into calls, and answers into a `Scene`.

import type { BySeat, ClientError, Engine, Match, MatchState, Move, Position } from 'dots-and-boxes-client/engine';
import { replyBehind } from 'dots-and-boxes-client/helpers';

import { cell, patch, type Cell } from '../base/cell.ts';
import { asProblem, isOutage, Problem, RELOAD } from '../base/problem.ts';
import { pauseToPoll } from '../base/time.ts';
import type { Hand } from '../games/gestures.ts';
import { givingWay } from '../store/approval.ts';
import { noteReply, outageCause } from '../store/outage.ts';
import type { Run } from '../store/runs.ts';
import type { MoveQueue } from './move-queue.ts';
import { remainder, runOn } from './run.ts';
import { awaitsMove, isLate, personMayMove, SEATS, type Scene, type SeatController, type Stake } from './scene.ts';

const CLOCK_CHECK_MILLISECONDS = 500;

/** A match that other tabs, or other people, may have changed since `state` was read. Moves go by a `MoveQueue`. */
export interface SharedMatch extends Omit<Match, 'play' | 'playTurn'> {
  /** Reads the match afresh, and says whether the seat on turn is out of time. */
  isOverdue(): Promise<boolean>;
}

export interface ControllerOptions {
  engine: Engine;
  match: SharedMatch;
  moveQueue: MoveQueue;
  seats: BySeat<SeatController>;
  stake?: Stake;
  isLive?: boolean;
  hasRankedRematch?: boolean;
  signal: AbortSignal;
}

export interface Controller {
  readonly engine: Engine;
  readonly match: SharedMatch;
  readonly scene: Cell<Scene>;
  /** Shows the move at once for the seat on turn, and sends it when it is due. */
  readonly play: (move: Move) => void;
  /** Sends held captures now. */
  flush(): void;
  /** Runs an action other than a move, and shows its failure. Ignored while another runs. */
  act(doing: string, action: () => Promise<unknown>): Promise<void>;
}

/** The part of a controller that the pointer, the keyboard and typed moves use. */
export type Mover = Pick<Controller, 'engine' | 'scene' | 'play'>;

/** How the person here tries a move, and makes one. */
export const handOf = ({ engine, scene, play }: Mover): Pick<Hand, 'play' | 'refusal'> => ({
  refusal: (move) => engine.check(scene.get().position, move)?.reason,
  play(move) {
    if (personMayMove(scene.get())) play(move);
  },
});

export function createController({ engine, match, moveQueue, signal, ...given }: ControllerOptions): Controller {
  // A local match holds every hand, and the page gets only the person's view of it.
  const viewer = SEATS.find((seat) => given.seats[seat].kind !== 'remote') ?? null;
  const views = new WeakMap<MatchState, MatchState>();
  function shownState(): MatchState {
    const view = views.get(match.state) ?? engine.view(match.state, viewer);
    views.set(match.state, view);
    return view;
  }

  let previewed: { state: MatchState; run: Run; position: Position } | undefined;
  function positionAfter(state: MatchState, run: Run): Position {
    if (previewed?.state !== state || previewed.run !== run)
      previewed = { state, run, position: engine.view(engine.preview(state, run.moves), viewer) };
    return previewed.position;
  }

  const first = shownState();
  const scene = cell<Scene>({ ...given, state: first, position: first, sending: false, stalled: false });
  const stampOf = ({ revision, status }: MatchState, pending = 0): string => `${revision} ${status} ${pending}`;

  /** Applies a change, and lays what is left of the pending run over the match's latest state. */
  function update(change: Partial<Scene> = {}): void {
    const before = scene.get();
    const state = shownState();
    const delivery = moveQueue.delivery.get();
    const next = { ...before, ...change };
    const run = delivery.run && remainder(delivery.run, state);
    const moved = stampOf(state, run?.moves.length) !== stampOf(before.state, before.run?.moves.length);
    // An offer that vanishes was declined, unless it is an agreed draw on its way from the relay to the chain.
    const isSameGame = !moved && state.channel?.stage === before.state.channel?.stage && !state.channel?.draw;
    const declined = isSameGame && before.state.offer !== null && state.offer === null && !isLate(state, match.now());
    scene.set({
      ...next,
      state,
      run,
      position: run ? positionAfter(state, run) : state,
      sending: run !== undefined && !delivery.held,
      saving: run !== undefined && delivery.saving === true,
      stalled: run !== undefined && delivery.stalled === true,
      overdue: next.overdue && state.deadline === before.state.deadline,
      standIn: state.outcome === null ? next.standIn : undefined,
      ...(moved && { hint: undefined, why: undefined, nudge: undefined, takingBack: undefined }),
      declined: declined || (next.declined === true && !moved && state.offer === null),
    });
  }

  function play(move: Move): void {
    const before = scene.get();
    if (!awaitsMove(before)) return;
    const refusal = engine.check(before.position, move);
    if (refusal) {
      patch(scene, { nudge: refusal.message });
      return;
    }
    patch(scene, { problem: undefined });
    const run = runOn(before.state, [...(before.run?.moves ?? []), move]);
    moveQueue.send(run, awaitsMove({ ...before, position: positionAfter(before.state, run) }));
  }

  async function act(doing: string, action: () => Promise<unknown>): Promise<void> {
    if (scene.get().doing !== undefined) return;
    const answered = { resigning: undefined, takingBack: undefined };
    patch(scene, { doing, problem: undefined, nudge: undefined, declined: false, ...answered });
    const giveWay = (): void => patch(scene, scene.get().doing === doing ? { doing: undefined } : {});
    const problem = await givingWay(action, giveWay).then(() => undefined, asProblem);
    update({ ...(scene.get().doing === doing && { doing: undefined }), ...(problem && { problem }) });
  }

  async function follow(): Promise<void> {
    // What was known of the clock before an outage has to be learnt again after it.
    const onConnection = (trouble: ClientError | null): void => {
      // A poll that is merely slow has no cause, and says nothing new.
      if (trouble === null || trouble.cause !== undefined) noteReply(replyBehind(trouble));
      patch(scene, { offline: trouble !== null, overdue: false });
    };
    for await (const state of match.follow({ signal, onConnection })) {
      if (views.get(state) !== scene.get().state) update();
    }
  }

  /** For a failed `isOverdue`. An outage is not shown here, since `follow` reports it. */
  function clockCheckFailed(error: unknown): false {
    if (!isOutage(error) && !signal.aborted) patch(scene, { problem: asProblem(error) });
    return false;
  }

  /** The local clock runs on a state that may be stale, so it only prompts `isOverdue`, which decides. */
  async function watchClock(): Promise<void> {
    while (!signal.aborted) {
      const { state, overdue, offline } = scene.get();
      if (!overdue && !offline && isLate(state, match.now())) {
        update({ overdue: await match.isOverdue().catch(clockCheckFailed) });
      }
      await pauseToPoll(CLOCK_CHECK_MILLISECONDS, signal);
    }
  }

  let told: Problem | undefined;
  moveQueue.delivery.watch(({ problem }) => {
    const isNews = problem !== undefined && problem !== told;
    told = problem;
    update(isNews ? { problem, standIn: undefined } : {});
  }, signal);
  outageCause.watch(() => patch(scene, {}), signal);
  void watchClock();
  follow().catch((error: unknown) => {
    patch(scene, { problem: new Problem(asProblem(error).message, [RELOAD]) });
  });
  return { engine, match, scene, play, flush: () => moveQueue.flush(), act };
}
