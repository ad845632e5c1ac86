import { Address, nativeToScVal, Operation, scValToNative, xdr } from '@stellar/stellar-sdk';

import { receiptOf, type Transactions } from '../outbox/outbox.ts';
import type { Bindings, Contract } from './api.ts';
import { followChanges } from './poll.ts';
import { contractOf } from './input.ts';
import type { Rpc } from './rpc.ts';
import { type Job, simulate } from './simulation.ts';
import { decodeResult, encodeArgs, specOf } from './spec.ts';

export async function temporaryBytes(rpc: Rpc, address: string, key: Uint8Array): Promise<Uint8Array | null> {
  const place = new xdr.LedgerKeyContractData({
    contract: new Address(contractOf(address)).toScAddress(),
    key: nativeToScVal(key),
    durability: xdr.ContractDataDurability.temporary,
  });
  const { entry } = await rpc.entry(xdr.LedgerKey.contractData(place));
  const value: unknown = entry?.type === 'contractData' && scValToNative(entry.value.val);
  return value instanceof Uint8Array ? value : null;
}

export function openContract<Client>(
  transactions: Transactions,
  bindings: Bindings<Client>,
  given: string,
): Contract<Client> {
  const { rpc } = transactions;
  const address = contractOf(given);
  const spec = specOf(bindings, rpc);
  let seenLedger = 0;

  function jobOf(name: string, args: unknown): Job {
    const call = { contract: address, function: name, args: encodeArgs(spec, name, args) };
    return { purpose: name, operation: Operation.invokeContractFunction(call), address, spec };
  }

  function see(ledger: number): void {
    seenLedger = Math.max(seenLedger, ledger);
  }

  return {
    address,

    async read(name, args) {
      const { latestLedger, result } = await simulate(rpc, jobOf(name, args), { ledger: seenLedger });
      see(latestLedger);
      return decodeResult(spec, name, result?.retval, address) as never;
    },

    quote: async (name, args, signer, options) => transactions.quote(jobOf(name, args), signer, options),

    async send(name, args, signer, options) {
      const receipt = receiptOf(await transactions.send(jobOf(name, args), signer, options));
      see(receipt.ledger);
      return { ...receipt, value: decodeResult(spec, name, receipt.value, address) as never };
    },

    follow(read, options) {
      const readAsOf = (ledger: number): ReturnType<typeof read> => {
        see(ledger);
        return read();
      };
      return followChanges(rpc, address, readAsOf, options);
    },
  };
}
