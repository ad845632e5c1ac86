// Judges a match that is over. The arena must credit the honest player with what her moves earn, and her client must
// have told her of any danger that lasted. A smaller credit is excused only if the faults left her too little of the
// last time that the contract gave her: `cost` says how much each fault takes.

import { continues, type Log } from './players/board.ts';
import type { Standing, Table } from './players/table.ts';
import { type Harm, highestBid, STAKE } from './story.ts';
import { type Code, LEDGER_SECONDS } from './world/chain.ts';
import { SECOND } from './world/timeline.ts';

/** To notice, to send, and one ledger to spare. */
const NEEDED = 3 * LEDGER_SECONDS * SECOND;
/** Her account lands one transaction a ledger. */
const NEEDED_FOR_EACH_RIVAL = LEDGER_SECONDS * SECOND;
/** To send a game that she has just won. */
const NEEDED_TO_SEND = 5 * SECOND;
/** Added to each fault that stops her, and what a lost request or a surge within her means costs. */
const RECOVERY = 5 * SECOND;
/** A danger that lasts this long must have been reported. */
const SILENCE = 30 * SECOND;

export interface Span {
  readonly from: number;
  readonly until: number;
}

/** A fault as it came about. */
export type Incident = Harm & Span;

export interface Evidence {
  readonly code: Code;
  readonly hasTower: boolean;
  readonly incidents: readonly Incident[];
  /** When the disk refused a write. */
  readonly refusals: readonly number[];
  readonly tables: readonly Table[];
}

export type Verdict = 'paid' | 'excused' | 'violated';

const within = (span: Span, { from, until }: Span): Span => ({
  from: Math.max(span.from, from),
  until: Math.min(span.until, until),
});
const lengthOf = ({ from, until }: Span): number => Math.max(until - from, 0);

const isDear = (harm: Harm, code: Code): boolean => harm.kind === 'surge' && harm.inclusionFee > highestBid(code);

/** What is left of `span` without `holes`. */
function without(span: Span, holes: readonly Span[]): Span[] {
  const cut = (parts: Span[], hole: Span): Span[] =>
    parts
      .flatMap((part) => [
        within(part, { from: -Infinity, until: hole.from }),
        within(part, { from: hole.until, until: Infinity }),
      ])
      .filter((part) => lengthOf(part) > 0);
  return holes.filter((hole) => lengthOf(hole) > 0).reduce(cut, [span]);
}

function shareOf({ board, plan }: Table, log: Log): bigint | undefined {
  const { finish } = board.at(log);
  if (finish === null) return undefined;
  return finish.winner === null ? STAKE : finish.winner === plan.seat ? 2n * STAKE : 0n;
}

/** The cheat's whole turns on top of her line. */
const answersTo = ({ cheatsLogs, line }: Table): Log[] =>
  cheatsLogs.filter((log) => log.length > line.length && continues(log, line));

/** She answers every turn, so an unfinished line is one that the cheat has left, and loses on time. */
function earned(table: Table): bigint {
  const { board, line, standing, wantsDraw, plan } = table;
  const isDrawn = (wantsDraw && standing?.reason === 'Agreed') || plan.plot === 'agree';
  const unfinished = board.turnsOf(line).length < 2 || isDrawn ? STAKE : 2n * STAKE;
  const endings = answersTo(table).flatMap((log) => shareOf(table, log) ?? []);
  return endings.reduce((least, share) => (share < least ? share : least), shareOf(table, line) ?? unfinished);
}

/** The times that the contract gave her: from each change of position that a claim would not have won her, to its deadline. */
function duties(table: Table): (Span & { readonly endedAt: number })[] {
  const { board, history, plan } = table;
  const isNew = (standing: Standing, index: number): boolean => {
    const before = history[index - 1];
    return standing.revision !== before?.revision || standing.deadline !== before.deadline;
  };
  const changes = history.filter(isNew);
  return changes.flatMap(({ since, deadline, log }, index) => {
    const isSafe =
      board.turnsOf(log).length >= 2 &&
      board.onTurn(log) !== plan.seat &&
      (shareOf(table, log) ?? 2n * STAKE) >= earned(table);
    if (deadline === undefined || isSafe) return [];
    return [{ from: since, until: deadline, endedAt: Math.min(changes[index + 1]?.since ?? deadline, deadline) }];
  });
}

/** The time that a fault takes from her within `given`. */
function cost(incident: Incident, given: Span, table: Table, { code, incidents }: Evidence): Span[] {
  const whole = { from: incident.from, until: incident.until + RECOVERY };
  // Without a store she can post, but she cannot sign a new turn.
  const toMove = {
    from: 0,
    until:
      answersTo(table).some((log) => shareOf(table, log) === undefined) || table.line.length === 0
        ? Infinity
        : table.lineSince,
  };
  switch (incident.kind) {
    case 'request':
    case 'outage':
    case 'freeze':
    case 'sleep':
    case 'restart':
      return [whole];
    case 'surge': {
      if (isDear(incident, code)) return [whole];
      const from = Math.max(incident.from, given.from);
      return [within(whole, { from, until: from + (incident.reported === undefined ? 1 : 2) * RECOVERY })];
    }
    case 'full-disk':
      return [within(whole, { ...toMove, until: toMove.until + RECOVERY })];
    case 'lost-store': {
      const ever = { from: incident.from, until: Infinity };
      const relaysAway = incidents.filter(({ kind }) => kind === 'relay-cut' || kind === 'relay-mute');
      return [
        whole,
        within(ever, toMove),
        ...relaysAway.map(({ from, until }) => within(ever, { from, until: until + 2 * RECOVERY })),
      ];
    }
    default:
      return [];
  }
}

/** She had time to send the game that she had won, before anything went wrong. */
function couldSendWin(table: Table, { incidents, tables }: Evidence): boolean {
  const isWon = shareOf(table, table.line) === 2n * STAKE;
  return isWon && tables.length === 1 && incidents.every(({ from }) => from >= table.lineSince + NEEDED_TO_SEND);
}

/** A watchtower could hear her whole line and post it, and she had no turn to answer. */
function isWatched(table: Table, { code, hasTower, incidents }: Evidence): boolean {
  const reachesTower = (incident: Incident): boolean => incident.kind.startsWith('relay') || isDear(incident, code);
  const isPostable = table.published.length === table.line.length && table.board.turnsOf(table.line).length >= 2;
  return hasTower && code === 'current' && isPostable && answersTo(table).length === 0 && !incidents.some(reachesTower);
}

/** Whether the faults left too little of the last time that the contract gave her. */
function isOutlasted(table: Table, evidence: Evidence): boolean {
  const given = duties(table).at(-1);
  if (given === undefined || couldSendWin(table, evidence) || isWatched(table, evidence)) return false;
  const lost = evidence.incidents.flatMap((incident) => cost(incident, given, table, evidence));
  const free = without(given, lost).reduce((sum, part) => sum + lengthOf(part), 0);
  const isRival = (other: Table): boolean =>
    other !== table &&
    duties(other).some(
      ({ from, until, endedAt }) => until <= given.until && lengthOf(within({ from, until: endedAt }, given)) > 0,
    );
  const needed = NEEDED + NEEDED_FOR_EACH_RIVAL * evidence.tables.filter(isRival).length;
  table.note(
    `${free / SECOND} s were free of the ${lengthOf(given) / SECOND} given, and ${needed / SECOND} are needed`,
  );
  return free < needed;
}

/** The dangers that lasted, while her clock ran in a channel and her program was awake, and that she was not told of. */
function unreported(table: Table, { code, incidents, refusals }: Evidence): Incident[] {
  const absences = incidents.filter(({ kind }) => ['freeze', 'sleep', 'nap', 'restart', 'lost-store'].includes(kind));
  const isOutage = ({ kind }: Incident): boolean => kind === 'outage';
  // A game in which the cheat never moves again leaves her nothing to save, whatever her other games are refused.
  const needsDisk = table.plan.plot !== 'abandon' || table.board.onTurn(table.line) === table.plan.seat;
  const isDanger = (incident: Incident, span: Span): boolean =>
    isOutage(incident) ||
    isDear(incident, code) ||
    (incident.kind === 'full-disk' &&
      needsDisk &&
      refusals.some((at) => span.from <= at && at + SILENCE <= span.until));
  const isUntold = (span: Span): boolean =>
    lengthOf(span) >= SILENCE && table.troubles.every(({ from, until }) => until < span.from || from > span.until);
  const running = table.domain ? duties(table).map(({ from, endedAt }) => ({ from, until: endedAt })) : [];
  return incidents.filter((incident) =>
    running
      .flatMap((duty) => without(within(duty, incident), absences))
      .some((span) => isDanger(incident, span) && isUntold(span)),
  );
}

export function judge(table: Table, paid: bigint | undefined, evidence: Evidence): Verdict {
  const due = earned(table);
  table.note(`she is paid ${String(paid)} stroops, and her line earns ${due}`);
  const isUnderpaid = paid !== undefined && paid < due;
  const isExcused = isUnderpaid && isOutlasted(table, evidence);
  if (paid === undefined) table.violate('unfinished: the match never ended');
  if (isUnderpaid && !isExcused) table.violate(`underpaid: ${paid} stroops, of ${due}`);
  for (const { kind } of unreported(table, evidence)) table.violate(`untold: ${kind}`);
  if (table.violations.length > 0) return 'violated';
  return isExcused ? 'excused' : 'paid';
}
