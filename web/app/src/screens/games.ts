// All of the player's games and opponents. With a game's id after it, this route opens that game's replay.

import { loadEngine, type Engine } from 'dots-and-boxes-client/engine';

import { box, html, setChildren } from '../base/dom.ts';
import { notLoaded, InputProblem } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { isUnasked, opponentOf } from '../match/my-games.ts';
import { savedMatch } from '../store/matches.ts';
import { isAddress, nameOf, namedAddresses } from '../store/nicknames.ts';
import { savedReplay } from '../store/replay.ts';
import { note, page } from '../view/controls.ts';
import { createGameList } from '../view/game-list.ts';
import { playerTag } from '../view/player.ts';
import { watchGameRows } from './game-rows.ts';

async function openReplay(engine: Engine, id: string, signal: AbortSignal): Promise<void> {
  const local = savedMatch(id)?.local;
  if (local === undefined && !isAddress(id)) throw new InputProblem('This match is not saved in this browser.');
  const log =
    local === undefined
      ? await (await import('../chain/watcher.ts').catch(notLoaded)).readLog(id, signal)
      : engine.restoreMatch(local).exportLog();
  if (signal.aborted) return;
  savedReplay.write({ log });
  go(href('replay', { from: `${local === undefined ? 'match' : 'local'}/${id}` }), { replace: true });
}

const section = (title: string, ...parts: HTMLElement[]): HTMLElement =>
  html('section', { class: 'stack', 'aria-label': title }, html('h2', {}, title), ...parts);

export async function mount({ root, path, signal }: ScreenContext): Promise<void> {
  const engine = await loadEngine();
  if (path[0]) return openReplay(engine, path[0], signal);
  const playing = createGameList();
  const ended = createGameList();
  const tags = box('row players');
  const nothing = note('Your matches and challenges will be here, whether on this device or on chain.');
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
