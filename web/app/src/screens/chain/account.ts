import { box, html, setChildren, type Child } from '../../base/dom.ts';
import { shortAddress, xlm } from '../../base/format.ts';
import { href, shareable, type ScreenContext } from '../../base/route.ts';
import {
  connect,
  signInWithBuiltInKey,
  signInWithWallet,
  signOut,
  type Connection,
  type SignedIn,
} from '../../chain/connection.ts';
import { untilAnswered, waitingFor } from '../../chain/outage-monitor.ts';
import { TOP_UP, fundSessionKey, recover, reserveOf, storedSessionKey, takeBack } from '../../chain/session-key.ts';
import { isTestNetwork, loadNetwork, type Network } from '../../store/config.ts';
import { journal } from '../../store/journal.ts';
import { savedAccount, savedSessionKey, savedSessionKeys } from '../../store/keys.ts';
import { backToMatch, button, card, drawer, field, note, page, row, shareBox, type Look } from '../../view/controls.ts';
import { textInput } from '../../view/form.ts';
import { createActivity } from '../../view/activity.ts';
import { face } from '../../view/player.ts';

/** Makes a button that runs some work and then draws the page afresh. Work that gives text has news for the player. */
type Action = (label: string, doing: string, work: () => unknown, look?: Look) => HTMLElement;

const amount = (stroops: bigint): HTMLElement => html('p', { class: 'amount' }, xlm(stroops));

function networkCard(network: Network, action: Action): HTMLElement {
  const kind = savedAccount(network.passphrase).read()?.kind;
  return card(
    network.name,
    note(`A wallet has to be set to this network: ${network.passphrase}`),
    row(
      action(kind === 'wallet' ? 'Change wallet' : 'Connect a wallet', 'Choose a wallet…', signInWithWallet, {
        icon: 'wallet',
      }),
      isTestNetwork(network) &&
        kind !== 'built-in' &&
        action('Use the built-in key', 'Getting test coins…', signInWithBuiltInKey),
      kind === 'wallet' && action('Disconnect', 'Disconnecting…', () => signOut(network), { kind: 'quiet' }),
    ),
  );
}

async function playerCard({ client, network, player }: SignedIn, action: Action): Promise<HTMLElement> {
  const balance = await client.network.balance(player.address);
  const airdrop = (): Promise<void> => waitingFor(client.network.requestAirdrop(player.address));
  return card(
    player.kind === 'wallet' ? 'Your wallet' : 'Your built-in key',
    balance === null ? note('This account is not funded yet. Send it some XLM to play.') : amount(balance),
    box('row one-line', face(player.address), html('code', {}, player.address)),
    player.kind === 'built-in' && note('It lives in this browser and holds test coins only.'),
    balance === null &&
      isTestNetwork(network) &&
      row(action('Get test coins', 'Getting test coins…', airdrop, { kind: 'primary' })),
    shareBox('A link for others to challenge you', shareable(href('new', { mode: 'chain', opponent: player.address }))),
  );
}

async function sessionKeyCard(connection: SignedIn, action: Action, signal: AbortSignal): Promise<Child> {
  if (connection.player.kind !== 'wallet') return false;
  const key = storedSessionKey(connection);
  const balance = (await key?.balance()) ?? null;
  if (key === undefined || balance === null) {
    return card(
      'Session key',
      note('No money is on a session key. A match offers you one, so that moves need no prompt.'),
    );
  }
  const giveBack = (): Promise<string> => takeBack(connection, key, connection.player.address, signal);
  return card(
    'Session key',
    amount(balance),
    html('code', {}, key.address),
    note(
      'It makes your moves, defends you in instant play, and pays the fees. Taking back also returns its account’s reserve.',
    ),
    row(
      action('Take back what is left', 'Taking it back…', giveBack, { kind: 'primary' }),
      action(`Add ${xlm(TOP_UP)}`, 'Topping up…', () => fundSessionKey(connection, signal)),
    ),
  );
}

function lostKeyDrawer(connection: SignedIn, action: Action, signal: AbortSignal): Child {
  if (connection.player.kind !== 'wallet') return false;
  const address = textInput({});
  return drawer(
    'Money on a lost key',
    note('If a browser has forgotten a key, your wallet can empty it. Its history shows the account that you created.'),
    field('The lost key’s address', address),
    row(action('Recover the money', 'Taking it back…', () => recover(connection, address.value, signal))),
  );
}

/** A reminder of the session key of a wallet that is no longer connected. Taking its money back needs no wallet. */
async function leftBehindCard(
  connection: Connection,
  owner: string,
  action: Action,
  signal: AbortSignal,
): Promise<Child> {
  const saved = savedSessionKey(connection.network.passphrase, owner).read();
  const key = saved && connection.client.sessionKey(saved.secret);
  const balance = (await key?.balance()) ?? null;
  if (key === undefined || balance === null) return false;
  const giveBack = (): Promise<string> => takeBack(connection, key, owner, signal);
  return card(
    'Money left on a session key',
    amount(balance + (await reserveOf(key, owner))),
    note(`It belongs to ${shortAddress(owner)}, which is not connected.`),
    row(action('Send it back', 'Sending it back…', giveBack, { kind: 'primary' })),
  );
}

export async function mount({ root, params, signal }: ScreenContext): Promise<void> {
  const network = await untilAnswered(loadNetwork, signal);
  const activity = createActivity(signal);
  const reading = createActivity(signal);
  const cards = html('div');

  const action: Action = (label, doing, work, look) => {
    const run = async (): Promise<unknown> => {
      const news = await work();
      // A failed read has a notice of its own, so that its “Try again” never repeats a payment.
      void refresh();
      root.closest('main')?.focus({ preventScroll: true });
      return news;
    };
    return button(label, () => activity.run(doing, run), look);
  };

  async function playerCards(): Promise<Child[]> {
    const connection = await connect();
    const { player } = connection;
    const own = player && { ...connection, player };
    const others = savedSessionKeys(network.passphrase)
      .ids()
      .filter((owner) => owner !== player?.address);
    return Promise.all([
      ...others.map((owner) => leftBehindCard(connection, owner, action, signal)),
      ...(own
        ? [playerCard(own, action), sessionKeyCard(own, action, signal), lostKeyDrawer(own, action, signal)]
        : []),
    ]);
  }

  async function draw(): Promise<void> {
    let shown: Child[] = [];
    try {
      shown = await playerCards();
    } finally {
      // A player has to be able to leave a wallet even when connecting with it fails.
      const stack = box('stack', ...shown, networkCard(network, action));
      setChildren(cards, stack.textContent, () => [stack]);
    }
  }

  let wanted = 0;
  /** A read that began before the last call does not count. */
  function refresh(): Promise<void> {
    wanted += 1;
    return reading.run('Reading the account…', async () => {
      for (let drawn = 0; drawn < wanted;) {
        drawn = wanted;
        await untilAnswered(draw, signal);
      }
    });
  }

  root.append(page('Account', backToMatch(params), cards));
  // An action that ends elsewhere, or from before a reload, changes the balances too.
  let latest = -1;
  journal.watch((all) => {
    const ended = Math.max(0, ...all.map(({ outcome }) => (outcome?.applied ? outcome.at : 0)));
    if (ended > latest) void refresh();
    latest = ended;
  }, signal);
}
