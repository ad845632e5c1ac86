// What one player has going on, and taking out all that is theirs. The engine decides; this asks and sends.

import { agenda, is_overtaken } from '../../wasm/engine.js';
import type * as wire from '../bindings/arena/index.ts';
import { type AnyContract, argsOf, type NamedCall, openGame } from '../chain/calls.ts';
import { isRefusal } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import { loadEngine } from '../engine/load.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { type Plain, plain } from '../network/plain.ts';
import { addressOf, type Signer } from '../network/signer.ts';
import type { Agenda, Arena, ArenaMatch, CollectStep, UnsettledMatch } from './types.ts';
import { challengeFromWire, matchFromWire, playerFromWire } from './wire.ts';

type Stored = Plain<wire.Challenge>;

interface Read {
  readonly challenge: Stored | null;
  readonly call: NamedCall;
}

interface Plan {
  readonly player: Plain<wire.Player>;
  readonly challenges: Stored[];
  readonly matches: (Omit<UnsettledMatch, 'challenge'> & { challenge: Stored })[];
  readonly collectable: string;
  readonly steps: [step: Exclude<CollectStep, 'withdraw'>, subject: string][];
}

const openMatch = (network: Network, { game, matchAddress }: ArenaMatch): AnyContract => openGame(network, game, matchAddress);

function unlessOvertaken(error: unknown): null {
  if (isRefusal(error) && is_overtaken(error.code)) return null;
  throw error;
}

export async function readPlan(arena: AnyContract, network: Network, player: string): Promise<Plan> {
  await loadEngine();
  const answer = ({ challenge, call }: Read): Promise<unknown> =>
    (challenge ? openMatch(network, matchFromWire(challenge)) : arena)
      .read(call.function, argsOf(call))
      .then((value) => ({ value: plain(value) }), unlessOvertaken);
  for (const batches: unknown[][] = []; ; ) {
    const next = askWasm(agenda, player, toJson(batches)) as Plan | Read[];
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
    collectable: BigInt(plan.collectable),
    canCollect: player.credit > 0n || plan.steps.length > 0,
  };
}

export async function collect(
  arena: Arena,
  network: Network,
  { steps }: Plan,
  signer: Signer,
  onStep?: (step: CollectStep) => void,
): Promise<bigint> {
  const take = {
    'claim-timeout': async (match: string) => openMatch(network, await arena.getMatch(match)).send('claim_timeout', {}, signer),
    settle: (match: string) => arena.settle(match, signer),
    cancel: (id: string) => arena.cancel(id, signer),
  };
  for (const [step, subject] of steps) {
    onStep?.(step);
    await take[step](subject).catch(unlessOvertaken);
  }
  if ((await arena.getPlayer(await addressOf(signer))).credit === 0n) return 0n;
  onStep?.('withdraw');
  return arena.withdraw(signer);
}
