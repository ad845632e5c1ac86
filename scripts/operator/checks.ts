// What can be found out on the network before anything is paid.

import { StrKey } from '@stellar/stellar-sdk';
import { ClientError, connect, type Network } from 'dots-and-boxes-client';
import { readToken } from 'dots-and-boxes-client/arena';
import { isTestNetwork, type SiteNetwork } from 'dots-and-boxes-client/site-config';

import { say } from './command.ts';

const isKind = (error: unknown, kind: string): boolean => error instanceof ClientError && error.kind === kind;

/** An arena is tied to its token for good, and its constructor takes the address of any contract. */
export async function checkToken(network: Network, address: string): Promise<void> {
  if (!StrKey.isValidContract(address)) {
    throw new Error("--token is not a contract's address: 56 characters, starting with C");
  }
  const { symbol } = await readToken(network, address).catch((cause: unknown) => {
    if (isKind(cause, 'unreachable')) throw cause;
    const finding = isKind(cause, 'not-found') ? 'is not on this network' : 'does not answer as a token';
    throw new Error(`--token ${address} ${finding}; nothing was paid`, { cause });
  });
  say(`Stakes are in ${symbol}`);
}

/** Opens it as a player's page would. A provider may answer only that page, so silence is no more than remarked on. */
export async function checkPublicRpc(site: SiteNetwork): Promise<void> {
  const { rpcUrl, passphrase: networkPassphrase, headers } = site;
  await connect({ rpcUrl, networkPassphrase, headers, allowHttp: isTestNetwork(site), outboxStore: 'memory' }).catch(
    (cause: unknown) => {
      if (isKind(cause, 'wrong-network')) throw new Error(`${rpcUrl} serves another network`, { cause });
      if (isKind(cause, 'bad-input')) throw new Error(`players cannot use ${rpcUrl}: it needs https://`, { cause });
      say(`${rpcUrl} did not answer this machine, so check that it answers the site`);
    },
  );
}
