// What one player has going on, and taking out all that is theirs. The engine decides; this asks and sends.

import type { AgendaAnswer, AgendaStep, Unsettled, UnsettledLive } from '../../wasm/wire_model.js';
import type * as wire from '../bindings/arena/index.ts';
import { type AnyContract, argsOf, type NamedCall, openGame } from '../chain/calls.ts';
import { readIfThere } from '../chain/reading.ts';
import { ClientError, type ErrorKind, isRefusal } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import { rules } from '../engine/modules.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { secondsOn } from '../network/clock.ts';
import { type Plain, plain } from '../network/plain.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import { asStepOf, mayHaveApplied } from '../outbox/entries.ts';
import { gameOf } from './games.ts';
import type { LiveGame } from './live-types.ts';
import { liveGameFromWire, livePlayerFromWire } from './live-wire.ts';
import { SharedSettling, type Step } from './sharing.ts';
import type { Agenda, Arena, CollectOptions } from './types.ts';
import { challengeFromWire, matchFromWire, playerFromWire } from './wire.ts';

const FATAL: readonly ErrorKind[] = ['unreachable', 'unconfirmed', 'no-signer', 'wrong-network'];

/** With a wallet's three minutes, this is under the ten for which a settled game's match holds no other. */
const LIVE_STEP_MILLISECONDS = 5 * 60_000;

type Stored = Plain<wire.Challenge>;

interface Read {
  readonly target: { readonly game: string; readonly address: string } | null;
  readonly call: NamedCall;
}

/** The engine hands the arena's records back as it got them. */
interface Plan extends AgendaAnswer {
  readonly player: Plain<wire.Player>;
  readonly challenges: Stored[];
  readonly matches: (Unsettled & { challenge: Stored })[];
  readonly livePlayer: Plain<wire.LivePlayer> | null;
  readonly liveGames: (UnsettledLive & { game: Plain<wire.LiveGame> })[];
}

function unlessOvertaken(error: unknown): null {
  if (isRefusal(error) && rules.is_overtaken(error.code)) return null;
  throw error;
}

export async function readPlan(arena: AnyContract, network: Network, player: string): Promise<Plan> {
  function answer({ target, call }: Read): Promise<unknown> {
    if (target === null) {
      return readIfThere(arena, call.function, argsOf(call)).then((value) => (value === null ? null : [plain(value)]));
    }
    return openGame(network, gameOf(target.game), target.address)
      .read(call.function, argsOf(call))
      .then((value) => [plain(value)], unlessOvertaken);
  }
  const now = secondsOn(network);
  for (const batches: unknown[][] = []; ;) {
    const next = askWasm(rules.agenda, player, now, toJson(batches)) as Plan | Read[];
    if (!Array.isArray(next)) return next;
    batches.push(await Promise.all(next.map(answer)));
  }
}

export function agendaOf(plan: Plan): Agenda {
  const player = playerFromWire(plan.player);
  return {
    player,
    challenges: plan.challenges.map(challengeFromWire),
    matches: plan.matches.map((match) => ({ ...match, challenge: matchFromWire(match.challenge) })),
    livePlayer: plan.livePlayer && livePlayerFromWire(plan.livePlayer),
    liveGames: plan.liveGames.map((found) => ({ ...found, game: liveGameFromWire(found.game) })),
    collectable: BigInt(plan.collectable),
    canCollect: player.credit > 0n || plan.steps.length > 0,
  };
}

export async function collect(
  arena: Arena,
  network: Network,
  plan: Plan,
  signer: AnySigner,
  { id, signal, onStep, onSkip }: CollectOptions = {},
): Promise<bigint> {
  const player = await addressOf(signer);
  const found = agendaOf(plan);
  const sharing = new SharedSettling(arena, network, player, found);

  /** These calls name no round, so one is signed only while the game is known to be unsettled. */
  async function takeInLiveGame(step: AgendaStep, game: LiveGame): Promise<unknown> {
    const lapse = AbortSignal.timeout(LIVE_STEP_MILLISECONDS);
    if ((await arena.getLiveGame(game)).settled) return null;
    const options = { signal: signal ? AbortSignal.any([signal, lapse]) : lapse };
    if (step === 'settle') return arena.settle(game.matchAddress, signer, options);
    const match = openGame(network, game.terms.game, game.matchAddress);
    if (step === 'start-clock') return match.send('start_clock', { submitter: player }, signer, options);
    return match.send('claim_timeout', {}, signer, options);
  }

  async function take([step, subject]: Step): Promise<unknown> {
    const live = found.liveGames.find(({ game }) => game.matchAddress === subject);
    if (live) return takeInLiveGame(step, live.game);
    if (step === 'cancel') return arena.cancel(subject, signer, { signal });
    if (step === 'settle') return arena.settle(subject, signer, { signal }).then(() => sharing.noteSettled());
    const { game } = await arena.getMatch(subject);
    return openGame(network, game, subject).send('claim_timeout', {}, signer, { signal });
  }

  const skipped: ClientError[] = [];
  let paid = 0n;

  async function takeAll(steps: readonly Step[]): Promise<void> {
    for (const [step, subject] of steps) {
      onStep?.(step);
      try {
        await sharing.giveWay(subject, signal);
        await take([step, subject]).catch(unlessOvertaken).catch(asStepOf(id));
      } catch (error) {
        if (!(error instanceof ClientError)) throw error;
        // Without the network, or the player, no later step would go better. But a payout must still be told.
        const isFatal = FATAL.includes(error.kind) || signal?.aborted === true;
        if (isFatal && paid === 0n) throw error;
        skipped.push(error);
        onSkip?.(step, subject, error);
        if (isFatal) return;
      }
    }
  }

  // A lost match pays nothing, so the payout does not wait for it.
  const isLost = ([, subject]: Step): boolean =>
    found.matches.some(({ challenge, result }) => challenge.matchAddress === subject && result === 'lost') ||
    found.liveGames.some(({ game, result }) => game.matchAddress === subject && result === 'lost');
  const steps = sharing.inOrder(plan.steps);
  await takeAll(steps.filter((step) => !isLost(step)));
  // An earlier call with this id may have withdrawn already, and what it paid is then this one's answer.
  if ((await mayHaveApplied(network.outbox, id)) || (await arena.getPlayer(player)).credit > 0n) {
    onStep?.('withdraw');
    paid = await arena.withdraw(signer, { id, signal });
    sharing.noteLanded();
  }
  await takeAll(steps.filter(isLost));
  if (paid === 0n && skipped[0]) throw skipped[0];
  return paid;
}
