import {
  loadRules,
  type Engine,
  type Game,
  type LocalTerms,
  type Seat,
  type Terms,
} from 'dots-and-boxes-client/engine';

import { cell, patch, type Cell } from '../base/cell.ts';
import { box, setChildren, type Child } from '../base/dom.ts';
import { capitalised } from '../base/format.ts';
import { messageOf, notLoaded, InputProblem, withoutSecrets } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { GAMES, KITS, STAKED } from '../games/registry.ts';
import { startLocally } from '../match/start-local.ts';
import { spanName } from '../match/words.ts';
import { hasRelays, isTestNetwork, loadNetwork, type Network } from '../store/config.ts';
import { isInstantByDefault } from '../store/settings.ts';
import { choice, note, page } from '../view/controls.ts';
import { controlsFor, form, submit } from '../view/form.ts';
import { createActivity } from '../view/activity.ts';
import { levelChoice, levelPicker, prepareLevels } from './level-choice.ts';

const DAY_SECONDS = 86_400;
const SIZES = ['4×4', '6×6', '8×8', '12×12'];
const TYPED_SIZE = '7×5';
const OPPONENTS = { friend: 'Invite link', bot: 'A bot', address: 'An address', device: 'A friend beside me' };
/** The most that a match on chain stores of its name. */
const NAME_BYTES = 64;
const MODES = [null, 'bot', 'device', 'chain', 'invite'];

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
  /** Whether the next two fields hold, in place of `moveSeconds`. */
  isWholeGame: boolean;
  gameSeconds: number;
  incrementSeconds: number;
  address: string;
  matchId: string;
}

const sizesOf = (game: Game): readonly string[] => KITS[game].sizes ?? SIZES;

/** The choices that start afresh with each game. */
const defaultsOf = (engine: Engine, game: Game): Pick<Plan, 'game' | 'size' | 'mode' | 'level'> => ({
  game,
  size: sizesOf(game)[1] ?? null,
  mode: engine.modes(game)[0],
  level: KITS[game].bots.first,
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

/** For a match that no contract judges. */
function timedTerms(engine: Engine, plan: Plan): LocalTerms {
  const { isWholeGame, gameSeconds, incrementSeconds } = plan;
  return { ...termsOf(engine, plan), ...(isWholeGame && { moveSeconds: null, gameSeconds, incrementSeconds }) };
}

async function startOffChain(engine: Engine, plan: Plan): Promise<string> {
  const { opponent, level, firstSeat } = plan;
  const terms = timedTerms(engine, plan);
  if (opponent === 'friend') return (await import('../live/connection.ts').catch(notLoaded)).invite(terms);
  return href(`local/${startLocally(engine, { ...terms, firstSeat }, opponent === 'bot' ? level : undefined)}`);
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
  seconds === null ? 'None' : seconds < DAY_SECONDS ? spanName(seconds) : '1 day';
const clockKind = (isWholeGame: boolean): string => (isWholeGame ? 'Whole game' : 'Each move');

function controls(engine: Engine, plan: Cell<Plan>, network: Network | undefined, signal: AbortSignal): Child[] {
  const { pick, text, when } = controlsFor(plan);
  const { game } = plan.get();
  const againstBot = ({ opponent }: Plan): boolean => opponent === 'bot';
  const isInvitation = !network && plan.get().opponent === 'friend';
  const forWholeGame = ({ isWholeGame }: Plan): boolean => isWholeGame;
  const opponents: Plan['opponent'][] = network ? ['friend', 'bot', 'address'] : ['bot', 'device'];
  const pickLevel = (levels: string[]): Child =>
    levelPicker(levels, KITS[game].bots.words, plan.get().level, (level) => patch(plan, { level }));
  const modes = engine.modes(game);
  const { hasSecrets } = KITS[game];
  return [
    (network ? isTestNetwork(network) : !hasSecrets && !isInvitation) &&
      pick('opponent', 'Opponent', opponents, (kind) => OPPONENTS[kind]),
    when(({ opponent }) => opponent === 'address', text('address', 'Opponent’s address')),
    !isInvitation && when(againstBot, levelChoice(engine.botLevels(game), pickLevel, signal)),
    !network && when(againstBot, pick('firstSeat', 'Who starts', [0, 1], starterName)),
    modes.length > 0 && pick('mode', 'Mode', modes, (mode) => capitalised(mode ?? '')),
    KITS[game].sizeOf && pick('size', 'Board', [...sizesOf(game), null], (size) => size ?? 'Other'),
    KITS[game].sizeOf && when(({ size }) => size === null, text('typedSize', 'Size, across by down')),
    !network && !isInvitation && pick('isWholeGame', 'Clock', [false, true], clockKind),
    when(
      (now) => !forWholeGame(now),
      pick(
        'moveSeconds',
        'Time for each move',
        network ? [null, 60, 300, DAY_SECONDS] : [null, 30, 60, 300],
        clockName,
      ),
    ),
    !network && when(forWholeGame, pick('gameSeconds', 'Time for each player', [60, 180, 300, 600], spanName)),
    !network &&
      when(
        forWholeGame,
        pick('incrementSeconds', 'Added after each turn', [0, 2, 5, 10], (seconds) => `${seconds} s`),
      ),
    network &&
      hasRelays(network) &&
      !hasSecrets &&
      when(isInstantByDefault, note('Moves are instant with this clock.')),
    network && KITS[game].namedOnChain && text('matchId', 'Match name (optional)'),
  ];
}

function firstOpponent(game: Game, params: URLSearchParams, network: Network | undefined): Plan['opponent'] {
  if (params.get('mode') === 'invite') return 'friend';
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
    loadRules(),
    params.get('mode') === 'chain' ? loadNetwork() : undefined,
  ]);
  const isInvitation = params.get('mode') === 'invite';
  const offered: readonly Game[] = isInvitation
    ? STAKED
    : GAMES.filter((each) => !network || network.wasm[each] !== undefined);
  if (!offered.includes(game))
    throw new InputProblem(`This site does not offer ${KITS[game].name} ${isInvitation ? 'live' : 'on chain'}.`);
  const plan = cell<Plan>({
    ...defaultsOf(engine, game),
    opponent: firstOpponent(game, params, network),
    typedSize: TYPED_SIZE,
    firstSeat: 0,
    moveSeconds: network ? DAY_SECONDS : null,
    isWholeGame: isInvitation,
    gameSeconds: 180,
    incrementSeconds: 2,
    address: params.get('opponent') ?? '',
    matchId: '',
  });
  const activity = createActivity(signal);

  async function start(progress: (doing: string) => void): Promise<void> {
    const now = plan.get();
    const route = await (network
      ? startOnChain(termsOf(engine, now), now, progress, signal)
      : startOffChain(engine, now));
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
    (isAnswer || isInvitation) && choice('Game', offered, (each) => KITS[each].name, game, pickGame),
    options,
    submit(isInvitation ? 'Make the link' : 'Start match', 'primary large'),
  ];
  const setup = form('card', () => activity.run('Getting ready…', start), ...parts);
  const title = isInvitation ? 'Invite a friend' : isAnswer ? 'New match' : KITS[game].name;
  root.append(page(title, setup, network && note(costNote(network))));
}
