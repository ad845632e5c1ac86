// Generated from chain_link.wasm by scripts/build-web.sh bindings. Do not edit.
// @ts-nocheck
import {LinkResult, Preview, Puzzle, Run, Summary, Standing, ContractEvent} from './types.js';
import {Result, Spec, AssembledTransaction, Client as ContractClient, ClientOptions as ContractClientOptions, MethodOptions, ExternalExecutableRef} from '@stellar/stellar-sdk/contract';
import {Address, xdr} from '@stellar/stellar-sdk';

export interface Client {
  /**
   * Plays a path, and tells what happened to the board. path: 2 or more [x,y] cells, from [0,0] at the top left.
   */
  link(args: { player: string | Address; path: Array<[number, number]> }, options?: MethodOptions): Promise<AssembledTransaction<Result<LinkResult, Error>>>;
  /**
   * Says what a path would do in the player's run, or why it is not a link.
   * path: 2 or more [x,y] cells, from [0,0] at the top left.
   */
  check(args: { player: string | Address; path: Array<[number, number]> }, options?: MethodOptions): Promise<AssembledTransaction<Result<Preview, Error>>>;
  /**
   * Starts a level (1 to 40), the numbers board, today's board or a custom puzzle (2 to 10 cells each way).
   * It replaces the player's run.
   */
  start(args: { player: string | Address; puzzle: Puzzle }, options?: MethodOptions): Promise<AssembledTransaction<Result<Run, Error>>>;
  /**
   * Today's number: whole days since 1 January 1970, UTC.
   */
  get_day(options?: MethodOptions): Promise<AssembledTransaction<number>>;
  /**
   * The player's current or last run.
   */
  get_run(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<Run, Error>>>;
  /**
   * Plays 1 to 64 paths in order, all or nothing.
   */
  link_many(args: { player: string | Address; paths: Array<Array<[number, number]>> }, options?: MethodOptions): Promise<AssembledTransaction<Result<Summary, Error>>>;
  /**
   * The highest level that the player has won, or 0.
   */
  get_progress(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<number, Error>>>;
  /**
   * Plays 1 to 20 paths on today's board and ranks the score. The player's own run is left as it is.
   * day: from get_day.
   */
  submit_daily(args: { player: string | Address; day: number; paths: Array<Array<[number, number]>> }, options?: MethodOptions): Promise<AssembledTransaction<Result<Summary, Error>>>;
  /**
   * A day's ten best players, best first. A tie goes to the earlier entry. day: days since 1 January 1970, UTC.
   */
  get_leaderboard(args: { day: number }, options?: MethodOptions): Promise<AssembledTransaction<Result<Array<Standing>, Error>>>;
}

export class Client extends ContractClient {
  constructor(public readonly options: ContractClientOptions) {
    super(
      new Spec(["AAAAAAAAAGxQbGF5cyBhIHBhdGgsIGFuZCB0ZWxscyB3aGF0IGhhcHBlbmVkIHRvIHRoZSBib2FyZC4gcGF0aDogMiBvciBtb3JlIFt4LHldIGNlbGxzLCBmcm9tIFswLDBdIGF0IHRoZSB0b3AgbGVmdC4AAAAEbGluawAAAAIAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEcGF0aAAAA+oAAAPtAAAAAgAAAAQAAAAEAAAAAQAAA+kAAAfQAAAACkxpbmtSZXN1bHQAAAAAAAM=", "AAAAAAAAAIBTYXlzIHdoYXQgYSBwYXRoIHdvdWxkIGRvIGluIHRoZSBwbGF5ZXIncyBydW4sIG9yIHdoeSBpdCBpcyBub3QgYSBsaW5rLgpwYXRoOiAyIG9yIG1vcmUgW3gseV0gY2VsbHMsIGZyb20gWzAsMF0gYXQgdGhlIHRvcCBsZWZ0LgAAAAVjaGVjawAAAAAAAAIAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEcGF0aAAAA+oAAAPtAAAAAgAAAAQAAAAEAAAAAQAAA+kAAAfQAAAAB1ByZXZpZXcAAAAAAw==", "AAAAAAAAAIVTdGFydHMgYSBsZXZlbCAoMSB0byA0MCksIHRoZSBudW1iZXJzIGJvYXJkLCB0b2RheSdzIGJvYXJkIG9yIGEgY3VzdG9tIHB1enpsZSAoMiB0byAxMCBjZWxscyBlYWNoIHdheSkuCkl0IHJlcGxhY2VzIHRoZSBwbGF5ZXIncyBydW4uAAAAAAAABXN0YXJ0AAAAAAAAAgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAZwdXp6bGUAAAAAB9AAAAAGUHV6emxlAAAAAAABAAAD6QAAB9AAAAADUnVuAAAAAAM=", "AAAAAAAAADVUb2RheSdzIG51bWJlcjogd2hvbGUgZGF5cyBzaW5jZSAxIEphbnVhcnkgMTk3MCwgVVRDLgAAAAAAAAdnZXRfZGF5AAAAAAAAAAABAAAABA==", "AAAAAAAAACFUaGUgcGxheWVyJ3MgY3VycmVudCBvciBsYXN0IHJ1bi4AAAAAAAAHZ2V0X3J1bgAAAAABAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAABAAAD6QAAB9AAAAADUnVuAAAAAAM=", "AAAAAAAAAC1QbGF5cyAxIHRvIDY0IHBhdGhzIGluIG9yZGVyLCBhbGwgb3Igbm90aGluZy4AAAAAAAAJbGlua19tYW55AAAAAAAAAgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAVwYXRocwAAAAAAA+oAAAPqAAAD7QAAAAIAAAAEAAAABAAAAAEAAAPpAAAH0AAAAAdTdW1tYXJ5AAAAAAM=", "AAAAAAAAADBUaGUgaGlnaGVzdCBsZXZlbCB0aGF0IHRoZSBwbGF5ZXIgaGFzIHdvbiwgb3IgMC4AAAAMZ2V0X3Byb2dyZXNzAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAAEAAAAAw==", "AAAAAAAAAHNQbGF5cyAxIHRvIDIwIHBhdGhzIG9uIHRvZGF5J3MgYm9hcmQgYW5kIHJhbmtzIHRoZSBzY29yZS4gVGhlIHBsYXllcidzIG93biBydW4gaXMgbGVmdCBhcyBpdCBpcy4KZGF5OiBmcm9tIGdldF9kYXkuAAAAAAxzdWJtaXRfZGFpbHkAAAADAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAAA2RheQAAAAAEAAAAAAAAAAVwYXRocwAAAAAAA+oAAAPqAAAD7QAAAAIAAAAEAAAABAAAAAEAAAPpAAAH0AAAAAdTdW1tYXJ5AAAAAAM=", "AAAAAAAAAGtBIGRheSdzIHRlbiBiZXN0IHBsYXllcnMsIGJlc3QgZmlyc3QuIEEgdGllIGdvZXMgdG8gdGhlIGVhcmxpZXIgZW50cnkuIGRheTogZGF5cyBzaW5jZSAxIEphbnVhcnkgMTk3MCwgVVRDLgAAAAAPZ2V0X2xlYWRlcmJvYXJkAAAAAAEAAAAAAAAAA2RheQAAAAAEAAAAAQAAA+kAAAPqAAAH0AAAAAhTdGFuZGluZwAAAAM=", "AAAAAQAAAAAAAAAAAAAAA1J1bgAAAAALAAAAOlJvdyBieSByb3cgZnJvbSB0aGUgdG9wOiBjb2xvdXJzIGZyb20gMCwgb3IgcG93ZXJzIG9mIHR3by4AAAAAAAVib2FyZAAAAAAAA+oAAAAEAAAAAAAAAAVnb2FscwAAAAAAA+oAAAfQAAAABEdvYWwAAAAAAAAABmhlaWdodAAAAAAABAAAAAAAAAAFbW92ZXMAAAAAAAAEAAAAAAAAAAptb3Zlc19sZWZ0AAAAAAPoAAAABAAAAAAAAAAGb3JpZ2luAAAAAAfQAAAABk9yaWdpbgAAAAAANlRoZSB3aG9sZSBnYW1lLCBmb3IgdGhlIHJ1bGVzIHRvIGdvIG9uIHdpdGggb2ZmIGNoYWluLgAAAAAABnBhY2tlZAAAAAAADgAAAAAAAAAFc2NvcmUAAAAAAAAGAAAAAAAAAARzZWVkAAAABgAAAAAAAAAGc3RhdHVzAAAAAAfQAAAACVJ1blN0YXR1cwAAAAAAAAAAAAAFd2lkdGgAAAAAAAAE", "AAAAAQAAAAAAAAAAAAAABEdvYWwAAAADAAAAAAAAAAZjb2xvdXIAAAAAAAQAAAAAAAAABWNvdW50AAAAAAAABAAAAAAAAAAEbGVmdAAAAAQ=", "AAAAAgAAAAAAAAAAAAAABE1vZGUAAAACAAAAAQAAAAAAAAAHQ29sb3VycwAAAAABAAAH0AAAAAdDb2xvdXJzAAAAAAEAAAAAAAAAB051bWJlcnMAAAAAAQAAB9AAAAAHTnVtYmVycwA=", "AAAABAAAAAAAAAAAAAAABUVycm9yAAAAAAAAFQAAABFUaGlzIHJ1biBpcyBvdmVyLgAAAAAAAAhHYW1lT3ZlcgAAAfQAAAAhQSBsaW5rIG5lZWRzIGF0IGxlYXN0IHR3byBwaWVjZXMuAAAAAAAACFRvb1Nob3J0AAAB9QAAACNBIGxpbmsgZW5kcyB3aGVyZSBpdCBjbG9zZXMgYSBsb29wLgAAAAAJQWZ0ZXJMb29wAAAAAAAB9gAAABtUaGF0IGNlbGwgaXMgb2ZmIHRoZSBib2FyZC4AAAAACE9mZkJvYXJkAAAB9wAAACBUaG9zZSBwaWVjZXMgYXJlIG5vdCBuZWlnaGJvdXJzLgAAAAtOb3RBZGphY2VudAAAAAH4AAAAIlRoYXQgcGllY2UgaXMgYWxyZWFkeSBpbiB0aGUgbGluay4AAAAAAAdSZXZpc2l0AAAAAfkAAAAaVGhvc2UgcGllY2VzIGRvIG5vdCBtYXRjaC4AAAAAAAdOb01hdGNoAAAAAfoAAAAvRWFjaCBzaWRlIG9mIHRoZSBib2FyZCBtdXN0IGhhdmUgMiB0byAxMCBjZWxscy4AAAAAC0ludmFsaWRTaXplAAAAAggAAAAiQSBwdXp6bGUgbXVzdCBoYXZlIDIgdG8gOCBjb2xvdXJzLgAAAAAAEkludmFsaWRDb2xvdXJDb3VudAAAAAACCQAAAFBBIGdvYWwgbXVzdCBhc2sgZm9yIDEgdG8gNjUsNTM1IHBpZWNlcyBvZiBhIGRlYWx0IGNvbG91ciB0aGF0IGhhcyBubyBvdGhlciBnb2FsLgAAAAtJbnZhbGlkR29hbAAAAAIKAAAALlRoZSBnb2FscyBjYW5ub3QgYmUgbWV0IHdpdGhpbiB0aGUgbW92ZSBsaW1pdC4AAAAAAA9Hb2Fsc091dE9mUmVhY2gAAAACCwAAACFBIG1vdmUgbGltaXQgbXVzdCBiZSAxIHRvIDY1LDUzNS4AAAAAAAAQSW52YWxpZE1vdmVMaW1pdAAAAgwAAAA2TnVtYmVycyBuZWVkIDEgPD0gbG93ZXN0IDw9IGhpZ2hlc3QgPCByaXNlc19hdCA8PSAyMDAuAAAAAAASSW52YWxpZE51bWJlclJhbmdlAAAAAAINAAAAPUEgc3RhcnRpbmcgYm9hcmQgbmVlZHMgYSBwaWVjZSB0aGF0IGlzIGluIHBsYXkgZm9yIGVhY2ggY2VsbC4AAAAAAAAMSW52YWxpZEJvYXJkAAACDgAAABhMZXZlbHMgcnVuIGZyb20gMSB0byA0MC4AAAALTm9TdWNoTGV2ZWwAAAACDwAAACJUaGlzIHBsYXllciBoYXMgbm90IHN0YXJ0ZWQgYSBydW4uAAAAAAAFTm9SdW4AAAAAAAIcAAAAJFdpbiB0aGUgbGV2ZWwgYmVmb3JlIHRoaXMgb25lIGZpcnN0LgAAAAtMZXZlbExvY2tlZAAAAAIdAAAAIEEgYmF0Y2ggbXVzdCBoYXZlIDEgdG8gNjQgcGF0aHMuAAAADEludmFsaWRCYXRjaAAAAh4AAABBT25seSB0b2RheSdzIGJvYXJkIGNhbiBiZSBzdWJtaXR0ZWQuIERheXMgY2hhbmdlIGF0IG1pZG5pZ2h0IFVUQy4AAAAAAAAIV3JvbmdEYXkAAAIfAAAAKkEgcGxheWVyIG11c3QgYmUgYW4gYWNjb3VudCBvciBhIGNvbnRyYWN0LgAAAAAADUludmFsaWRQbGF5ZXIAAAAAAAIgAAAAHkEgc3RvcmVkIGVudHJ5IGNhbm5vdCBiZSByZWFkLgAAAAAAD1VucmVhZGFibGVFbnRyeQAAAAIh", "AAAAAgAAAAAAAAAAAAAABU1lcmdlAAAAAAAAAwAAAAAAAAAAAAAAB1JvdW5kVXAAAAAAAAAAAAAAAAAJUm91bmREb3duAAAAAAAAAAAAAAAAAAANRG91YmxlQmlnZ2VzdAAAAA==", "AAAAAgAAAAAAAAAAAAAABkNoYW5nZQAAAAAACgAAAAEAAAAEeCwgeQAAAAdDbGVhcmVkAAAAAAIAAAAEAAAABAAAAAEAAAAEeCwgeQAAAAhBYnNvcmJlZAAAAAIAAAAEAAAABAAAAAEAAAALeCwgeSwgcGllY2UAAAAABk1lcmdlZAAAAAAAAwAAAAQAAAAEAAAABAAAAAEAAAAaVGhlIGxvd2VzdCBwaWVjZSBub3cgZGVhbHQAAAAAAAZSYWlzZWQAAAAAAAEAAAAEAAAAAQAAAAR4LCB5AAAAB1JlbW92ZWQAAAAAAgAAAAQAAAAEAAAAAQAAAA94LCBvbGQgeSwgbmV3IHkAAAAABEZlbGwAAAADAAAABAAAAAQAAAAEAAAAAQAAAAt4LCB5LCBwaWVjZQAAAAAHU3Bhd25lZAAAAAADAAAABAAAAAQAAAAEAAAAAQAAABNjb2xvdXIsIHBpZWNlcyBsZWZ0AAAAAARHb2FsAAAAAgAAAAQAAAAEAAAAAQAAAD5Gb3IgZWFjaCBjZWxsLCB0aGUgaW5kZXggaW4gdGhlIGJvYXJkIHRoYXQgaXRzIHBpZWNlIGNhbWUgZnJvbQAAAAAACFNodWZmbGVkAAAAAQAAA+oAAAAEAAAAAQAAAAAAAAAFRW5kZWQAAAAAAAABAAAH0AAAAAlSdW5TdGF0dXMAAAA=", "AAAAAQAAAAAAAAAAAAAABkNvbmZpZwAAAAAACAAAAAAAAAAJYWRqYWNlbmN5AAAAAAAH0AAAAAlBZGphY2VuY3kAAAAAAAA4Um93IGJ5IHJvdyBmcm9tIHRoZSB0b3AuIFdpdGhvdXQgb25lLCB0aGUgc2VlZCBkZWFscyBpdC4AAAAFYm9hcmQAAAAAAAPoAAAD6gAAAAQAAAAAAAAABmhlaWdodAAAAAAABAAAAAAAAAAEbW9kZQAAB9AAAAAETW9kZQAAAAAAAAAKbW92ZV9saW1pdAAAAAAD6AAAAAQAAAAAAAAACG9uX3N0dWNrAAAH0AAAAAdPblN0dWNrAAAAAAAAAAAEc2VlZAAAAAYAAAAAAAAABXdpZHRoAAAAAAAABA==", "AAAAAgAAADZUaGUgcHV6emxlIHRoYXQgYSBydW4gYmVnYW4gYXMsIHdpdGggaXRzIGxldmVsIG9yIGRheS4AAAAAAAAAAAAGT3JpZ2luAAAAAAAEAAAAAQAAAAAAAAAFTGV2ZWwAAAAAAAABAAAABAAAAAAAAAAAAAAAB051bWJlcnMAAAAAAQAAAAAAAAAFRGFpbHkAAAAAAAABAAAABAAAAAAAAAAAAAAABkN1c3RvbQAA", "AAAAAgAAAAAAAAAAAAAABlB1enpsZQAAAAAABAAAAAEAAAAAAAAABUxldmVsAAAAAAAAAQAAAAQAAAAAAAAAAAAAAAdOdW1iZXJzAAAAAAAAAAAAAAAABURhaWx5AAAAAAAAAQAAAAAAAAAGQ3VzdG9tAAAAAAABAAAH0AAAAAZDb25maWcAAA==", "AAAABQAAAAAAAAAAAAAABkxpbmtlZAAAAAAAAQAAAAZsaW5rZWQAAAAAAAQAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAAAAAAABW1vdmVzAAAAAAAABAAAAAAAAAAAAAAABXNjb3JlAAAAAAAABgAAAAAAAAAAAAAABnN0YXR1cwAAAAAH0AAAAAlSdW5TdGF0dXMAAAAAAAAAAAAAAQ==", "AAAAAQAAAAAAAAAAAAAAB0NvbG91cnMAAAAABAAAAAAAAAAFY291bnQAAAAAAAAEAAAAGEVhY2ggYXMgKGNvbG91ciwgY291bnQpLgAAAAVnb2FscwAAAAAAA+oAAAPtAAAAAgAAAAQAAAAEAAAAAAAAAAtsb29wX3JlZmlsbAAAAAfQAAAACkxvb3BSZWZpbGwAAAAAAAAAAAAFbG9vcHMAAAAAAAAB", "AAAAAQAAADZOdW1iZXJzIGFyZSBnaXZlbiBhcyBwb3dlcnMgb2YgdHdvOiAzIGlzIHRoZSBudW1iZXIgOC4AAAAAAAAAAAAHTnVtYmVycwAAAAAEAAAAAAAAAAdoaWdoZXN0AAAAAAQAAAAAAAAABmxvd2VzdAAAAAAABAAAAAAAAAAFbWVyZ2UAAAAAAAfQAAAABU1lcmdlAAAAAAAAAAAAAAhyaXNlc19hdAAAAAQ=", "AAAAAgAAAAAAAAAAAAAAB09uU3R1Y2sAAAAAAgAAAAAAAAAAAAAAB1NodWZmbGUAAAAAAAAAAAAAAAADRW5kAA==", "AAAAAQAAAAAAAAAAAAAAB1ByZXZpZXcAAAAABAAAAAAAAAAFY291bnQAAAAAAAAEAAAAAAAAAAdpc19sb29wAAAAAAEAAAAmVGhlIGNvbG91ciBjbGVhcmVkIG9yIHRoZSBudW1iZXIgbWFkZS4AAAAAAAVwaWVjZQAAAAAAAAQAAAAAAAAABnBvaW50cwAAAAAABg==", "AAAAAQAAAAAAAAAAAAAAB1N1bW1hcnkAAAAABAAAAAAAAAAFbW92ZXMAAAAAAAAEAAAAR1RoZSBwbGF5ZXIncyBwbGFjZSBvbiB0aGUgZGF5J3MgbGVhZGVyYm9hcmQsIGZyb20gMSwgYWZ0ZXIgYSBkYWlseSBydW4uAAAAAARyYW5rAAAD6AAAAAQAAAAAAAAABXNjb3JlAAAAAAAABgAAAAAAAAAGc3RhdHVzAAAAAAfQAAAACVJ1blN0YXR1cwAAAA==", "AAAABQAAAAAAAAAAAAAAB1N0YXJ0ZWQAAAAAAQAAAAdzdGFydGVkAAAAAAMAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAAAAAAABm9yaWdpbgAAAAAH0AAAAAZPcmlnaW4AAAAAAAAAAAAAAAAABHNlZWQAAAAGAAAAAAAAAAE=", "AAAAAQAAAAAAAAAAAAAACFN0YW5kaW5nAAAAAgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAVzY29yZQAAAAAAAAQ=", "AAAAAgAAAAAAAAAAAAAACUFkamFjZW5jeQAAAAAAAAIAAAAAAAAAAAAAAARGb3VyAAAAAAAAAAAAAAAFRWlnaHQAAAA=", "AAAAAgAAAAAAAAAAAAAACVJ1blN0YXR1cwAAAAAAAAQAAAAAAAAAAAAAAAdQbGF5aW5nAAAAAAAAAAAAAAAAA1dvbgAAAAAAAAAAAAAAAApPdXRPZk1vdmVzAAAAAAAAAAAAAAAAAAVTdHVjawAAAA==", "AAAAAQAAAAAAAAAAAAAACkxpbmtSZXN1bHQAAAAAAAIAAAAAAAAABmV2ZW50cwAAAAAD6gAAB9AAAAAGQ2hhbmdlAAAAAAAAAAAAB3N1bW1hcnkAAAAH0AAAAAdTdW1tYXJ5AA==", "AAAAAgAAAAAAAAAAAAAACkxvb3BSZWZpbGwAAAAAAAIAAAAAAAAAAAAAAApTa2lwQ29sb3VyAAAAAAAAAAAAAAAAAAlBbnlDb2xvdXIAAAA=", "AAAABQAAAAAAAAAAAAAAC0RhaWx5U2NvcmVkAAAAAAEAAAAMZGFpbHlfc2NvcmVkAAAABAAAAAAAAAADZGF5AAAAAAQAAAABAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAABAAAAAAAAAAVzY29yZQAAAAAAAAQAAAAAAAAAAAAAAARyYW5rAAAD6AAAAAQAAAAAAAAAAQ=="]),
      options
    );
  }

   static deploy<T = Client>(options: MethodOptions & Omit<ContractClientOptions, 'contractId'> & { salt?: Uint8Array; address?: string; } & ({ wasmHash: Uint8Array | string; format?: "hex" | "base64"; externalRef?: never; } | { externalRef: ExternalExecutableRef; wasmHash?: never; format?: never; })): Promise<AssembledTransaction<T>> {
    return ContractClient.deploy(null, options);
  }
  public readonly fromJson = {
    link : this.txFromJson<Result<LinkResult, Error>>,  check : this.txFromJson<Result<Preview, Error>>,  start : this.txFromJson<Result<Run, Error>>,  get_day : this.txFromJson<number>,  get_run : this.txFromJson<Result<Run, Error>>,  link_many : this.txFromJson<Result<Summary, Error>>,  get_progress : this.txFromJson<Result<number, Error>>,  submit_daily : this.txFromJson<Result<Summary, Error>>,  get_leaderboard : this.txFromJson<Result<Array<Standing>, Error>>
  };

  /** @deprecated Use fromJson instead. */
  public readonly fromJSON = this.fromJson;

  /**
   * Parse a raw contract event (topics + data) into a typed {@link ContractEvent}.
   */
  parseEvent(topics: xdr.ScVal[] | string[], data: xdr.ScVal | string): ContractEvent | undefined {
    return this.spec.parseEvent(topics, data) as ContractEvent | undefined;
  }
  /**
   * Build a topics filter row for the "Linked" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  linkedEventFilter(topicValues?: { player?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Linked", topicValues);
  }
  /**
   * Build a topics filter row for the "Started" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  startedEventFilter(topicValues?: { player?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Started", topicValues);
  }
  /**
   * Build a topics filter row for the "DailyScored" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  dailyScoredEventFilter(topicValues?: { day?: number; player?: string | Address }): string[] {
    return this.spec.eventTopicFilter("DailyScored", topicValues);
  }
}
