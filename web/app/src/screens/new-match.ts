import { loadEngine, type Engine, type Game, type Seat, type Terms } from 'dots-and-boxes-client/engine';

import { cell, patch, type Cell } from '../base/cell.ts';
import { box, setChildren, type Child } from '../base/dom.ts';
import { capitalised } from '../base/format.ts';
import { messageOf, notLoaded, InputProblem, withoutSecrets } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { GAMES, KITS } from '../games/registry.ts';
import { botSeat } from '../match/bots.ts';
import { SHAPES, YOU } from '../match/words.ts';
import { hasRelays, isTestNetwork, loadNetwork, type Network } from '../store/config.ts';
import { MAX_UNFINISHED_LOCAL, saveMatch, unfinishedLocalMatches } from '../store/matches.ts';
import { isInstantByDefault } from '../store/settings.ts';
import { choice, note, page } from '../view/controls.ts';
import { controlsFor, form, submit } from '../view/form.ts';
import { createActivity } from '../view/activity.ts';
import { levelChoice, prepareLevels } from './level-choice.ts';

const DAY_SECONDS = 86_400;
const SIZES = ['4×4', '6×6', '8×8', '12×12'];
const TYPED_SIZE = '7×5';
const OPPONENTS = { friend: 'Invite link', bot: 'A bot', address: 'An address', device: 'A friend beside me' };
/** The most that a match on chain stores of its name. */
const NAME_BYTES = 64;
const MODES = [null, 'bot', 'device', 'chain'];

interface Plan {
  game: Game;
  opponent: keyof typeof OPPONENTS;
  /** Null for the size that is typed. */
  size: string | null;
  typedSize: string;
  mode: string | undefined;
  level: string;
  firstSeat: Seat;
  moveSeconds: number | null;
  address: string;
  matchId: string;
}

const sizesOf = (game: Game): readonly string[] => KITS[game].sizes ?? SIZES;

/** The choices that start afresh with each game. */
const defaultsOf = (engine: Engine, game: Game): Pick<Plan, 'game' | 'size' | 'mode' | 'level'> => ({
  game,
  size: sizesOf(game)[1] ?? null,
  mode: engine.modes(game)[0],
  level: engine.botLevels(game)[1] ?? '',
});

function termsOf(engine: Engine, { game, mode, size, typedSize, moveSeconds, matchId }: Plan): Terms {
  if (withoutSecrets(matchId) !== matchId)
    throw new InputProblem('That name looks like a secret key, and anyone can read a match’s name.');
  const name = KITS[game].namedOnChain ? matchId.trim() : '';
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES));
  if (read < name.length)
    throw new InputProblem(`That name is too long. This much of it fits: “${name.slice(0, read)}”.`);
  try {
    const board = { ...KITS[game].terms(engine.readSize(size ?? typedSize)), ...(mode && { mode }) };
    engine.position({ ...board, moves: [] });
    return { ...board, moveSeconds, matchId: name };
  } catch (cause) {
    throw new InputProblem(messageOf(cause), [], { cause });
  }
}

function startLocally(engine: Engine, plan: Plan): string {
  if (unfinishedLocalMatches().length >= MAX_UNFINISHED_LOCAL) {
    const full = `This device keeps ${MAX_UNFINISHED_LOCAL} unfinished matches. Finish or remove one to start another.`;
    throw new InputProblem(full, [{ label: 'Choose one to remove', href: href('games') }]);
  }
  const botLevel = plan.opponent === 'bot' ? plan.level : undefined;
  const players = botLevel === undefined ? SHAPES : ([YOU, botSeat(botLevel).name] as const);
  const match = engine.createMatch({ ...termsOf(engine, plan), players, firstSeat: plan.firstSeat });
  const id = Math.random().toString(36).slice(2, 10);
  saveMatch(id, { local: match.save(), botLevel });
  return href(`local/${id}`);
}

async function startOnChain(
  terms: Terms,
  plan: Plan,
  progress: (doing: string) => void,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { createMatch } = await import('../chain/create.ts').catch(notLoaded);
  const { opponent, level, address } = plan;
  const kind = opponent === 'device' ? 'friend' : opponent;
  return createMatch(terms, { kind, level, address }, progress, signal);
}

const starterName = (seat: Seat): string => (seat === 0 ? 'I do' : 'The bot');
const clockName = (seconds: number | null): string =>
  seconds === null ? 'None' : seconds < 60 ? `${seconds} s` : seconds < DAY_SECONDS ? `${seconds / 60} min` : '1 day';

function controls(engine: Engine, plan: Cell<Plan>, network: Network | undefined, signal: AbortSignal): Child[] {
  const { pick, text, when } = controlsFor(plan);
  const { game } = plan.get();
  const againstBot = ({ opponent }: Plan): boolean => opponent === 'bot';
  const opponents: Plan['opponent'][] = network ? ['friend', 'bot', 'address'] : ['bot', 'device'];
  const pickLevel = (levels: string[]): Child => pick('level', 'Bot, weakest first', levels, capitalised);
  const modes = engine.modes(game);
  const { hasSecrets } = KITS[game];
  return [
    (network ? isTestNetwork(network) : !hasSecrets) &&
      pick('opponent', 'Opponent', opponents, (kind) => OPPONENTS[kind]),
    when(({ opponent }) => opponent === 'address', text('address', 'Opponent’s address')),
    when(againstBot, levelChoice(engine.botLevels(game), pickLevel, signal)),
    !network && when(againstBot, pick('firstSeat', 'Who starts', [0, 1], starterName)),
    modes.length > 0 && pick('mode', 'Mode', modes, (mode) => capitalised(mode ?? '')),
    KITS[game].sizeOf && pick('size', 'Board', [...sizesOf(game), null], (size) => size ?? 'Other'),
    KITS[game].sizeOf && when(({ size }) => size === null, text('typedSize', 'Size, across by down')),
    pick('moveSeconds', 'Time for each move', network ? [null, 60, 300, DAY_SECONDS] : [null, 30, 60, 300], clockName),
    network &&
      hasRelays(network) &&
      !hasSecrets &&
      when(isInstantByDefault, note('Moves are instant with this clock.')),
    network && KITS[game].namedOnChain && text('matchId', 'Match name (optional)'),
  ];
}

function firstOpponent(game: Game, params: URLSearchParams, network: Network | undefined): Plan['opponent'] {
  if (network === undefined) return params.get('mode') === 'device' && !KITS[game].hasSecrets ? 'device' : 'bot';
  return params.has('opponent') || !isTestNetwork(network) ? 'address' : 'friend';
}

const costNote = (network: Network): string =>
  isTestNetwork(network)
    ? `This plays on ${network.name} with test coins. Unless you connect a wallet, this browser makes you a key.`
    : `This plays on ${network.name}. Your wallet shows the fee for creating the match before you sign.`;

export async function mount({ root, path, params, signal }: ScreenContext): Promise<void> {
  const game = GAMES.find((known) => !path[0] || known === path[0]);
  if (game === undefined || !MODES.includes(params.get('mode')))
    throw new InputProblem('There is no page at this address.');
  const [engine, network] = await Promise.all([
    loadEngine(),
    params.get('mode') === 'chain' ? loadNetwork() : undefined,
  ]);
  const offered = GAMES.filter((each) => !network || network.wasm[each] !== undefined);
  if (!offered.includes(game)) throw new InputProblem(`This site does not offer ${KITS[game].name} on chain.`);
  const plan = cell<Plan>({
    ...defaultsOf(engine, game),
    opponent: firstOpponent(game, params, network),
    typedSize: TYPED_SIZE,
    firstSeat: 0,
    moveSeconds: network ? DAY_SECONDS : null,
    address: params.get('opponent') ?? '',
    matchId: '',
  });
  const activity = createActivity(signal);

  async function start(progress: (doing: string) => void): Promise<void> {
    const now = plan.get();
    const route = network ? await startOnChain(termsOf(engine, now), now, progress, signal) : startLocally(engine, now);
    if (route !== undefined && !signal.aborted) go(route, { replace: true });
  }

  // Somebody's challenge link leaves the game to whoever opens it.
  const isAnswer = params.has('opponent');
  const pickGame = (picked: Game): void => patch(plan, defaultsOf(engine, picked));
  const options = box('stack');
  plan.watch((now) => setChildren(options, now.game, () => controls(engine, plan, network, signal)));
  plan.watch((now) => now.opponent === 'bot' && prepareLevels(engine.botLevels(now.game)));
  plan.watch(activity.clear);
  const parts = [
    isAnswer && choice('Game', offered, (each) => KITS[each].name, game, pickGame),
    options,
    submit('Start match', 'primary large'),
  ];
  const setup = form('card', () => activity.run('Getting ready…', start), ...parts);
  root.append(page(isAnswer ? 'New match' : KITS[game].name, setup, network && note(costNote(network))));
}
