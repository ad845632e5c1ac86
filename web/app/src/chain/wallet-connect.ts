// The Wallets Kit's module for a wallet on a phone. Loading this contacts WalletConnect's servers, so it is loaded only
// for a player who has picked it, and vite.config.ts keeps it out of the service worker's copy of the app.

import { WalletConnectModule, WalletConnectTargetChain } from '@creit.tech/stellar-wallets-kit/modules/wallet-connect';
import { Networks } from '@creit.tech/stellar-wallets-kit/types';
import { StellarWalletsKit } from '@creit.tech/stellar-wallets-kit/sdk';
import { wcSessionPaths } from '@creit.tech/stellar-wallets-kit/state';
import { sleep } from 'dots-and-boxes-client/helpers';

import { ACCOUNT, Problem } from '../base/problem.ts';
import { liveSessions } from './wallet-sessions.ts';

const CHAINS = [
  { network: Networks.PUBLIC, chain: WalletConnectTargetChain.PUBLIC },
  { network: Networks.TESTNET, chain: WalletConnectTargetChain.TESTNET },
];
const READY_CHECK_MILLISECONDS = 100;

let started: WalletConnectModule | undefined;

function start(projectId: string, passphrase: string): WalletConnectModule {
  const served = CHAINS.find(({ network }) => (network as string) === passphrase);
  if (served === undefined) throw new Problem('WalletConnect works only on Stellar’s public network and its testnet.');
  StellarWalletsKit.setNetwork(served.network);
  const icons = [new URL('icon-192.png', location.href).href];
  const metadata = { name: 'Dots and Boxes', description: 'Games on Stellar', url: location.origin, icons };
  return new WalletConnectModule({ projectId, metadata, allowedChains: [served.chain] });
}

/** Its QR code leaves the screen when `ended` aborts. With `signer`, it must have a session for that account. */
export async function readyWalletConnect(
  projectId: string,
  passphrase: string,
  ended: AbortSignal,
  signer?: string,
): Promise<WalletConnectModule> {
  ended.throwIfAborted();
  const module = (started ??= start(projectId, passphrase));
  ended.addEventListener('abort', () => void module.modal.close());
  // The module gives no other sign that it has started.
  while (!(await module.isAvailable()) && !ended.aborted) await sleep(READY_CHECK_MILLISECONDS);
  ended.throwIfAborted();
  const live = liveSessions(wcSessionPaths.value, await module.getSessions(), Date.now() / 1000);
  wcSessionPaths.value = live;
  if (signer === undefined || live.some(({ publicKey }) => publicKey === signer)) return module;
  throw new Problem('Its WalletConnect session has ended. Connect it again with Change wallet.', [ACCOUNT]);
}
