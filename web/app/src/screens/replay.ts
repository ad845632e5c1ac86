import { proxy } from 'comlink';
import type { Report } from 'dots-and-boxes-client/coach';
import { loadRules, type BySeat, type MoveLog, type Outcome } from 'dots-and-boxes-client/engine';

import { createAdviser } from '../base/adviser.ts';
import { cell, patch } from '../base/cell.ts';
import { box, download, html, setAttributes, setChildren, setText } from '../base/dom.ts';
import { icon } from '../base/icons.ts';
import { clamp } from '../base/numbers.ts';
import { messageOf, Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { every } from '../base/time.ts';
import { createReview, mistakeAt } from '../coach/review.ts';
import { listenToPointers } from '../input/pointer.ts';
import { moneyFact, moneyOf } from '../match/money.ts';
import { remoteGames, withEarlierGames, type MyGame } from '../match/my-games.ts';
import { playerName } from '../match/status.ts';
import { boardName, lastMoveLine, outcomeLine, SHAPES, YOU } from '../match/words.ts';
import { nameOf } from '../store/nicknames.ts';
import { savedReplay } from '../store/replay.ts';
import { slotChanges } from '../store/slot.ts';
import { backToMatch, button, iconButton, link, row, stepButton } from '../view/controls.ts';
import { createNoticeList, type Notice } from '../view/notices.ts';
import { createStage } from '../view/stage.ts';

const STEP_MILLISECONDS = 650;

interface Playback {
  /** How many moves are on the board. */
  shown: number;
  playing: boolean;
  report?: Report;
}

const outcomeOf = (log: MoveLog): Outcome | null =>
  log.outcome ?? (log.finish && { winner: log.finish.winner, reason: 'played' });

/** Each entry of the browser's history keeps its own log, so that Back returns to the game that was there. */
function logOfThisVisit(): string {
  const kept: unknown = history.state;
  const log = typeof kept === 'string' ? kept : savedReplay.read()?.log;
  if (log === undefined)
    throw new Problem('No game is open for replay.', [{ label: 'Open a move log', href: href('open') }]);
  history.replaceState(log, '');
  return log;
}

/** The player's live game or match on chain that this replay was opened from. */
const matchBehind = (params: URLSearchParams): MyGame | undefined =>
  withEarlierGames(remoteGames()).find(({ path }) => path === params.get('from')?.split('?')[0]);

/** A player is called what the match and its row call them. */
function playerNames({ players }: MoveLog, game: MyGame | undefined): BySeat<string> {
  function name(seat: 0 | 1): string {
    if (game?.state && game.state.players[seat] === players?.[seat])
      return seat === game.seat ? YOU : playerName(game, game.state, seat);
    return nameOf(players?.[seat].trim() ?? '') || SHAPES[seat];
  }
  return [name(0), name(1)];
}

/** What became of the match's stake, kept current. */
function stakeChip(params: URLSearchParams, outcome: Outcome | null, signal: AbortSignal): HTMLElement {
  const chip = html('bdi');
  slotChanges.watch(() => {
    const game = matchBehind(params);
    const money = game && outcome && game.state?.outcome?.winner === outcome.winner && moneyOf(game);
    setText(chip, money ? moneyFact(money) : '');
  }, signal);
  return chip;
}

export async function mount({ root, params, signal }: ScreenContext): Promise<void> {
  const file = logOfThisVisit();
  const engine = await loadRules();
  const log = engine.importLog(file);
  const total = log.moves.length;
  const outcome = outcomeOf(log);
  const names = playerNames(log, matchBehind(params));
  const playback = cell<Playback>({ shown: total, playing: false });
  const seek = (shown: number, playing = false): void =>
    patch(playback, { shown: clamp(shown, 0, total), playing: playing && shown < total });
  const step = (by: number, playing = false): void => seek(playback.get().shown + by, playing);

  const notices = createNoticeList();
  const tell = (notice: Omit<Notice, 'id'>): void => notices.render([{ id: 'review', ...notice }]);
  const slider = html('input', { type: 'range', min: 0, max: total, 'aria-label': 'Move' });
  const counter = html('span', { class: 'counter' });
  const play = iconButton('Play', 'replay', () => {
    const { shown, playing } = playback.get();
    seek(shown === total ? 0 : shown, !playing);
  });
  slider.addEventListener('input', () => seek(slider.valueAsNumber));

  function render({ shown, playing, report }: Playback): void {
    const position = engine.position(log, shown);
    const mistake = mistakeAt(report, shown);
    const ended = shown === total ? outcome : null;
    board.render({ position, blunder: mistake?.played, hint: mistake?.better });
    board.revealLastMove();
    showPanel({ position, names, over: ended !== null });
    scoreboard.render({
      position,
      names,
      players: log.players,
      onTurn: ended ? undefined : position.turn,
      winner: ended?.winner,
    });
    const line = ended ? outcomeLine(ended, position, names) : lastMoveLine(engine, position, names);
    say(ended && log.provisional ? `Not final: ${line}` : line || 'The empty board');
    setAttributes(status, { 'data-over': ended !== null });
    setText(counter, `${shown} / ${total}`);
    slider.valueAsNumber = shown;
    setAttributes(slider, { 'aria-valuetext': `Move ${shown} of ${total}` });
    setAttributes(play, { 'aria-label': playing ? 'Pause' : 'Play' });
    setChildren(play, String(playing), () => [icon(playing ? 'pause' : 'replay')]);
  }

  function showReview(report: Report): void {
    const review = createReview({ engine, log, names, report, seek });
    notices.element.replaceWith(review.element);
    playback.watch(({ shown }) => review.render(shown), signal);
    patch(playback, { report });
  }

  const transport = box(
    'row one-line',
    stepButton('Previous move', 'back', () => step(-1)),
    play,
    stepButton('Next move', 'next', () => step(1)),
    box('track', slider, counter),
  );
  const exits = row(
    backToMatch(params),
    button('Export log', () => download(`${log.game}.json`, file), { icon: 'save' }),
    link('Import log', href('open'), { icon: 'open' }),
  );
  const { element, board, scoreboard, showPanel, status, say } = createStage(engine, log, {
    title: 'Replay',
    facts: [boardName(log), log.matchId ?? '', stakeChip(params, outcome, signal)],
    panel: [transport, notices.element, exits],
    signal,
  });
  element.classList.add('replay');
  setAttributes(status, { role: 'status' });
  root.append(element);
  listenToPointers(board);
  playback.watch(render, signal);
  every(STEP_MILLISECONDS, signal, () => playback.get().playing && step(1, true));
  // A review of a match that is still being played would be a hint by another way.
  if (outcome === null || total === 0) return;
  let isReviewing = true;
  // Progress comes by a channel of its own, so it may arrive after the answer.
  const showProgress = (percent: number): void => {
    if (isReviewing) tell({ tone: 'busy', text: 'Looking for the mistakes…', timer: `${percent}%` });
  };
  showProgress(0);
  createAdviser(signal)('review', log, names, proxy(showProgress))
    .finally(() => (isReviewing = false))
    .then(showReview)
    .catch((error: unknown) => tell({ tone: 'info', text: messageOf(error) }));
}
