// The arena's side of a player's games: challenges, stakes and rating changes.

import type { RatedMatch, RatingChange } from '../../wasm/wire_model.js';
import type { Agenda, Arena, ArenaMatch, Challenge } from '../arena/types.ts';
import { payoutOf } from '../engine/amount.ts';
import { isRefusal } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import { rules } from '../engine/modules.ts';
import type { MatchResult } from '../engine/state.ts';
import { resultOf } from '../engine/summary.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Stakes } from './api.ts';
import { type Known, LIMITS, type Memory, recall } from './memory.ts';
import type { Settled } from './news.ts';
import { paymentOf, readRefunds } from './payments.ts';

const PAGE = 20;

export interface ArenaActivity {
  readonly agenda: Agenda;
  /** Other people's, or another account's. */
  readonly invitations: readonly Challenge[];
}

function note(memory: Memory, { matchAddress, id, creator, stake, rated, stage }: ArenaMatch): void {
  const arena = { challengeId: id, creator, stake: String(stake), rated, settled: stage === 'settled' };
  recall(memory, matchAddress).arena = arena;
}

/** Newest first, as far back as the first page that holds a known one. */
async function recentMatches(arena: Arena, memory: Memory, player: string): Promise<ArenaMatch[]> {
  const known = new Set(memory.matches.flatMap((each) => (each.arena ? [each.address] : [])));
  const matches: ArenaMatch[] = [];
  for (;;) {
    const page = await arena.getMatches(player, { before: matches.at(-1)?.matchAddress, limit: PAGE });
    matches.push(...page);
    const isLast = page.length < PAGE || page.some(({ matchAddress }) => known.has(matchAddress));
    if (isLast || matches.length >= LIMITS.finished) return matches;
  }
}

async function ifOpen(arena: Arena, id: string): Promise<Challenge[]> {
  try {
    const challenge = await arena.getChallenge(id);
    return challenge.stage === 'open' ? [challenge] : [];
  } catch (error) {
    if (isRefusal(error, 'UnknownChallenge')) return [];
    throw error;
  }
}

export async function readActivity(
  arena: Arena,
  memory: Memory,
  player: string,
  also: readonly string[],
): Promise<ArenaActivity> {
  const agenda = await arena.getAgenda(player);
  const recent = agenda.player.matches > 0 ? await recentMatches(arena, memory, player) : [];
  for (const { arena: stakes } of memory.matches) if (stakes) stakes.settled = true;
  for (const match of [...recent, ...agenda.matches.map(({ challenge }) => challenge)].reverse()) note(memory, match);

  await readRefunds(arena, memory, player, agenda);

  const invitations: Challenge[] = [];
  for (const id of new Set([...memory.invitations.slice(0, LIMITS.invitations), ...also])) {
    if (!agenda.challenges.some((own) => own.id === id)) invitations.push(...(await ifOpen(arena, id)));
  }
  memory.invitations = memory.invitations.filter((id) => invitations.some((open) => open.id === id));
  return { agenda, invitations };
}

export function noteSettlements(memory: Memory, player: string | null, events: readonly Settled[]): void {
  for (const { address, eventId, creatorElo, opponentElo } of events) {
    const known = memory.matches.find((each) => each.address === address);
    if (known?.arena === undefined) continue;
    const elo = known.arena.creator === player ? creatorElo : opponentElo;
    known.settlement ??= { eventId, elo, stretch: memory.stretch };
  }
}

function resultFor(player: string | null, { address, summary }: Known, { matches }: Agenda): MatchResult | null {
  if (summary?.outcome) return resultOf(summary.outcome, summary.players[0] === player ? 0 : 1);
  return matches.find(({ challenge }) => challenge.matchAddress === address)?.result ?? null;
}

/** What rides on each of the arena's matches that has been read. Each game has a rating of its own. */
export function stakesOf(memory: Memory, player: string | null, agenda: Agenda): [Known, Stakes][] {
  // A live game may have changed the rating between two settlements, although no event of a challenge's was missed.
  const hasPlayedLive = (agenda.livePlayer?.starts ?? 0) > 0;
  return Object.entries(agenda.player.ratings).flatMap(([game, { wins, draws, losses }]) => {
    const ofGame = memory.matches.flatMap((known) => {
      const { arena, summary, settlement: told = null } = known;
      const settlement = told && hasPlayedLive ? { ...told, stretch: null } : told;
      if (arena === undefined || summary?.game !== game) return [];
      const played: RatedMatch = { rated: arena.rated, outcome: summary.outcome, settlement };
      return [{ known, arena, played }];
    });
    const played = toJson(ofGame.map((each) => each.played));
    const changes = askWasm(rules.rating_changes, played, wins + draws + losses) as RatingChange[];
    return ofGame.flatMap(({ known, arena }, index): [Known, Stakes][] => {
      const change = changes[index];
      const stake = BigInt(arena.stake);
      const result = resultFor(player, known, agenda);
      const payment = result !== null && payoutOf(result, stake) > 0n ? paymentOf(memory, known.address) : null;
      return change ? [[known, { ...arena, stake, result, payment, ...change }]] : [];
    });
  });
}
