import { Keypair, xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { LONGEST_REQUEST_MILLISECONDS } from './deadlines.ts';
import { accountOf } from './input.ts';
import { CATCH_UP_POLLS, type Rpc } from './rpc.ts';

/** The same on every Stellar network since 2018. Reading it would take a whole ledger's download. */
const BASE_RESERVE = 5_000_000n;
/** What an account must keep when it holds nothing but lumens. */
export const ACCOUNT_RESERVE = 2n * BASE_RESERVE;

interface AccountRead {
  readonly account?: xdr.AccountEntry;
  /** The ledger as of which this holds. */
  readonly ledger: number;
  readonly changedIn?: number;
}

export async function readAccount(rpc: Rpc, address: string): Promise<AccountRead> {
  const accountId = Keypair.fromPublicKey(accountOf(address)).xdrAccountId();
  const { entry, ledger, changedIn } = await rpc.entry(xdr.LedgerKey.account(new xdr.LedgerKeyAccount({ accountId })));
  return { account: entry?.type === 'account' ? entry.value : undefined, ledger, changedIn };
}

const findAccount = async (rpc: Rpc, address: string): Promise<xdr.AccountEntry | undefined> =>
  (await readAccount(rpc, address)).account;

/** The ledger in which the account used its present sequence number. Unknown if that was before protocol 19. */
export function sequenceLedger({ ext }: xdr.AccountEntry): number | undefined {
  const second = ext.type === 'v1' && ext.v1.ext.type === 'v2' ? ext.v1.ext.v2 : undefined;
  return second?.ext.type === 'v3' && second.ext.v3.seqLedger > 0 ? second.ext.v3.seqLedger : undefined;
}

export function spendable({ balance, numSubEntries, ext }: xdr.AccountEntry): bigint {
  const extension = ext.type === 'v1' ? ext.v1 : undefined;
  const sponsorship = extension?.ext.type === 'v2' ? extension.ext.v2 : { numSponsoring: 0, numSponsored: 0 };
  const entries = BigInt(numSubEntries + sponsorship.numSponsoring - sponsorship.numSponsored);
  const free = balance - ACCOUNT_RESERVE - entries * BASE_RESERVE - (extension?.liabilities.selling ?? 0n);
  return free > 0n ? free : 0n;
}

export async function balanceOf(rpc: Rpc, address: string): Promise<bigint | null> {
  const account = await findAccount(rpc, address);
  return account === undefined ? null : spendable(account);
}

export async function friendbotUrlOf(rpc: Rpc): Promise<string | undefined> {
  const { friendbotUrl } = await rpc.ask((server) => server.getNetwork());
  return friendbotUrl && URL.canParse(friendbotUrl) ? friendbotUrl : undefined;
}

/** The SDK's `requestAirdrop` fails when the RPC is a ledger behind the friendbot. This waits for the account. */
export async function requestAirdrop(rpc: Rpc, given: string): Promise<void> {
  const address = accountOf(given);
  if (await findAccount(rpc, address)) return;
  const friendbotUrl = await friendbotUrlOf(rpc);
  if (!friendbotUrl) throw new ClientError('unfunded', 'This network gives out no free lumens.', { address });
  let cause: unknown;
  // Not through the RPC's client, whose headers may hold a key.
  const url = new URL(friendbotUrl);
  url.searchParams.set('addr', address);
  await fetch(url, { method: 'POST', signal: AbortSignal.timeout(LONGEST_REQUEST_MILLISECONDS) })
    .then((answer) => answer.body?.cancel())
    .catch((error: unknown) => {
      // Someone else may have funded it first, or only the answer was lost.
      cause = error;
    });
  for (let polls = 0; polls < CATCH_UP_POLLS; polls++) {
    if (await findAccount(rpc, address)) return;
    await rpc.pause();
  }
  throw new ClientError('unreachable', 'The friendbot did not fund the account.', { address, cause });
}
