// Stands in for the Freighter extension, behind the real Wallets Kit: it answers the same window messages.

import { Keypair, TransactionBuilder } from '@stellar/stellar-sdk';
import type { Page } from 'playwright-core';

import { PASSPHRASE } from '../../support/devnet.ts';
import { press, see } from './browser.ts';

/** What a session key pays to make the wallet its signer, in stroops. */
export const OWNER_FEE = 100n;

interface WalletRequest {
  source: string;
  messageId: number;
  type: string;
  transactionXdr: string;
  networkPassphrase: string;
}

export interface TestWallet {
  readonly address: string;
  /** How often it has been asked to sign. */
  prompts: number;
  /** Answers each prompt. Default: yes, at once. */
  approve: () => boolean | Promise<boolean>;
  passphrase: string;
  /** The account that it has been switched to, without the page knowing. */
  signsAs?: Keypair;
  /** Pass it to `open` as `prepare`. */
  readonly install: (page: Page) => Promise<void>;
}

function relayMessages(): void {
  const { askWallet } = globalThis as unknown as { askWallet: (request: WalletRequest) => Promise<object> };
  addEventListener('message', ({ data }: MessageEvent<WalletRequest>) => {
    if (data.source !== 'FREIGHTER_EXTERNAL_MSG_REQUEST') return;
    // `messagedId` is Freighter's own spelling.
    void askWallet(data).then((answer) =>
      postMessage({ source: 'FREIGHTER_EXTERNAL_MSG_RESPONSE', messagedId: data.messageId, ...answer }),
    );
  });
}

/** Its account is not funded. */
export function createWallet(keypair = Keypair.random()): TestWallet {
  const address = keypair.publicKey();

  async function answer({ type, transactionXdr, networkPassphrase }: WalletRequest): Promise<object> {
    if (type !== 'SUBMIT_TRANSACTION') {
      return { publicKey: address, networkDetails: { network: 'CUSTOM', networkPassphrase: wallet.passphrase } };
    }
    wallet.prompts += 1;
    if (!(await wallet.approve())) return { apiError: { code: -4, message: 'The user rejected this request.' } };
    const transaction = TransactionBuilder.fromXdr(transactionXdr, networkPassphrase);
    const signer = wallet.signsAs ?? keypair;
    transaction.sign(signer);
    return { signedTransaction: transaction.toXdr(), signerAddress: signer.publicKey() };
  }

  const wallet: TestWallet = {
    address,
    prompts: 0,
    approve: () => true,
    passphrase: PASSPHRASE,
    async install(page) {
      await page.context().exposeFunction('askWallet', answer);
      await page.context().addInitScript('window.freighter = true');
      await page.context().addInitScript(relayMessages);
    },
  };
  return wallet;
}

/** On the account page, picks the wallet from the kit's list. */
export async function connectWallet(page: Page): Promise<void> {
  await press(page, 'Connect a wallet');
  await page.getByText('Freighter', { exact: true }).click();
  await see(page, /^Your wallet$/);
}
