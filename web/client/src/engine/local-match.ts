// A match on this device, run by the contracts' own referee.

import type { Table as Referee } from '../../wasm/rules.js';
import type { StepRequest, TermsRequest } from '../../wasm/wire_model.js';
import { BaseMatch, type Step } from './base-match.ts';
import type { DeviceClock, GameClockTerms, LocalTerms } from './engine.ts';
import { badInput, checkClock, checkOptions, CLOCK_FIELDS, nameOf, playersOf, secondsOf, toJson } from './input.ts';
import type { FollowOptions, LocalMatch } from './match.ts';
import { rules } from './modules.ts';
import { recordJson } from './record.ts';
import { type Names, readSave, writeSave } from './save.ts';
import type { Game, MatchState, Terms } from './state.ts';
import { askWasm, callWasm } from './wasm.ts';

type Clock = () => number;

const deviceClock: Clock = () => Date.now() / 1000;

function millisecond(clock: Clock): bigint {
  const now = typeof clock === 'function' ? Math.floor(clock() * 1000) : NaN;
  if (!Number.isSafeInteger(now) || now < 0) throw badInput('A clock is a function that gives Unix seconds.');
  return BigInt(now);
}

function stateOf<G extends Game>(referee: Referee, { matchId, players }: Names, clock: Clock): MatchState<G> {
  return { ...(askWasm(() => referee.state(millisecond(clock))) as MatchState<G>), matchId, players };
}

/** The empty board and the clock, as the Wasm takes them. */
export function termsJson(terms: Terms, whole: GameClockTerms = {}): [record: string, clock: string] {
  const { moveSeconds = null, ranked } = terms;
  const clock = { moveSeconds, gameSeconds: whole.gameSeconds, incrementSeconds: whole.incrementSeconds };
  checkClock(clock);
  return [recordJson({ ...terms, moves: [] }), toJson({ ...clock, ranked } satisfies TermsRequest)];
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
    return writeSave(this.state, this.#referee.packed_referee(), this.#referee.packed_clock());
  }

  protected carryOut(step: Step): Promise<MatchState<G>> {
    const request: StepRequest = { action: step, seat: 'seat' in step ? step.seat : null, revision: step.revision };
    callWasm(() => this.#referee.act(toJson(request), millisecond(this.#clock)));
    return Promise.resolve(this.#publish());
  }

  #publish(): MatchState<G> {
    return this.feed.publish(stateOf(this.#referee, this.state, this.#clock));
  }
}

export function createMatch<G extends Game>(terms: LocalTerms<G>): LocalMatch<G> {
  checkOptions(terms, 'The terms', ['firstSeat', 'matchId', ...CLOCK_FIELDS, 'ranked']);
  const { now = deviceClock } = terms;
  const names = {
    matchId: nameOf(terms.matchId ?? '', 'A match id'),
    players: playersOf(terms.players ?? ['Player 1', 'Player 2']),
  };
  const start = millisecond(now);
  if (terms.moveSeconds || terms.gameSeconds) secondsOf(Number(start) / 1000, 'What a clock gives');
  return new DeviceMatch(
    callWasm(() => rules.Table.open(...termsJson(terms, terms), start)),
    names,
    now,
  );
}

export function restoreMatch(saved: string, { now = deviceClock }: DeviceClock = {}): LocalMatch {
  const { record, names, packedReferee, packedClock } = readSave(saved);
  return new DeviceMatch(
    callWasm(() => rules.Table.reopen(recordJson(record), packedReferee, packedClock)),
    names,
    now,
  );
}
