import { loadRules, type Engine, type Game } from 'dots-and-boxes-client/engine';
import { sleep } from 'dots-and-boxes-client/helpers';

import { box, html, setAttributes, setChildren, setText, type Child } from '../base/dom.ts';
import { messageOf, notLoaded } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { GAMES, KITS } from '../games/registry.ts';
import { isUnasked } from '../match/my-games.ts';
import { loadSite, type Network, type Site } from '../store/config.ts';
import { canNotify } from '../store/settings.ts';
import { createBoard } from '../view/board/board.ts';
import { button, link, note, row, tile } from '../view/controls.ts';
import { createGameList } from '../view/game-list.ts';
import { askToNotify } from '../view/notify-switch.ts';
import { watchGameRows } from './game-rows.ts';

/** After this, the page shows without `config.json`, and adds live games and play on chain when that comes. */
const CONFIG_MILLISECONDS = 500;
const MAX_SHOWN = 6;
/** Finished matches only fill a short list up to this. */
const FILLED_TO = 3;

function gameCard(engine: Engine, game: Game, network: Network | undefined): HTMLElement {
  const { name, pitch, showcase, hasSecrets } = KITS[game];
  const { element } = createBoard(engine, engine.position(showcase));
  setAttributes(element, { 'aria-hidden': 'true' });
  const isOnChain = network?.wasm[game] !== undefined;
  const start = (mode: string): string => href(`new/${game}`, { mode });
  return html(
    'section',
    { class: 'card game', 'aria-label': name },
    element,
    box('stack pitch', html('h2', {}, name), note(pitch)),
    box(
      'pair modes',
      isOnChain && link('Play on chain', start('chain'), { kind: 'primary', icon: 'chain' }),
      link('Play a bot', start('bot'), { kind: isOnChain ? 'plain' : 'primary', icon: 'bot' }),
      !hasSecrets && link('Two players', start('device'), { icon: 'people' }),
    ),
  );
}

const section = (title: string, tiles: Child[]): Child =>
  tiles.length > 0 && html('section', { class: 'stack' }, html('h2', {}, title), box('tiles', ...tiles));

/** Every game of the player's own that waits for them shows, however many there are. */
function myGames(engine: Engine, signal: AbortSignal): HTMLElement {
  const list = createGameList();
  const all = link('', href('games'), { kind: 'quiet' });
  const offer = row(button('Notify me of my turn', askToNotify, { kind: 'quiet' }));
  const element = html('section', { class: 'stack my-games', 'aria-label': 'My games' });
  const heads = watchGameRows(engine, signal, ({ inPlay, finished, hasMoney }) => {
    const waiting = inPlay.filter(({ call, game }) => call && !isUnasked(game)).length;
    const shown = [...inPlay, ...finished.slice(0, Math.max(FILLED_TO - inPlay.length, 0))].slice(
      0,
      Math.max(MAX_SHOWN, waiting),
    );
    const total = inPlay.length + finished.length;
    list.render(shown);
    setText(all, shown.length < total ? `See all ${total}` : 'History');
    element.hidden = total === 0 && !hasMoney;
    const isUndecided = canNotify() && Notification.permission === 'default';
    offer.hidden = !isUndecided || inPlay.every(({ game }) => game.kind === 'local');
  });
  element.append(row(html('h2', {}, 'My games'), all), heads, list.element, offer);
  return element;
}

const moreWaysToPlay = (network: Network | undefined): Child[] => [
  network?.arena !== undefined &&
    tile('trophy', 'Arena', 'Find an opponent; play for a rating or a stake', href('arena')),
  tile('hint', 'Learn Dots', 'Short lessons on what wins, then puzzles', href('learn')),
  tile('link', 'Chain Link', 'A puzzle for one: levels, a climb, a daily board', href('chain-link')),
  tile(
    'replay',
    network ? 'Watch or replay' : 'Replay a game',
    network ? 'Open a match or a move log' : 'Open a move log',
    href('open'),
  ),
];

/** Only a site with relays loads the code of live games. */
async function addPlayNow(place: HTMLElement, site: Site | undefined, signal: AbortSignal): Promise<void> {
  if (!site?.relays.length) return;
  const loading = import('../live/play-now.ts').catch(notLoaded);
  place.prepend(
    await loading.then(
      ({ playNow }) => playNow(site, signal),
      (error: unknown) => note(messageOf(error)),
    ),
  );
}

export async function mount({ root, signal }: ScreenContext): Promise<void> {
  const home = box('page home');
  // The account page says what is wrong with a configuration.
  const configured = loadSite()
    .catch(() => undefined)
    .then(async (site) => {
      await addPlayNow(home, site, signal);
      return site?.network;
    });
  const [engine, early] = await Promise.all([loadRules(), Promise.race([configured, sleep(CONFIG_MILLISECONDS)])]);
  const ways = box('stack ways');
  const offer = (network: Network | undefined): void =>
    setChildren(ways, String(network !== undefined), () => [
      box('games', ...GAMES.map((game) => gameCard(engine, game, network))),
      section('More ways to play', moreWaysToPlay(network)),
    ]);
  offer(early ?? undefined);
  void configured.then(offer);
  const half = (seat: number, text: string): HTMLElement => html('span', { 'data-seat': seat }, text);
  const hero = box(
    'stack hero',
    html('h1', {}, half(0, 'Draw a line.'), ' ', half(1, 'Take the square.')),
    html('p', {}, 'Pencil-and-paper classics, across the table or across the world, with Stellar as the referee.'),
  );
  home.append(myGames(engine, signal), hero, ways);
  root.append(home);
}
