// Generated from connect_four.wasm by scripts/build-web.sh bindings. Do not edit.
// @ts-nocheck
import {OfferKind, State, DropResult, Channel, Outcome, LoggedMove, ContractEvent} from './types.js';
import {Result, Spec, AssembledTransaction, Client as ContractClient, ClientOptions as ContractClientOptions, MethodOptions, ExternalExecutableRef} from '@stellar/stellar-sdk/contract';
import {Address, xdr} from '@stellar/stellar-sdk';

export interface Client {
  /**
   * Offers a Draw, Takeback or Rematch.
   */
  offer(args: { player: string | Address; kind: OfferKind }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Accepts the opponent's offer. revision: from get_state.
   */
  accept(args: { player: string | Address; kind: OfferKind; revision: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Gives up the match.
   */
  resign(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Turns down the opponent's offer.
   */
  decline(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * The 42 cells, row by row from the top: 0 empty, 1 player one, 2 player two.
   */
  get_board(options?: MethodOptions): Promise<AssembledTransaction<Array<number>>>;
  /**
   * All that is needed to draw the match and act in it.
   */
  get_state(options?: MethodOptions): Promise<AssembledTransaction<State>>;
  /**
   * Drops a piece into a column, 0 to 6. Row 0 is the top. revision: from get_state.
   */
  drop_piece(args: { player: string | Address; column: number; revision: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<DropResult, Error>>>;
  /**
   * None unless the match is won.
   */
  get_winner(options?: MethodOptions): Promise<AssembledTransaction<string | null>>;
  /**
   * Replaces the stored log with a signed one of more turns. Anyone may, once the clock runs.
   */
  post_turns(args: { submitter: string | Address; log: Uint8Array; last: Uint8Array; previous: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Asks to empty the board. True once both players have asked, with no move in between.
   */
  reset_game(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<boolean, Error>>>;
  /**
   * The channel's stage and keys, and what they sign.
   */
  get_channel(options?: MethodOptions): Promise<AssembledTransaction<Channel>>;
  /**
   * The status, the winner and why the match ended.
   */
  get_outcome(options?: MethodOptions): Promise<AssembledTransaction<Outcome>>;
  /**
   * Whether the match has ended.
   */
  is_finished(options?: MethodOptions): Promise<AssembledTransaction<boolean>>;
  /**
   * Starts the clock that the channel stopped.
   */
  start_clock(args: { submitter: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Every move so far.
   */
  get_move_log(options?: MethodOptions): Promise<AssembledTransaction<Array<LoggedMove>>>;
  /**
   * Names the ed25519 key that signs your turns off chain. Once both have, the clock stops.
   */
  open_channel(args: { player: string | Address; key: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Lets another address move for you until expires_at, in Unix seconds.
   */
  set_delegate(args: { player: string | Address; delegate: string | Address; expires_at: bigint }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Ends a match whose deadline has passed. Anyone may call it.
   */
  claim_timeout(options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Ends the match with a finished log that both keys signed. log: a byte a column.
   */
  finish_channel(args: { log: Uint8Array; signature_one: Uint8Array; signature_two: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Whether this column is on the board, 0 to 6, and not full.
   */
  is_valid_column(args: { column: number }, options?: MethodOptions): Promise<AssembledTransaction<boolean>>;
  /**
   * Stops your delegate from moving.
   */
  revoke_delegate(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * The least time to answer when a channel's clock starts.
   */
  get_answer_seconds(options?: MethodOptions): Promise<AssembledTransaction<number>>;
}

export class Client extends ContractClient {
  constructor(public readonly options: ContractClientOptions) {
    super(
      new Spec(["AAAAAAAAACNPZmZlcnMgYSBEcmF3LCBUYWtlYmFjayBvciBSZW1hdGNoLgAAAAAFb2ZmZXIAAAAAAAACAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAABGtpbmQAAAfQAAAACU9mZmVyS2luZAAAAAAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAADdBY2NlcHRzIHRoZSBvcHBvbmVudCdzIG9mZmVyLiByZXZpc2lvbjogZnJvbSBnZXRfc3RhdGUuAAAAAAZhY2NlcHQAAAAAAAMAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAhyZXZpc2lvbgAAA+gAAAAEAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAABNHaXZlcyB1cCB0aGUgbWF0Y2guAAAAAAZyZXNpZ24AAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAACBUdXJucyBkb3duIHRoZSBvcHBvbmVudCdzIG9mZmVyLgAAAAdkZWNsaW5lAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAEtUaGUgNDIgY2VsbHMsIHJvdyBieSByb3cgZnJvbSB0aGUgdG9wOiAwIGVtcHR5LCAxIHBsYXllciBvbmUsIDIgcGxheWVyIHR3by4AAAAACWdldF9ib2FyZAAAAAAAAAAAAAABAAAD6gAAAAQ=", "AAAAAAAAADNBbGwgdGhhdCBpcyBuZWVkZWQgdG8gZHJhdyB0aGUgbWF0Y2ggYW5kIGFjdCBpbiBpdC4AAAAACWdldF9zdGF0ZQAAAAAAAAAAAAABAAAH0AAAAAVTdGF0ZQAAAA==", "AAAAAAAAAFBEcm9wcyBhIHBpZWNlIGludG8gYSBjb2x1bW4sIDAgdG8gNi4gUm93IDAgaXMgdGhlIHRvcC4gcmV2aXNpb246IGZyb20gZ2V0X3N0YXRlLgAAAApkcm9wX3BpZWNlAAAAAAADAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAABmNvbHVtbgAAAAAABAAAAAAAAAAIcmV2aXNpb24AAAPoAAAABAAAAAEAAAPpAAAH0AAAAApEcm9wUmVzdWx0AAAAAAAD", "AAAAAAAAAB1Ob25lIHVubGVzcyB0aGUgbWF0Y2ggaXMgd29uLgAAAAAAAApnZXRfd2lubmVyAAAAAAAAAAAAAQAAA+gAAAAT", "AAAAAAAAAFlSZXBsYWNlcyB0aGUgc3RvcmVkIGxvZyB3aXRoIGEgc2lnbmVkIG9uZSBvZiBtb3JlIHR1cm5zLiBBbnlvbmUgbWF5LCBvbmNlIHRoZSBjbG9jayBydW5zLgAAAAAAAApwb3N0X3R1cm5zAAAAAAAEAAAAAAAAAAlzdWJtaXR0ZXIAAAAAAAATAAAAAAAAAANsb2cAAAAADgAAAAAAAAAEbGFzdAAAA+4AAABAAAAAAAAAAAhwcmV2aW91cwAAA+4AAABAAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAAFRBc2tzIHRvIGVtcHR5IHRoZSBib2FyZC4gVHJ1ZSBvbmNlIGJvdGggcGxheWVycyBoYXZlIGFza2VkLCB3aXRoIG5vIG1vdmUgaW4gYmV0d2Vlbi4AAAAKcmVzZXRfZ2FtZQAAAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAABAAAAAw==", "AAAAAAAAADFUaGUgY2hhbm5lbCdzIHN0YWdlIGFuZCBrZXlzLCBhbmQgd2hhdCB0aGV5IHNpZ24uAAAAAAAAC2dldF9jaGFubmVsAAAAAAAAAAABAAAH0AAAAAdDaGFubmVsAA==", "AAAAAAAAAC9UaGUgc3RhdHVzLCB0aGUgd2lubmVyIGFuZCB3aHkgdGhlIG1hdGNoIGVuZGVkLgAAAAALZ2V0X291dGNvbWUAAAAAAAAAAAEAAAfQAAAAB091dGNvbWUA", "AAAAAAAAABxXaGV0aGVyIHRoZSBtYXRjaCBoYXMgZW5kZWQuAAAAC2lzX2ZpbmlzaGVkAAAAAAAAAAABAAAAAQ==", "AAAAAAAAACpTdGFydHMgdGhlIGNsb2NrIHRoYXQgdGhlIGNoYW5uZWwgc3RvcHBlZC4AAAAAAAtzdGFydF9jbG9jawAAAAABAAAAAAAAAAlzdWJtaXR0ZXIAAAAAAAATAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAABJFdmVyeSBtb3ZlIHNvIGZhci4AAAAAAAxnZXRfbW92ZV9sb2cAAAAAAAAAAQAAA+oAAAfQAAAACkxvZ2dlZE1vdmUAAA==", "AAAAAAAAAFdOYW1lcyB0aGUgZWQyNTUxOSBrZXkgdGhhdCBzaWducyB5b3VyIHR1cm5zIG9mZiBjaGFpbi4gT25jZSBib3RoIGhhdmUsIHRoZSBjbG9jayBzdG9wcy4AAAAADG9wZW5fY2hhbm5lbAAAAAIAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAADa2V5AAAAA+4AAAAgAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAAERMZXRzIGFub3RoZXIgYWRkcmVzcyBtb3ZlIGZvciB5b3UgdW50aWwgZXhwaXJlc19hdCwgaW4gVW5peCBzZWNvbmRzLgAAAAxzZXRfZGVsZWdhdGUAAAADAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAACGRlbGVnYXRlAAAAEwAAAAAAAAAKZXhwaXJlc19hdAAAAAAABgAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAEBTZXRzIHVwIGEgbWF0Y2guIFBsYXllciBvbmUgc3RhcnRzLiBtb3ZlX3NlY29uZHM6IDMwIHRvIDEyMDk2MDAuAAAADV9fY29uc3RydWN0b3IAAAAAAAAEAAAAAAAAAApwbGF5ZXJfb25lAAAAAAATAAAAAAAAAApwbGF5ZXJfdHdvAAAAAAATAAAAAAAAAAxtb3ZlX3NlY29uZHMAAAPoAAAABAAAAAAAAAAGcmFua2VkAAAAAAPoAAAAAQAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAADtFbmRzIGEgbWF0Y2ggd2hvc2UgZGVhZGxpbmUgaGFzIHBhc3NlZC4gQW55b25lIG1heSBjYWxsIGl0LgAAAAANY2xhaW1fdGltZW91dAAAAAAAAAAAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAAE9FbmRzIHRoZSBtYXRjaCB3aXRoIGEgZmluaXNoZWQgbG9nIHRoYXQgYm90aCBrZXlzIHNpZ25lZC4gbG9nOiBhIGJ5dGUgYSBjb2x1bW4uAAAAAA5maW5pc2hfY2hhbm5lbAAAAAAAAwAAAAAAAAADbG9nAAAAAA4AAAAAAAAADXNpZ25hdHVyZV9vbmUAAAAAAAPuAAAAQAAAAAAAAAANc2lnbmF0dXJlX3R3bwAAAAAAA+4AAABAAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAADpXaGV0aGVyIHRoaXMgY29sdW1uIGlzIG9uIHRoZSBib2FyZCwgMCB0byA2LCBhbmQgbm90IGZ1bGwuAAAAAAAPaXNfdmFsaWRfY29sdW1uAAAAAAEAAAAAAAAABmNvbHVtbgAAAAAABAAAAAEAAAAB", "AAAAAAAAACBTdG9wcyB5b3VyIGRlbGVnYXRlIGZyb20gbW92aW5nLgAAAA9yZXZva2VfZGVsZWdhdGUAAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAADdUaGUgbGVhc3QgdGltZSB0byBhbnN3ZXIgd2hlbiBhIGNoYW5uZWwncyBjbG9jayBzdGFydHMuAAAAABJnZXRfYW5zd2VyX3NlY29uZHMAAAAAAAAAAAABAAAABA==", "AAAABAAAAAAAAAAAAAAABUVycm9yAAAAAAAAIQAAABJUaGUgbWF0Y2ggaXMgb3Zlci4AAAAAAAhHYW1lT3ZlcgAAAGQAAAAoT25seSBhIHBsYXllciBvZiB0aGlzIG1hdGNoIG1heSBkbyB0aGF0LgAAAApOb3RBUGxheWVyAAAAAABlAAAAHkl0IGlzIHRoZSBvdGhlciBwbGF5ZXIncyB0dXJuLgAAAAAAC05vdFlvdXJUdXJuAAAAAGYAAAAaVGhpcyBkZWxlZ2F0ZSBoYXMgZXhwaXJlZC4AAAAAAA9EZWxlZ2F0ZUV4cGlyZWQAAAAAZwAAABhUaGUgZGVhZGxpbmUgaGFzIHBhc3NlZC4AAAAHVG9vTGF0ZQAAAABoAAAALVRoZSBwb3NpdGlvbiBoYXMgY2hhbmdlZCBzaW5jZSB0aGF0IHJldmlzaW9uLgAAAAAAAA1TdGFsZVJldmlzaW9uAAAAAAAAaQAAABxUaGUgdHdvIHBsYXllcnMgbXVzdCBkaWZmZXIuAAAAClNhbWVQbGF5ZXIAAAAAAGoAAAAxVGhlIGNsb2NrIG11c3QgZ2l2ZSAzMCBzZWNvbmRzIHRvIDE0IGRheXMgYSBtb3ZlLgAAAAAAAAxJbnZhbGlkQ2xvY2sAAABrAAAAHUEgcmFua2VkIG1hdGNoIG5lZWRzIGEgY2xvY2suAAAAAAAAEFJhbmtlZE5lZWRzQ2xvY2sAAABsAAAAGFRoaXMgbWF0Y2ggaGFzIG5vIGNsb2NrLgAAAAdOb0Nsb2NrAAAAAG0AAAAgVGhlIGRlYWRsaW5lIGhhcyBub3QgcGFzc2VkIHlldC4AAAAIVG9vRWFybHkAAABuAAAAF1RoZXJlIGlzIG5vIHN1Y2ggb2ZmZXIuAAAAAAdOb09mZmVyAAAAAG8AAAApT25seSB5b3VyIG9wcG9uZW50IGNhbiBhbnN3ZXIgeW91ciBvZmZlci4AAAAAAAAIT3duT2ZmZXIAAABwAAAAHllvdSBoYXZlIG5vIG1vdmUgdG8gdGFrZSBiYWNrLgAAAAAAEU5vdGhpbmdUb1Rha2VCYWNrAAAAAAAAcQAAADFBIHJhbmtlZCBtYXRjaCBoYXMgbm8gdGFrZWJhY2ssIHJlbWF0Y2ggb3IgcmVzZXQuAAAAAAAAC1JhbmtlZE1hdGNoAAAAAHIAAAAjQSByZW1hdGNoIGZvbGxvd3MgYSBmaW5pc2hlZCBtYXRjaC4AAAAADE1hdGNoTm90T3ZlcgAAAHMAAAAoQSBkZWxlZ2F0ZSBjYW5ub3QgYmUgb25lIG9mIHRoZSBwbGF5ZXJzLgAAAA9JbnZhbGlkRGVsZWdhdGUAAAAAdAAAABtUaGF0IGV4cGlyeSBpcyBpbiB0aGUgcGFzdC4AAAAADUludmFsaWRFeHBpcnkAAAAAAAB1AAAAFVlvdSBoYXZlIG5vIGRlbGVnYXRlLgAAAAAAAApOb0RlbGVnYXRlAAAAAAB2AAAAIFRoZSBzdG9yZWQgbWF0Y2ggY2Fubm90IGJlIHJlYWQuAAAAD1VucmVhZGFibGVXb3JsZAAAAAB3AAAAG1RoaXMgbmVlZHMgYW4gb3BlbiBjaGFubmVsLgAAAAAOQ2hhbm5lbE5vdE9wZW4AAAAAAHgAAAAyQSBjaGFubmVsIGhhcyBubyB0YWtlYmFjaywgcmVzZXQgb3IgY2hhbmdlIG9mIGtleS4AAAAAAAxDaGFubmVsSW5Vc2UAAAB5AAAAIkEgY2hhbm5lbCBvcGVucyBvbiBhbiBlbXB0eSBib2FyZC4AAAAAAA1Cb2FyZE5vdEVtcHR5AAAAAAAAegAAACRZb3UgaGF2ZSBvcGVuZWQgdGhlIGNoYW5uZWwgYWxyZWFkeS4AAAANQWxyZWFkeU9wZW5lZAAAAAAAAHsAAAAsVGhhdCBrZXkgaXMgYSBwbGF5ZXIncywgb3IgdGhlIG90aGVyIHNlYXQncy4AAAAKSW52YWxpZEtleQAAAAAAfAAAAB1UaGF0IGxvZyBpcyBub3QgYSBsZWdhbCBnYW1lLgAAAAAAAApJbnZhbGlkTG9nAAAAAAB9AAAAJkEgbG9nIG11c3QgYmUgdHdvIG9yIG1vcmUgd2hvbGUgdHVybnMuAAAAAAANSW5jb21wbGV0ZUxvZwAAAAAAAH4AAAAgVGhhdCBsb2cgaXMgbm90IGEgZmluaXNoZWQgZ2FtZS4AAAANVW5maW5pc2hlZExvZwAAAAAAAH8AAAAqVGhlIHN0b3JlZCBsb2cgaGFzIGF0IGxlYXN0IGFzIG1hbnkgdHVybnMuAAAAAAAIU3RhbGVMb2cAAACAAAAAHVRoZSBjbG9jayBpcyBydW5uaW5nIGFscmVhZHkuAAAAAAAADENsb2NrUnVubmluZwAAAIEAAAAvVGhlIGNsb2NrIGlzIHN0b3BwZWQgd2hpbGUgdGhlIGNoYW5uZWwgaXMgb3Blbi4AAAAADENsb2NrU3RvcHBlZAAAAIIAAAAYQ29sdW1ucyBydW4gZnJvbSAwIHRvIDYuAAAADUludmFsaWRDb2x1bW4AAAAAAAEsAAAAFFRoYXQgY29sdW1uIGlzIGZ1bGwuAAAACkNvbHVtbkZ1bGwAAAAAAS0=", "AAAAAQAAAAAAAAAAAAAABVN0YXRlAAAAAAAACwAAAD1Sb3cgYnkgcm93IGZyb20gdGhlIHRvcDogMCBlbXB0eSwgMSBwbGF5ZXIgb25lLCAyIHBsYXllciB0d28uAAAAAAAABWJvYXJkAAAAAAAD6gAAAAQAAAAAAAAACGRlYWRsaW5lAAAD6AAAAAYAAAAXVGhlIGNvbHVtbiBsYXN0IHBsYXllZC4AAAAACWxhc3RfbW92ZQAAAAAAA+gAAAAEAAAAAAAAAAptb3ZlX2NvdW50AAAAAAAEAAAAHkV2ZXJ5IGNvbHVtbiBwbGF5ZWQsIGluIG9yZGVyLgAAAAAABW1vdmVzAAAAAAAD6gAAAAQAAAAzVGhlIHNlYXQgd2FpdGluZyBmb3IgdGhlIG90aGVyIHRvIGFncmVlIHRvIGEgcmVzZXQuAAAAAA5yZXNldF9hc2tlZF9ieQAAAAAD6AAAAAQAAAAAAAAACHJldmlzaW9uAAAABAAAAAAAAAAGc3RhdHVzAAAAAAfQAAAABlN0YXR1cwAAAAAAAAAAAAV0YWJsZQAAAAAAB9AAAAAKVGFibGVTdGF0ZQAAAAAAAAAAAAR0dXJuAAAAEwAAABZFYWNoIGFzIChyb3csIGNvbHVtbikuAAAAAAANd2lubmluZ19jZWxscwAAAAAAA+oAAAPtAAAAAgAAAAQAAAAE", "AAAABQAAAAAAAAAAAAAABU1vdmVkAAAAAAAAAQAAAAVtb3ZlZAAAAAAAAAQAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAGY29sdW1uAAAAAAAEAAAAAAAAAAAAAAADcm93AAAAAAQAAAAAAAAAAAAAAAhyZXZpc2lvbgAAAAQAAAAAAAAAAQ==", "AAAABQAAAAAAAAAAAAAABVJlc2V0AAAAAAAAAQAAAAVyZXNldAAAAAAAAAEAAAAAAAAACHJldmlzaW9uAAAABAAAAAAAAAAB", "AAAABQAAAAAAAAAAAAAAB0NyZWF0ZWQAAAAAAQAAAAdjcmVhdGVkAAAAAAQAAAAAAAAACnBsYXllcl9vbmUAAAAAABMAAAABAAAAAAAAAApwbGF5ZXJfdHdvAAAAAAATAAAAAQAAAAAAAAAMbW92ZV9zZWNvbmRzAAAD6AAAAAQAAAAAAAAAAAAAAAZyYW5rZWQAAAAAAAEAAAAAAAAAAQ==", "AAAAAQAAAAAAAAAAAAAACkRyb3BSZXN1bHQAAAAAAAMAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAKcm93X3BsYWNlZAAAAAAABAAAAAAAAAAGc3RhdHVzAAAAAAfQAAAABlN0YXR1cwAA", "AAAAAQAAAAAAAAAAAAAACkxvZ2dlZE1vdmUAAAAAAAQAAAAAAAAABmNvbHVtbgAAAAAABAAAAAAAAAAKbW92ZV9pbmRleAAAAAAABAAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAANyb3cAAAAABA==", "AAAABQAAAAAAAAAAAAAAClJlc2V0QXNrZWQAAAAAAAEAAAALcmVzZXRfYXNrZWQAAAAAAQAAAAAAAAAEc2VhdAAAAAQAAAAAAAAAAQ==", "AAAAAQAAAAAAAAAAAAAABU9mZmVyAAAAAAAAAgAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAARzZWF0AAAABA==", "AAAAAgAAAAAAAAAAAAAABVN0YWdlAAAAAAAABAAAAAAAAAAAAAAABkNsb3NlZAAAAAAAAAAAAAAAAAAHV2FpdGluZwAAAAAAAAAAAAAAAARPcGVuAAAAAAAAAAAAAAAHT25DaGFpbgA=", "AAAABQAAAAAAAAAAAAAABUVuZGVkAAAAAAAAAQAAAAVlbmRlZAAAAAAAAAMAAAAAAAAABnN0YXR1cwAAAAAH0AAAAAZTdGF0dXMAAAAAAAAAAAAAAAAAC3dpbm5lcl9zZWF0AAAAA+gAAAAEAAAAAAAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAE=", "AAAAAgAAABJXaHkgYSBtYXRjaCBlbmRlZC4AAAAAAAAAAAAGUmVhc29uAAAAAAAGAAAAAAAAAAAAAAAHTm90T3ZlcgAAAAAAAAAAAAAAAAZQbGF5ZWQAAAAAAAAAAAAAAAAACFJlc2lnbmVkAAAAAAAAAAAAAAAHVGltZW91dAAAAAAAAAAAAAAAAAZBZ3JlZWQAAAAAAAAAAAAAAAAABk5vU2hvdwAA", "AAAAAwAAAAAAAAAAAAAABlN0YXR1cwAAAAAABQAAAAAAAAAKTm90U3RhcnRlZAAAAAAAAQAAAAAAAAAKSW5Qcm9ncmVzcwAAAAAAAgAAAAAAAAADV29uAAAAAAMAAAAAAAAABURyYXduAAAAAAAABAAAAAAAAAAHQWJvcnRlZAAAAAAF", "AAAAAQAAAEJBIGtleSBzaWducyBgZG9tYWluYCwgdGhlbiBhIGxvZy4gYHR1cm5zYCBjb3VudHMgdGhlIHN0b3JlZCBsb2cncy4AAAAAAAAAAAAHQ2hhbm5lbAAAAAAGAAAAAAAAAAZkb21haW4AAAAAA+gAAAPuAAAAIAAAAAAAAAAHa2V5X29uZQAAAAPoAAAD7gAAACAAAAAAAAAAB2tleV90d28AAAAD6AAAA+4AAAAgAAAAAAAAAAhyZXZpc2lvbgAAAAQAAAAAAAAABXN0YWdlAAAAAAAH0AAAAAVTdGFnZQAAAAAAAAAAAAAFdHVybnMAAAAAAAAE", "AAAAAQAAAAAAAAAAAAAAB091dGNvbWUAAAAAAwAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAZzdGF0dXMAAAAAB9AAAAAGU3RhdHVzAAAAAAAAAAAABndpbm5lcgAAAAAD6AAAABM=", "AAAABQAAAAAAAAAAAAAAB09mZmVyZWQAAAAAAQAAAAdvZmZlcmVkAAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACEFjY2VwdGVkAAAAAQAAAAhhY2NlcHRlZAAAAAMAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACERlY2xpbmVkAAAAAQAAAAhkZWNsaW5lZAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAAAgAAAAAAAAAAAAAACU9mZmVyS2luZAAAAAAAAAMAAAAAAAAAAAAAAAREcmF3AAAAAAAAAAAAAAAIVGFrZWJhY2sAAAAAAAAAAAAAAAdSZW1hdGNoAA==", "AAAAAQAAADZPbmUgc2lkZSBvZiB0aGUgdGFibGUuIGB3aW5zYCBjb3VudHMgdGhlIHdob2xlIHNlcmllcy4AAAAAAAAAAAAJU2VhdFN0YXRlAAAAAAAABAAAAAAAAAAIZGVsZWdhdGUAAAPoAAAAEwAAAAAAAAATZGVsZWdhdGVfZXhwaXJlc19hdAAAAAPoAAAABgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAR3aW5zAAAABA==", "AAAAAQAAAEJUaGUgbWF0Y2ggYXJvdW5kIHRoZSBib2FyZC4gYG9mZmVyc2AgaG9sZHMgdGhlIG9wZW4gb2ZmZXIsIGlmIGFueS4AAAAAAAAAAAAKVGFibGVTdGF0ZQAAAAAABwAAAAAAAAAFZHJhd3MAAAAAAAAEAAAAAAAAAApmaXJzdF9zZWF0AAAAAAAEAAAAAAAAAAxtb3ZlX3NlY29uZHMAAAPoAAAABAAAAAAAAAAGb2ZmZXJzAAAAAAPqAAAH0AAAAAVPZmZlcgAAAAAAAAAAAAAHb3V0Y29tZQAAAAfQAAAAB091dGNvbWUAAAAAAAAAAAZyYW5rZWQAAAAAAAEAAAAAAAAABXNlYXRzAAAAAAAD6gAAB9AAAAAJU2VhdFN0YXRlAAAA", "AAAABQAAAAAAAAAAAAAAC0RlbGVnYXRlU2V0AAAAAAEAAAAMZGVsZWdhdGVfc2V0AAAAAwAAAAAAAAAEc2VhdAAAAAQAAAAAAAAAAAAAAAhkZWxlZ2F0ZQAAABMAAAAAAAAAAAAAAApleHBpcmVzX2F0AAAAAAAGAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAAC1R1cm5zUG9zdGVkAAAAAAEAAAAMdHVybnNfcG9zdGVkAAAAAgAAAAAAAAAFdHVybnMAAAAAAAAEAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAADENsb2NrU3RhcnRlZAAAAAEAAAANY2xvY2tfc3RhcnRlZAAAAAAAAAEAAAAAAAAACHJldmlzaW9uAAAABAAAAAAAAAAB", "AAAABQAAAAAAAAAAAAAADUNoYW5uZWxPcGVuZWQAAAAAAAABAAAADmNoYW5uZWxfb3BlbmVkAAAAAAACAAAAAAAAAARzZWF0AAAABAAAAAAAAAAAAAAAA2tleQAAAAPuAAAAIAAAAAAAAAAB", "AAAABQAAAAAAAAAAAAAAD0RlbGVnYXRlUmV2b2tlZAAAAAABAAAAEGRlbGVnYXRlX3Jldm9rZWQAAAABAAAAAAAAAARzZWF0AAAABAAAAAAAAAAB"]),
      options
    );
  }

   static deploy<T = Client>(args: { player_one: string | Address; player_two: string | Address; move_seconds: number | null; ranked: boolean | null }, options: MethodOptions & Omit<ContractClientOptions, 'contractId'> & { salt?: Uint8Array; address?: string; } & ({ wasmHash: Uint8Array | string; format?: "hex" | "base64"; externalRef?: never; } | { externalRef: ExternalExecutableRef; wasmHash?: never; format?: never; })): Promise<AssembledTransaction<T>> {
    return ContractClient.deploy(args, options);
  }
  public readonly fromJson = {
    offer : this.txFromJson<Result<null, Error>>,  accept : this.txFromJson<Result<null, Error>>,  resign : this.txFromJson<Result<null, Error>>,  decline : this.txFromJson<Result<null, Error>>,  get_board : this.txFromJson<Array<number>>,  get_state : this.txFromJson<State>,  drop_piece : this.txFromJson<Result<DropResult, Error>>,  get_winner : this.txFromJson<string | null>,  post_turns : this.txFromJson<Result<null, Error>>,  reset_game : this.txFromJson<Result<boolean, Error>>,  get_channel : this.txFromJson<Channel>,  get_outcome : this.txFromJson<Outcome>,  is_finished : this.txFromJson<boolean>,  start_clock : this.txFromJson<Result<null, Error>>,  get_move_log : this.txFromJson<Array<LoggedMove>>,  open_channel : this.txFromJson<Result<null, Error>>,  set_delegate : this.txFromJson<Result<null, Error>>,  claim_timeout : this.txFromJson<Result<null, Error>>,  finish_channel : this.txFromJson<Result<null, Error>>,  is_valid_column : this.txFromJson<boolean>,  revoke_delegate : this.txFromJson<Result<null, Error>>,  get_answer_seconds : this.txFromJson<number>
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
   * Build a topics filter row for the "Moved" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  movedEventFilter(): string[] {
    return this.spec.eventTopicFilter("Moved");
  }
  /**
   * Build a topics filter row for the "Reset" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  resetEventFilter(): string[] {
    return this.spec.eventTopicFilter("Reset");
  }
  /**
   * Build a topics filter row for the "Created" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  createdEventFilter(topicValues?: { player_one?: string | Address; player_two?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Created", topicValues);
  }
  /**
   * Build a topics filter row for the "ResetAsked" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  resetAskedEventFilter(): string[] {
    return this.spec.eventTopicFilter("ResetAsked");
  }
  /**
   * Build a topics filter row for the "Ended" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  endedEventFilter(): string[] {
    return this.spec.eventTopicFilter("Ended");
  }
  /**
   * Build a topics filter row for the "Offered" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  offeredEventFilter(): string[] {
    return this.spec.eventTopicFilter("Offered");
  }
  /**
   * Build a topics filter row for the "Accepted" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  acceptedEventFilter(): string[] {
    return this.spec.eventTopicFilter("Accepted");
  }
  /**
   * Build a topics filter row for the "Declined" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  declinedEventFilter(): string[] {
    return this.spec.eventTopicFilter("Declined");
  }
  /**
   * Build a topics filter row for the "DelegateSet" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  delegateSetEventFilter(): string[] {
    return this.spec.eventTopicFilter("DelegateSet");
  }
  /**
   * Build a topics filter row for the "TurnsPosted" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  turnsPostedEventFilter(): string[] {
    return this.spec.eventTopicFilter("TurnsPosted");
  }
  /**
   * Build a topics filter row for the "ClockStarted" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  clockStartedEventFilter(): string[] {
    return this.spec.eventTopicFilter("ClockStarted");
  }
  /**
   * Build a topics filter row for the "ChannelOpened" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  channelOpenedEventFilter(): string[] {
    return this.spec.eventTopicFilter("ChannelOpened");
  }
  /**
   * Build a topics filter row for the "DelegateRevoked" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  delegateRevokedEventFilter(): string[] {
    return this.spec.eventTopicFilter("DelegateRevoked");
  }
}
