import type { GameFacts } from '../../wasm/wire_model.js';
import type { Bot, Budget, Engine } from './engine.ts';
import { Refusal, type RefusalText } from './errors.ts';
import { checkOptions, count, seatOf, textOf, toJson } from './input.ts';
import { createMatch, restoreMatch } from './local-match.ts';
import { exportLog, importLog } from './log.ts';
import { loadEngineModule, loadRulesModule, rules, searches } from './modules.ts';
import { bareRecord, movesOf, recordJson } from './record.ts';
import { askBoard, positionOf } from './replay.ts';
import type { Game, GameRecord, Move, Position, Review, Seat } from './state.ts';
import { askWasm, type WasmSource } from './wasm.ts';

export const factsOf = (game: Game): GameFacts => askWasm(rules.facts, toJson(game)) as GameFacts;

export function nodesOf(budget?: Budget): number | undefined {
  return budget?.nodes === undefined ? undefined : count(budget.nodes, 'A budget of nodes');
}

function position<G extends Game>(record: GameRecord<G>, moveCount?: number): Position<G> {
  if (moveCount === undefined) return positionOf(record);
  const moves = bareRecord(record).moves.slice(0, count(moveCount, 'A move count')) as Move<G>[];
  return positionOf<G>({ ...record, moves: [] }, moves);
}

function view(position: Position, seat: Seat | null): Position {
  const record = bareRecord(position);
  const viewer = seat === null ? undefined : seatOf(seat);
  if (!factsOf(position.game).hasSecrets) return position;
  return { ...position, ...(askBoard(record, (board) => board.view(viewer)) as Position) };
}

function checkTurn(record: GameRecord, moves: readonly Move[]): Refusal | null {
  const turn = toJson(movesOf(moves));
  const refusal = askBoard(record, (board) => board.check_turn(turn)) as RefusalText | null;
  return refusal && new Refusal(refusal);
}

function botTurn(record: GameRecord, bot: Bot): unknown {
  checkOptions(bot, 'A bot', ['seed']);
  return askWasm(
    searches().bot_turn,
    recordJson(record),
    textOf(bot.level, "A bot's level"),
    count(bot.seed ?? 0, 'A seed'),
  );
}

function review(...[record, budget]: Parameters<Engine['review']>): Review {
  const { finish } = positionOf(record);
  const winner = (record.outcome ?? finish)?.winner ?? null;
  if (winner === null) return { type: 'no-mistake' };
  return askWasm(searches().review, recordJson(record), seatOf(winner), nodesOf(budget)) as Review;
}

/** The Wasm's answers have the types that `Engine` promises, since both come from crates/match. */
const engine: { [Name in keyof Engine]: (...args: Parameters<Engine[Name]>) => unknown } = {
  createMatch,
  restoreMatch,
  position,
  preview: positionOf,
  view,
  modes: (game) => factsOf(game).modes,
  check: (record, move) => checkTurn(record, [move]),
  checkTurn,
  legalMoves: (record) => askBoard(record, (board) => board.legal_moves()),
  moveName: (move) => askWasm(rules.move_name, toJson(move)),
  labels: (record) => askBoard(record, (board) => board.labels()),
  readMoves: (record, text) => askBoard(record, (board) => board.read_moves(textOf(text, 'A typed move'))),
  howToMove: (game) => factsOf(game).howToMove,
  readSize: (text) => askWasm(rules.read_size, textOf(text, 'A typed size')),
  botLevels: (game) => factsOf(game).levels,
  botTurn,
  hint: (record) => askWasm(searches().hint, recordJson(record)),
  solve: (record, budget) => askWasm(searches().solve, recordJson(record), nodesOf(budget)),
  review,
  importLog,
  exportLog,
};

/** Loads the engine, once. Give `source` only if your bundler does not carry `engine.wasm` along. */
export async function loadEngine(source?: WasmSource): Promise<Engine> {
  await loadEngineModule(source);
  return engine as Engine;
}

/**
 * Loads the engine without its bots and solver, which is a far smaller download. Until `loadEngine` is done too,
 * `botTurn`, `hint`, `solve` and `review` throw `no-engine`. Give `source` only if your bundler does not carry
 * `rules.wasm` along.
 */
export async function loadRules(source?: WasmSource): Promise<Engine> {
  await loadRulesModule(source);
  return engine as Engine;
}
