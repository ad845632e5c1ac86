import { box, html, type Child } from '../../base/dom.ts';
import { xlm } from '../../base/format.ts';
import { href, shareable, type ScreenContext } from '../../base/route.ts';
import { connect, signInWithBuiltInKey, signInWithWallet, signOut, type SignedIn } from '../../chain/connection.ts';
import { ALLOWANCE, fundSessionKey, storedSessionKey } from '../../chain/session-key.ts';
import { GAMES } from '../../games/registry.ts';
import { isTestNetwork, loadNetwork, type Network } from '../../store/config.ts';
import { savedAccount } from '../../store/keys.ts';
import { backToMatch, button, card, note, page, row, shareBox, type Look } from '../../view/controls.ts';
import { createActivity } from '../../view/notices.ts';

/** Makes a button that runs some work and then draws the page afresh. */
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
  const airdrop = (): Promise<void> => client.network.requestAirdrop(player.address);
  return card(
    player.kind === 'wallet' ? 'Your wallet' : 'Your built-in key',
    balance === null ? note('This account is not funded yet. Send it some XLM to play.') : amount(balance),
    html('code', {}, player.address),
    player.kind === 'built-in' && note('It lives in this browser and holds test coins only.'),
    balance === null &&
      isTestNetwork(network) &&
      row(action('Get test coins', 'Getting test coins…', airdrop, { kind: 'primary' })),
    shareBox(
      'A link for others to challenge you',
      shareable(href(`new/${GAMES[0]}`, { mode: 'chain', opponent: player.address })),
    ),
  );
}

async function sessionKeyCard(connection: SignedIn, action: Action): Promise<Child> {
  if (connection.player.kind !== 'wallet') return false;
  const key = storedSessionKey(connection);
  const balance = (await key?.balance()) ?? null;
  if (key === undefined || balance === null) {
    return card(
      'Session key',
      note('No money is on a session key. A match offers you one, so that moves need no prompt.'),
    );
  }
  return card(
    'Session key',
    amount(balance),
    html('code', {}, key.address),
    note(
      'It pays for your moves and can do nothing else in your matches. Taking back also returns its account’s reserve.',
    ),
    row(
      action('Take back what is left', 'Taking it back…', () => key.takeBack(), { kind: 'primary' }),
      action(`Add ${xlm(ALLOWANCE)}`, 'Topping up…', () => fundSessionKey(connection)),
    ),
  );
}

export async function mount({ root, params }: ScreenContext): Promise<void> {
  const network = await loadNetwork();
  const activity = createActivity();
  const cards = html('div');

  const action: Action = (label, doing, work, look) => {
    const run = async (): Promise<void> => {
      await work();
      await refresh();
      root.closest('main')?.focus({ preventScroll: true });
    };
    return button(label, () => activity.run(doing, run), look);
  };

  async function playerCards(): Promise<Child[]> {
    const { player, ...rest } = await connect();
    const connection = player && { ...rest, player };
    return connection ? Promise.all([playerCard(connection, action), sessionKeyCard(connection, action)]) : [];
  }

  async function refresh(): Promise<void> {
    let shown: Child[] = [];
    try {
      shown = await playerCards();
    } finally {
      // A player has to be able to leave a wallet even when connecting with it fails.
      cards.replaceChildren(box('stack', ...shown, networkCard(network, action)));
    }
  }

  root.append(page('Account', backToMatch(params), activity.element, cards));
  await activity.run('Reading the account…', refresh);
}
