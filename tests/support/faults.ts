// A network that misbehaves at random, by a seed; and the ledger's own account of what was paid for.

import { setTimeout as sleep } from 'node:timers/promises';

import { FeeBumpTransaction, TransactionBuilder, xdr } from '@stellar/stellar-sdk';

import type { Devnet } from './devnet.ts';
import { type Answer, type Fields, passThenDrop, type Relay, type Request } from './relay.ts';

/** How many actions a fault test takes. */
export const faultActions = (quick: number): number => Number(process.env.DOTS_FAULT_ACTIONS ?? quick);
export const FAULT_SEED = Number(process.env.DOTS_FAULT_SEED ?? 1);

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function seeded(seed: number): () => number {
  let state = (seed * 7919 + 12_345) % 2_147_483_647;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export function rejection(result: xdr.TransactionResultResult): Fields {
  const failure = new xdr.TransactionResult({ feeCharged: 0n, result, ext: xdr.TransactionResultExt.v0() });
  return { status: 'ERROR', errorResultXdr: failure.toXdr('base64') };
}

export interface Faults {
  /** How often each fault has struck. */
  readonly tally: Record<string, number>;
  /** Hands the devnet every transaction that was held up on the way, as a slow gateway finally would. */
  flush(): Promise<void>;
  /** Ends the faults. */
  stop(): void;
}

type Fault = (request: Request) => Answer | Promise<Answer>;

/**
 * Spoils about one request in six, and every other `sendTransaction`. `onRestart` must kill whoever is asking;
 * a caller in this process cannot be killed, so nothing gets through while it `isDead`.
 * Some faults move the devnet's clock by a minute, so give matches a long clock or none.
 */
export function injectFaults(
  relay: Relay,
  devnet: Devnet,
  seed: number,
  onRestart: () => unknown,
  isDead = (): boolean => false,
): Faults {
  const random = seeded(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const tally: Record<string, number> = {};
  const held: Request[] = [];
  const lastAnswers = new Map<string, Fields>();
  /** What a node says of any transaction when it has stopped just before the last send. */
  let behind: Fields | undefined;
  /** A fault that goes on for the next few requests of a kind. */
  let spell: { method: string; fault: Fault; times: number } | undefined;

  const keyOf = ({ method, params }: Request): string => method + JSON.stringify(params);
  const lasting = (method: string, fault: Fault): void =>
    void (spell = { method, fault, times: 1 + Math.floor(random() * 5) });
  const restart = async (): Promise<Answer> => (await onRestart(), 'drop');

  const anywhere: Record<string, Fault> = {
    'request dropped': () => 'drop',
    'answer dropped': passThenDrop,
    delay: ({ pass }) => sleep(random() * 30).then(pass),
    repeat: ({ pass }) => pass().then(pass),
    lag: (request) => lastAnswers.get(keyOf(request)) ?? request.pass(),
    429: () => 429,
    html: () => pick([200, 403, 404, 408, 502]),
    outage: () => (lasting('*', () => 'drop'), 'drop'),
    'restart before': restart,
    'restart after': ({ pass }) => pass().then(restart),
  };
  const onSends: Record<string, Fault> = {
    ...anywhere,
    'repeat ten ledgers later': async ({ pass }) => {
      await pass();
      await devnet.advance({ ledgers: 11 });
      return pass();
    },
    'applied, expired, and the node lags': async ({ pass }) => {
      await pass();
      await devnet.advance({ ledgers: 11, seconds: 60 });
      lasting('getTransaction', (request) => behind ?? request.pass());
      return 'drop' as const;
    },
    'applied, expired, and the node denies it': async ({ pass }) => {
      await pass();
      await devnet.advance({ ledgers: 11, seconds: 60 });
      lasting('getTransaction', async (request) => ({ ...(await request.pass()), status: 'NOT_FOUND' }));
      return pass();
    },
    'held up': (request) => (
      held.push(request),
      pick<Answer>(['drop', 504, { status: 'PENDING', hash: '0'.repeat(64) }])
    ),
    'refused by one node, held by another': (request) => (
      held.push(request),
      rejection(xdr.TransactionResultResult.txInsufficientFee())
    ),
    'lost and expired': () => devnet.advance({ seconds: 60 }).then(() => 'drop' as const),
    'false txBadSeq': () => {
      const refuse = (): Answer => rejection(xdr.TransactionResultResult.txBadSeq());
      lasting('sendTransaction', refuse);
      return refuse();
    },
  };

  async function flush(): Promise<void> {
    for (const late of held.splice(0)) await late.pass();
  }

  const stop = relay.on('*', async (request) => {
    if (isDead()) return 'drop';
    const isSend = request.method === 'sendTransaction';
    if (random() < 0.2) await flush();
    if (spell && spell.times > 0 && [request.method, '*'].includes(spell.method)) {
      spell.times -= 1;
      return spell.fault(request);
    }
    if (isSend) behind = await devnet.call<Fields>('getTransaction', { hash: '0'.repeat(64) });
    if (random() < (isSend ? 0.5 : 0.16)) {
      const [name, fault] = pick(Object.entries(isSend ? onSends : anywhere));
      tally[name] = (tally[name] ?? 0) + 1;
      return fault(request);
    }
    const answer = await request.pass();
    if (!isSend) lastAnswers.set(keyOf(request), answer);
    return answer;
  });
  return { tally, flush, stop };
}

export interface Paid {
  readonly hash: string;
  readonly source: string;
  /** The contract's function; or `create`, `upload`, or the type of a classic operation. */
  readonly what: string;
  readonly succeeded: boolean;
  readonly fee: bigint;
  readonly returned: xdr.ScVal | undefined;
}

interface Listed {
  txHash: string;
  status: string;
  envelopeXdr: string;
  resultXdr: string;
  resultMetaXdr: string;
}

function paidOf({ txHash: hash, status, envelopeXdr, resultXdr, resultMetaXdr }: Listed, passphrase: string): Paid {
  const outer = TransactionBuilder.fromXdr(envelopeXdr, passphrase);
  const { source, tx } = outer instanceof FeeBumpTransaction ? outer.innerTransaction : outer;
  const { body } = tx.operations[0] as xdr.Operation;
  const called = body.type === 'invokeHostFunction' ? body.value.hostFunction : undefined;
  const other = called ? (called.type.includes('Upload') ? 'upload' : 'create') : body.type;
  const meta = xdr.TransactionMeta.fromXdr(resultMetaXdr, 'base64');
  return {
    hash,
    source,
    what: called?.type === 'hostFunctionTypeInvokeContract' ? called.value.functionName.toString() : other,
    succeeded: status === 'SUCCESS',
    fee: xdr.TransactionResult.fromXdr(resultXdr, 'base64').feeCharged,
    returned: (meta.type === 'v4' ? meta.value.sorobanMeta?.returnValue : undefined) ?? undefined,
  };
}

/** Gives a function that lists the transactions since it was last called, or since now. */
export async function ledgerOf(devnet: Devnet): Promise<() => Promise<Paid[]>> {
  let next = (await devnet.advance({})).sequence;
  return async () => {
    const paid: Paid[] = [];
    let request: object = { startLedger: next, pagination: { limit: 200 } };
    next = (await devnet.advance({})).sequence;
    for (;;) {
      const { transactions, cursor } = await devnet.call<{ transactions: Listed[]; cursor: string }>(
        'getTransactions',
        request,
      );
      paid.push(...transactions.map((listed) => paidOf(listed, devnet.passphrase)));
      if (transactions.length < 200) return paid;
      request = { pagination: { cursor, limit: 200 } };
    }
  };
}
