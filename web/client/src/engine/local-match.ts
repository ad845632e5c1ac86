// A match on this device, run by the contracts' own referee.

import { Table as Referee } from '../../wasm/engine.js';
import type { StepRequest, TermsRequest } from '../../wasm/wire_model.js';
import { BaseMatch, type Step } from './base-match.ts';
import type { DeviceClock, LocalTerms } from './engine.ts';
import { badInput, checkOptions, nameOf, playersOf, secondsOf, toJson } from './input.ts';
import type { FollowOptions, LocalMatch } from './match.ts';
import { recordJson } from './record.ts';
import { type Names, readSave, writeSave } from './save.ts';
import type { Game, MatchState, Terms } from './state.ts';
import { askWasm, callWasm } from './wasm.ts';

type Clock = () => number;

const deviceClock: Clock = () => Date.now() / 1000;

function second(clock: Clock): bigint {
  const now = typeof clock === 'function' ? Math.floor(clock()) : NaN;
  if (!Number.isSafeInteger(now) || now < 0) throw badInput('A clock is a function that gives Unix seconds.');
  return BigInt(now);
}

function stateOf<G extends Game>(referee: Referee, { matchId, players }: Names, clock: Clock): MatchState<G> {
  return { ...(askWasm(() => referee.state(second(clock))) as MatchState<G>), matchId, players };
}

/** The empty board and the clock, as the Wasm takes them. */
export function termsJson(terms: Terms): [record: string, clock: string] {
  const { moveSeconds = null, ranked } = terms;
  // JSON would turn it into null, which means no clock.
  if (moveSeconds !== null && !Number.isFinite(moveSeconds)) throw badInput('"moveSeconds" must be a whole number.');
  return [recordJson({ ...terms, moves: [] }), toJson({ moveSeconds, ranked } satisfies TermsRequest)];
}

class DeviceMatch<G extends Game> extends BaseMatch<G> implements LocalMatch<G> {
  readonly #referee: Referee;
  readonly #clock: Clock;

  constructor(referee: Referee, names: Names, clock: Clock) {
    super(stateOf(referee, names, clock));
    this.#referee = referee;
    this.#clock = clock;
  }

  now(): number {
    return this.#clock();
  }

  refresh(): Promise<MatchState<G>> {
    return this.queue.run(() => this.#publish());
  }

  follow(options?: FollowOptions): AsyncIterable<MatchState<G>> {
    return this.feed.follow(options?.signal);
  }

  save(): string {
    return writeSave(this.state, this.#referee.packed_referee());
  }

  protected carryOut(step: Step): Promise<MatchState<G>> {
    const request: StepRequest = { action: step, seat: 'seat' in step ? step.seat : null, revision: step.revision };
    callWasm(() => this.#referee.act(toJson(request), second(this.#clock)));
    return Promise.resolve(this.#publish());
  }

  #publish(): MatchState<G> {
    return this.feed.publish(stateOf(this.#referee, this.state, this.#clock));
  }
}

export function createMatch<G extends Game>(terms: LocalTerms<G>): LocalMatch<G> {
  checkOptions(terms, 'The terms', ['firstSeat', 'matchId', 'moveSeconds', 'ranked']);
  const { now = deviceClock } = terms;
  const names = {
    matchId: nameOf(terms.matchId ?? '', 'A match id'),
    players: playersOf(terms.players ?? ['Player 1', 'Player 2']),
  };
  const start = second(now);
  if (terms.moveSeconds) secondsOf(Number(start), 'What a clock gives');
  return new DeviceMatch(
    callWasm(() => Referee.open(...termsJson(terms), start)),
    names,
    now,
  );
}

export function restoreMatch(saved: string, { now = deviceClock }: DeviceClock = {}): LocalMatch {
  const { record, names, packedReferee } = readSave(saved);
  return new DeviceMatch(
    callWasm(() => Referee.reopen(recordJson(record), packedReferee)),
    names,
    now,
  );
}
