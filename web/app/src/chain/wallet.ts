// The Wallets Kit lists the wallets, speaks to each, and remembers the choice. Every wait for one is a prompt of ours.

import { ALBEDO_ID } from '@creit.tech/stellar-wallets-kit/modules/albedo';
import { defaultModules } from '@creit.tech/stellar-wallets-kit/modules/utils';
import { XBULL_ID } from '@creit.tech/stellar-wallets-kit/modules/xbull';
import { StellarWalletsKit } from '@creit.tech/stellar-wallets-kit/sdk';
import { activeAddress, allowedWallets, selectedModuleId } from '@creit.tech/stellar-wallets-kit/state';
import {
  ModuleType,
  SwkAppDarkTheme,
  SwkAppLightTheme,
  type ModuleInterface,
} from '@creit.tech/stellar-wallets-kit/types';
import type { Wallet } from 'dots-and-boxes-client';
import { sleep } from 'dots-and-boxes-client/helpers';

import { shortAddress } from '../base/format.ts';
import { messageOf, notLoaded, Problem } from '../base/problem.ts';
import type { Network } from '../store/config.ts';
import { isDark } from '../store/settings.ts';
import { describeSigning } from './approval.ts';
import { prompt } from './prompt.ts';

const OUR_LOOK = { background: 'var(--card)', 'background-secondary': 'var(--well)', 'font-family': 'inherit' };
const NAME_NETWORK_MILLISECONDS = 10_000;

type Listing = Pick<
  ModuleInterface,
  'moduleType' | 'productId' | 'productName' | 'productUrl' | 'productIcon' | 'isAvailable' | 'isPlatformWrapper'
>;

type Signature = Awaited<ReturnType<ModuleInterface['signTransaction']>>;

interface Choice {
  listing: Listing;
  /** `signer` is the account that is about to sign, if one is. */
  load(ended: AbortSignal, signer?: string): Promise<ModuleInterface>;
}

const WALLET_CONNECT: Listing = {
  moduleType: ModuleType.BRIDGE_WALLET,
  productId: 'wallet_connect',
  productName: 'WalletConnect',
  productUrl: 'https://walletconnect.com/',
  productIcon: 'https://stellar.creit.tech/wallet-icons/walletconnect.png',
  isAvailable: () => Promise.resolve(true),
};

/** The page opens their window or app, which a browser allows only just after a gesture. Extensions open their own. */
const POP_UPS = [ALBEDO_ID, XBULL_ID, WALLET_CONNECT.productId];

const BUILT_IN = defaultModules().map((module): Choice => ({ listing: module, load: () => Promise.resolve(module) }));

function choicesOn({ walletConnectProjectId, passphrase }: Network): Choice[] {
  if (walletConnectProjectId === undefined) return BUILT_IN;
  const load: Choice['load'] = async (ended, signer) =>
    (await import('./wallet-connect.ts').catch(notLoaded)).readyWalletConnect(
      walletConnectProjectId,
      passphrase,
      ended,
      signer,
    );
  return [{ listing: WALLET_CONNECT, load }, ...BUILT_IN];
}

function askWallet<Answer>(
  choice: Choice,
  text: string,
  ask: (module: ModuleInterface) => Promise<Answer>,
  signer?: string,
): Promise<Answer> {
  const hasGesture = 'userActivation' in navigator && navigator.userActivation.isActive;
  const button = POP_UPS.includes(choice.listing.productId) && !hasGesture ? 'Open wallet' : undefined;
  return prompt({ text, button, ask: (ended) => choice.load(ended, signer).then(ask) });
}

/** The kit's list would cover the page until the wallet answered. So its entries only note the pick, and close it. */
async function pickFromList(choices: Choice[]): Promise<Choice | undefined> {
  let picked: Choice | undefined;
  const entry = (choice: Choice): ModuleInterface =>
    Object.assign(Object.create(choice.listing) as ModuleInterface, {
      isAvailable: () => choice.listing.isAvailable(),
      getAddress(): Promise<never> {
        picked = choice;
        return Promise.reject(new Error('The list is done with.'));
      },
    });
  const inUse = selectedModuleId.value;
  allowedWallets.value = [];
  const theme = { ...(isDark() ? SwkAppDarkTheme : SwkAppLightTheme), ...OUR_LOOK };
  StellarWalletsKit.init({ modules: choices.map(entry), theme });
  await StellarWalletsKit.authModal().catch(() => undefined);
  selectedModuleId.value = inUse;
  return picked;
}

/** The wallet in use stays so unless another is connected. False if the player closes the list. */
export async function chooseWallet(network: Network): Promise<boolean> {
  const choice = await pickFromList(choicesOn(network));
  if (choice === undefined) return false;
  const { productId, productName } = choice.listing;
  const next =
    choice.listing === WALLET_CONNECT
      ? 'A code for your wallet appears once its server answers.'
      : 'Allow it in your wallet.';
  const text = `Connecting to ${productName}. ${next}`;
  const { address } = await askWallet(choice, text, (module) => module.getAddress()).catch((cause: unknown) => {
    const waysOn = cause instanceof Problem ? cause.waysOn : [];
    throw new Problem(`${productName} did not connect. ${messageOf(cause)}`, waysOn, { cause });
  });
  [selectedModuleId.value, activeAddress.value] = [productId, address];
  return true;
}

/** A wallet does not tell the page when its account is switched. It then refuses, or signs as the other account. */
async function signedBy(address: string, signing: Promise<Signature>): Promise<Signature> {
  const switchBack = `switch it back to ${shortAddress(address)}`;
  const signed = await signing.catch((cause: unknown) => {
    throw new Problem(`Try again when you are ready. If it is on another account, ${switchBack}.`, [], { cause });
  });
  if (!signed.signerAddress || signed.signerAddress === address) return signed;
  throw new Problem(`It is on the account ${shortAddress(signed.signerAddress)}, so ${switchBack}.`);
}

/** The wallet that was connected last, if it is still on offer. This never prompts. */
export function walletInUse(network: Network): { address: string; wallet: Wallet } | undefined {
  const address = activeAddress.value;
  const choice = choicesOn(network).find(({ listing }) => listing.productId === selectedModuleId.value);
  if (address === undefined || choice === undefined) return undefined;
  const wallet: Wallet = {
    getAddress: () => Promise.resolve({ address }),
    signTransaction: (xdr, options) =>
      askWallet(
        choice,
        describeSigning(xdr, network.passphrase),
        (module) => signedBy(address, module.signTransaction(xdr, options)),
        address,
      ),
  };
  // Many wallets cannot name their network, or are slow to. They sign for the one that they are given.
  const getNetwork: Wallet['getNetwork'] = async () => {
    const limit = AbortSignal.timeout(NAME_NETWORK_MILLISECONDS);
    const assumed = sleep(NAME_NETWORK_MILLISECONDS).then(() => ({ networkPassphrase: network.passphrase }));
    return Promise.race([(await choice.load(limit)).getNetwork(), assumed]);
  };
  return { address, wallet: choice.listing === WALLET_CONNECT ? wallet : { ...wallet, getNetwork } };
}
