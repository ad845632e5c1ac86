// All of the player's games and opponents. With a game's id after it, this route opens that game's replay.

import { loadRules, type Engine } from 'dots-and-boxes-client/engine';

import { box, html, setChildren } from '../base/dom.ts';
import { notLoaded, InputProblem } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { isUnasked, opponentOf, remoteGames } from '../match/my-games.ts';
import { savedMatch } from '../store/matches.ts';
import { isAddress, nameOf, namedAddresses } from '../store/nicknames.ts';
import { savedReplay } from '../store/replay.ts';
import { roundId, savedRound } from '../store/rounds.ts';
import { note, page } from '../view/controls.ts';
import { createGameList } from '../view/game-list.ts';
import { playerTag } from '../view/player.ts';
import { watchGameRows } from './game-rows.ts';

/** `revision` names an earlier game of the match. The copy of a finished game needs no network. */
async function logOf(engine: Engine, id: string, revision: string | undefined, signal: AbortSignal): Promise<string> {
  const state =
    revision === undefined ? remoteGames().find((game) => game.id === id)?.state : { revision: Number(revision) };
  const log = state && savedRound(roundId(id, state))?.log;
  if (log !== undefined) return log;
  const local = savedMatch(id)?.local;
  if (revision !== undefined || (local === undefined && !isAddress(id))) {
    throw new InputProblem('This game is not saved in this browser.');
  }
  if (local !== undefined) return engine.restoreMatch(local).exportLog();
  return (await import('../chain/watcher.ts').catch(notLoaded)).readLog(id, signal);
}

async function openReplay(engine: Engine, [id = '', revision]: string[], signal: AbortSignal): Promise<void> {
  const log = await logOf(engine, id, revision, signal);
  if (signal.aborted) return;
  savedReplay.write({ log });
  const remote = remoteGames().find((game) => game.id === id);
  const from = isAddress(id) ? `match/${id}` : (remote?.path ?? (savedMatch(id) && `local/${id}`));
  go(href('replay', { from }), { replace: true });
}

const section = (title: string, ...parts: HTMLElement[]): HTMLElement =>
  html('section', { class: 'stack', 'aria-label': title }, html('h2', {}, title), ...parts);

export async function mount({ root, path, signal }: ScreenContext): Promise<void> {
  const engine = await loadRules();
  if (path[0]) return openReplay(engine, path, signal);
  const playing = createGameList();
  const ended = createGameList();
  const tags = box('row players');
  const nothing = note('Your matches and challenges will be here, whether on this device, live or on chain.');
  const inPlaySection = section('In play', playing.element);
  const history = section('History', ended.element);
  const players = section('Players', note('Choose one to give them a nickname.'), tags);

  const heads = watchGameRows(engine, signal, ({ inPlay, finished }) => {
    playing.render(inPlay);
    ended.render(finished);
    const met = [...inPlay, ...finished].flatMap(({ game }) => (isUnasked(game) ? [] : (opponentOf(game) ?? [])));
    const addresses = [...new Set([...met, ...namedAddresses()])];
    setChildren(tags, JSON.stringify(addresses.map(nameOf)), () => addresses.map((address) => playerTag(address)));
    inPlaySection.hidden = inPlay.length === 0;
    history.hidden = finished.length === 0;
    players.hidden = addresses.length === 0;
    nothing.hidden = inPlay.length + finished.length > 0;
  });
  root.append(page('My games', heads, nothing, inPlaySection, history, players));
}
