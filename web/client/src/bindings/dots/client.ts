// Generated from dots.wasm by scripts/build-web.sh bindings. Do not edit.
// @ts-nocheck
import {PlayResult, OfferKind, State, Channel, Outcome, LoggedMove, ContractEvent} from './types.js';
import {Result, Spec, AssembledTransaction, Client as ContractClient, ClientOptions as ContractClientOptions, MethodOptions, ExternalExecutableRef} from '@stellar/stellar-sdk/contract';
import {Address, xdr} from '@stellar/stellar-sdk';

export interface Client {
  /**
   * Joins two adjacent dots, each [x,y] from [0,0] at the top left. Closing a square keeps the turn.
   */
  play(args: { submitter: string | Address; from: [number, number]; to: [number, number] }, options?: MethodOptions): Promise<AssembledTransaction<Result<PlayResult, Error>>>;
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
   * Whether the match has ended in a draw.
   */
  is_draw(options?: MethodOptions): Promise<AssembledTransaction<boolean>>;
  /**
   * Whether the match has ended.
   */
  is_over(options?: MethodOptions): Promise<AssembledTransaction<boolean>>;
  /**
   * Each player's squares.
   */
  get_score(options?: MethodOptions): Promise<AssembledTransaction<Map<string, number>>>;
  /**
   * All that is needed to draw the match and act in it.
   */
  get_state(options?: MethodOptions): Promise<AssembledTransaction<State>>;
  /**
   * Draws 1 to 64 edges of one turn, all or none. revision: from get_state.
   */
  play_turn(args: { submitter: string | Address; edges: Array<[[number, number], [number, number]]>; revision: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<PlayResult, Error>>>;
  /**
   * Up to 512 dots, column by column from 0.
   */
  get_points(args: { start: number | null; limit: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Array<[number, number]>>>;
  /**
   * None unless the match is won.
   */
  get_winner(options?: MethodOptions): Promise<AssembledTransaction<string | null>>;
  /**
   * Replaces the stored log with a signed one of more turns. Anyone may, once the clock runs.
   */
  post_turns(args: { submitter: string | Address; log: Uint8Array; last: Uint8Array; previous: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * The channel's stage and keys, and what they sign.
   */
  get_channel(options?: MethodOptions): Promise<AssembledTransaction<Channel>>;
  /**
   * The status, the winner and why the match ended.
   */
  get_outcome(options?: MethodOptions): Promise<AssembledTransaction<Outcome>>;
  /**
   * Starts the clock that the channel stopped.
   */
  start_clock(args: { submitter: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Up to 50 moves, numbered from 0.
   */
  get_move_log(args: { start: number | null; limit: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Array<LoggedMove>>>;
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
   * Rows, columns and squares count from 0, row by row.
   */
  get_square_id(args: { row: number; col: number }, options?: MethodOptions): Promise<AssembledTransaction<Result<number, Error>>>;
  /**
   * Ends the match with a finished log that both keys signed. log: as in get_state.
   */
  finish_channel(args: { log: Uint8Array; signature_one: Uint8Array; signature_two: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Stops your delegate from moving.
   */
  revoke_delegate(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * The most squares that each player closed in one turn.
   */
  get_longest_chain(options?: MethodOptions): Promise<AssembledTransaction<Map<string, number>>>;
  /**
   * The least time to answer when a channel's clock starts.
   */
  get_answer_seconds(options?: MethodOptions): Promise<AssembledTransaction<number>>;
  /**
   * A square's [row,col], each from 0.
   */
  get_square_position(args: { square_id: number }, options?: MethodOptions): Promise<AssembledTransaction<Result<[number, number], Error>>>;
}

export class Client extends ContractClient {
  constructor(public readonly options: ContractClientOptions) {
    super(
      new Spec(["AAAAAAAAAGBKb2lucyB0d28gYWRqYWNlbnQgZG90cywgZWFjaCBbeCx5XSBmcm9tIFswLDBdIGF0IHRoZSB0b3AgbGVmdC4gQ2xvc2luZyBhIHNxdWFyZSBrZWVwcyB0aGUgdHVybi4AAAAEcGxheQAAAAMAAAAAAAAACXN1Ym1pdHRlcgAAAAAAABMAAAAAAAAABGZyb20AAAPtAAAAAgAAAAQAAAAEAAAAAAAAAAJ0bwAAAAAD7QAAAAIAAAAEAAAABAAAAAEAAAPpAAAH0AAAAApQbGF5UmVzdWx0AAAAAAAD", "AAAAAAAAACNPZmZlcnMgYSBEcmF3LCBUYWtlYmFjayBvciBSZW1hdGNoLgAAAAAFb2ZmZXIAAAAAAAACAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAABGtpbmQAAAfQAAAACU9mZmVyS2luZAAAAAAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAADdBY2NlcHRzIHRoZSBvcHBvbmVudCdzIG9mZmVyLiByZXZpc2lvbjogZnJvbSBnZXRfc3RhdGUuAAAAAAZhY2NlcHQAAAAAAAMAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAhyZXZpc2lvbgAAA+gAAAAEAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAABNHaXZlcyB1cCB0aGUgbWF0Y2guAAAAAAZyZXNpZ24AAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAACBUdXJucyBkb3duIHRoZSBvcHBvbmVudCdzIG9mZmVyLgAAAAdkZWNsaW5lAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAACZXaGV0aGVyIHRoZSBtYXRjaCBoYXMgZW5kZWQgaW4gYSBkcmF3LgAAAAAAB2lzX2RyYXcAAAAAAAAAAAEAAAAB", "AAAAAAAAABxXaGV0aGVyIHRoZSBtYXRjaCBoYXMgZW5kZWQuAAAAB2lzX292ZXIAAAAAAAAAAAEAAAAB", "AAAAAAAAABZFYWNoIHBsYXllcidzIHNxdWFyZXMuAAAAAAAJZ2V0X3Njb3JlAAAAAAAAAAAAAAEAAAPsAAAAEwAAAAQ=", "AAAAAAAAADNBbGwgdGhhdCBpcyBuZWVkZWQgdG8gZHJhdyB0aGUgbWF0Y2ggYW5kIGFjdCBpbiBpdC4AAAAACWdldF9zdGF0ZQAAAAAAAAAAAAABAAAH0AAAAAVTdGF0ZQAAAA==", "AAAAAAAAAEdEcmF3cyAxIHRvIDY0IGVkZ2VzIG9mIG9uZSB0dXJuLCBhbGwgb3Igbm9uZS4gcmV2aXNpb246IGZyb20gZ2V0X3N0YXRlLgAAAAAJcGxheV90dXJuAAAAAAAAAwAAAAAAAAAJc3VibWl0dGVyAAAAAAAAEwAAAAAAAAAFZWRnZXMAAAAAAAPqAAAD7QAAAAIAAAPtAAAAAgAAAAQAAAAEAAAD7QAAAAIAAAAEAAAABAAAAAAAAAAIcmV2aXNpb24AAAPoAAAABAAAAAEAAAPpAAAH0AAAAApQbGF5UmVzdWx0AAAAAAAD", "AAAAAAAAAChVcCB0byA1MTIgZG90cywgY29sdW1uIGJ5IGNvbHVtbiBmcm9tIDAuAAAACmdldF9wb2ludHMAAAAAAAIAAAAAAAAABXN0YXJ0AAAAAAAD6AAAAAQAAAAAAAAABWxpbWl0AAAAAAAD6AAAAAQAAAABAAAD6gAAA+0AAAACAAAABAAAAAQ=", "AAAAAAAAAB1Ob25lIHVubGVzcyB0aGUgbWF0Y2ggaXMgd29uLgAAAAAAAApnZXRfd2lubmVyAAAAAAAAAAAAAQAAA+gAAAAT", "AAAAAAAAAFlSZXBsYWNlcyB0aGUgc3RvcmVkIGxvZyB3aXRoIGEgc2lnbmVkIG9uZSBvZiBtb3JlIHR1cm5zLiBBbnlvbmUgbWF5LCBvbmNlIHRoZSBjbG9jayBydW5zLgAAAAAAAApwb3N0X3R1cm5zAAAAAAAEAAAAAAAAAAlzdWJtaXR0ZXIAAAAAAAATAAAAAAAAAANsb2cAAAAADgAAAAAAAAAEbGFzdAAAA+4AAABAAAAAAAAAAAhwcmV2aW91cwAAA+4AAABAAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAADFUaGUgY2hhbm5lbCdzIHN0YWdlIGFuZCBrZXlzLCBhbmQgd2hhdCB0aGV5IHNpZ24uAAAAAAAAC2dldF9jaGFubmVsAAAAAAAAAAABAAAH0AAAAAdDaGFubmVsAA==", "AAAAAAAAAC9UaGUgc3RhdHVzLCB0aGUgd2lubmVyIGFuZCB3aHkgdGhlIG1hdGNoIGVuZGVkLgAAAAALZ2V0X291dGNvbWUAAAAAAAAAAAEAAAfQAAAAB091dGNvbWUA", "AAAAAAAAACpTdGFydHMgdGhlIGNsb2NrIHRoYXQgdGhlIGNoYW5uZWwgc3RvcHBlZC4AAAAAAAtzdGFydF9jbG9jawAAAAABAAAAAAAAAAlzdWJtaXR0ZXIAAAAAAAATAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAACBVcCB0byA1MCBtb3ZlcywgbnVtYmVyZWQgZnJvbSAwLgAAAAxnZXRfbW92ZV9sb2cAAAACAAAAAAAAAAVzdGFydAAAAAAAA+gAAAAEAAAAAAAAAAVsaW1pdAAAAAAAA+gAAAAEAAAAAQAAA+oAAAfQAAAACkxvZ2dlZE1vdmUAAA==", "AAAAAAAAAFdOYW1lcyB0aGUgZWQyNTUxOSBrZXkgdGhhdCBzaWducyB5b3VyIHR1cm5zIG9mZiBjaGFpbi4gT25jZSBib3RoIGhhdmUsIHRoZSBjbG9jayBzdG9wcy4AAAAADG9wZW5fY2hhbm5lbAAAAAIAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAADa2V5AAAAA+4AAAAgAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAAERMZXRzIGFub3RoZXIgYWRkcmVzcyBtb3ZlIGZvciB5b3UgdW50aWwgZXhwaXJlc19hdCwgaW4gVW5peCBzZWNvbmRzLgAAAAxzZXRfZGVsZWdhdGUAAAADAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAACGRlbGVnYXRlAAAAEwAAAAAAAAAKZXhwaXJlc19hdAAAAAAABgAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAHNTZXRzIHVwIGEgbWF0Y2ggb2YgMiB0byAzMiBkb3RzIGVhY2ggd2F5LiBQbGF5ZXIgb25lIHN0YXJ0cy4gbWF0Y2hfaWQ6IHVwIHRvIDY0IGJ5dGVzLgptb3ZlX3NlY29uZHM6IDMwIHRvIDEyMDk2MDAuAAAAAA1fX2NvbnN0cnVjdG9yAAAAAAAABwAAAAAAAAAJZ3JpZF9zaXplAAAAAAAABAAAAAAAAAAKcGxheWVyX29uZQAAAAAAEwAAAAAAAAAKcGxheWVyX3R3bwAAAAAAEwAAAAAAAAAIbWF0Y2hfaWQAAAAQAAAAAAAAAAlncmlkX3Jvd3MAAAAAAAPoAAAABAAAAAAAAAAMbW92ZV9zZWNvbmRzAAAD6AAAAAQAAAAAAAAABnJhbmtlZAAAAAAD6AAAAAEAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAADtFbmRzIGEgbWF0Y2ggd2hvc2UgZGVhZGxpbmUgaGFzIHBhc3NlZC4gQW55b25lIG1heSBjYWxsIGl0LgAAAAANY2xhaW1fdGltZW91dAAAAAAAAAAAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAADNSb3dzLCBjb2x1bW5zIGFuZCBzcXVhcmVzIGNvdW50IGZyb20gMCwgcm93IGJ5IHJvdy4AAAAADWdldF9zcXVhcmVfaWQAAAAAAAACAAAAAAAAAANyb3cAAAAABAAAAAAAAAADY29sAAAAAAQAAAABAAAD6QAAAAQAAAAD", "AAAAAAAAAE9FbmRzIHRoZSBtYXRjaCB3aXRoIGEgZmluaXNoZWQgbG9nIHRoYXQgYm90aCBrZXlzIHNpZ25lZC4gbG9nOiBhcyBpbiBnZXRfc3RhdGUuAAAAAA5maW5pc2hfY2hhbm5lbAAAAAAAAwAAAAAAAAADbG9nAAAAAA4AAAAAAAAADXNpZ25hdHVyZV9vbmUAAAAAAAPuAAAAQAAAAAAAAAANc2lnbmF0dXJlX3R3bwAAAAAAA+4AAABAAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAACBTdG9wcyB5b3VyIGRlbGVnYXRlIGZyb20gbW92aW5nLgAAAA9yZXZva2VfZGVsZWdhdGUAAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAADVUaGUgbW9zdCBzcXVhcmVzIHRoYXQgZWFjaCBwbGF5ZXIgY2xvc2VkIGluIG9uZSB0dXJuLgAAAAAAABFnZXRfbG9uZ2VzdF9jaGFpbgAAAAAAAAAAAAABAAAD7AAAABMAAAAE", "AAAAAAAAADdUaGUgbGVhc3QgdGltZSB0byBhbnN3ZXIgd2hlbiBhIGNoYW5uZWwncyBjbG9jayBzdGFydHMuAAAAABJnZXRfYW5zd2VyX3NlY29uZHMAAAAAAAAAAAABAAAABA==", "AAAAAAAAACJBIHNxdWFyZSdzIFtyb3csY29sXSwgZWFjaCBmcm9tIDAuAAAAAAATZ2V0X3NxdWFyZV9wb3NpdGlvbgAAAAABAAAAAAAAAAlzcXVhcmVfaWQAAAAAAAAEAAAAAQAAA+kAAAPtAAAAAgAAAAQAAAAEAAAAAw==", "AAAABAAAAAAAAAAAAAAABUVycm9yAAAAAAAAJwAAABJUaGUgbWF0Y2ggaXMgb3Zlci4AAAAAAAhHYW1lT3ZlcgAAAGQAAAAoT25seSBhIHBsYXllciBvZiB0aGlzIG1hdGNoIG1heSBkbyB0aGF0LgAAAApOb3RBUGxheWVyAAAAAABlAAAAHkl0IGlzIHRoZSBvdGhlciBwbGF5ZXIncyB0dXJuLgAAAAAAC05vdFlvdXJUdXJuAAAAAGYAAAAaVGhpcyBkZWxlZ2F0ZSBoYXMgZXhwaXJlZC4AAAAAAA9EZWxlZ2F0ZUV4cGlyZWQAAAAAZwAAABhUaGUgZGVhZGxpbmUgaGFzIHBhc3NlZC4AAAAHVG9vTGF0ZQAAAABoAAAALVRoZSBwb3NpdGlvbiBoYXMgY2hhbmdlZCBzaW5jZSB0aGF0IHJldmlzaW9uLgAAAAAAAA1TdGFsZVJldmlzaW9uAAAAAAAAaQAAABxUaGUgdHdvIHBsYXllcnMgbXVzdCBkaWZmZXIuAAAAClNhbWVQbGF5ZXIAAAAAAGoAAAAxVGhlIGNsb2NrIG11c3QgZ2l2ZSAzMCBzZWNvbmRzIHRvIDE0IGRheXMgYSBtb3ZlLgAAAAAAAAxJbnZhbGlkQ2xvY2sAAABrAAAAHUEgcmFua2VkIG1hdGNoIG5lZWRzIGEgY2xvY2suAAAAAAAAEFJhbmtlZE5lZWRzQ2xvY2sAAABsAAAAGFRoaXMgbWF0Y2ggaGFzIG5vIGNsb2NrLgAAAAdOb0Nsb2NrAAAAAG0AAAAgVGhlIGRlYWRsaW5lIGhhcyBub3QgcGFzc2VkIHlldC4AAAAIVG9vRWFybHkAAABuAAAAF1RoZXJlIGlzIG5vIHN1Y2ggb2ZmZXIuAAAAAAdOb09mZmVyAAAAAG8AAAApT25seSB5b3VyIG9wcG9uZW50IGNhbiBhbnN3ZXIgeW91ciBvZmZlci4AAAAAAAAIT3duT2ZmZXIAAABwAAAAHllvdSBoYXZlIG5vIG1vdmUgdG8gdGFrZSBiYWNrLgAAAAAAEU5vdGhpbmdUb1Rha2VCYWNrAAAAAAAAcQAAADFBIHJhbmtlZCBtYXRjaCBoYXMgbm8gdGFrZWJhY2ssIHJlbWF0Y2ggb3IgcmVzZXQuAAAAAAAAC1JhbmtlZE1hdGNoAAAAAHIAAAAjQSByZW1hdGNoIGZvbGxvd3MgYSBmaW5pc2hlZCBtYXRjaC4AAAAADE1hdGNoTm90T3ZlcgAAAHMAAAAoQSBkZWxlZ2F0ZSBjYW5ub3QgYmUgb25lIG9mIHRoZSBwbGF5ZXJzLgAAAA9JbnZhbGlkRGVsZWdhdGUAAAAAdAAAABtUaGF0IGV4cGlyeSBpcyBpbiB0aGUgcGFzdC4AAAAADUludmFsaWRFeHBpcnkAAAAAAAB1AAAAFVlvdSBoYXZlIG5vIGRlbGVnYXRlLgAAAAAAAApOb0RlbGVnYXRlAAAAAAB2AAAAIFRoZSBzdG9yZWQgbWF0Y2ggY2Fubm90IGJlIHJlYWQuAAAAD1VucmVhZGFibGVXb3JsZAAAAAB3AAAAG1RoaXMgbmVlZHMgYW4gb3BlbiBjaGFubmVsLgAAAAAOQ2hhbm5lbE5vdE9wZW4AAAAAAHgAAAAyQSBjaGFubmVsIGhhcyBubyB0YWtlYmFjaywgcmVzZXQgb3IgY2hhbmdlIG9mIGtleS4AAAAAAAxDaGFubmVsSW5Vc2UAAAB5AAAAIkEgY2hhbm5lbCBvcGVucyBvbiBhbiBlbXB0eSBib2FyZC4AAAAAAA1Cb2FyZE5vdEVtcHR5AAAAAAAAegAAACRZb3UgaGF2ZSBvcGVuZWQgdGhlIGNoYW5uZWwgYWxyZWFkeS4AAAANQWxyZWFkeU9wZW5lZAAAAAAAAHsAAAAsVGhhdCBrZXkgaXMgYSBwbGF5ZXIncywgb3IgdGhlIG90aGVyIHNlYXQncy4AAAAKSW52YWxpZEtleQAAAAAAfAAAAB1UaGF0IGxvZyBpcyBub3QgYSBsZWdhbCBnYW1lLgAAAAAAAApJbnZhbGlkTG9nAAAAAAB9AAAAJkEgbG9nIG11c3QgYmUgdHdvIG9yIG1vcmUgd2hvbGUgdHVybnMuAAAAAAANSW5jb21wbGV0ZUxvZwAAAAAAAH4AAAAgVGhhdCBsb2cgaXMgbm90IGEgZmluaXNoZWQgZ2FtZS4AAAANVW5maW5pc2hlZExvZwAAAAAAAH8AAAAqVGhlIHN0b3JlZCBsb2cgaGFzIGF0IGxlYXN0IGFzIG1hbnkgdHVybnMuAAAAAAAIU3RhbGVMb2cAAACAAAAAHVRoZSBjbG9jayBpcyBydW5uaW5nIGFscmVhZHkuAAAAAAAADENsb2NrUnVubmluZwAAAIEAAAAvVGhlIGNsb2NrIGlzIHN0b3BwZWQgd2hpbGUgdGhlIGNoYW5uZWwgaXMgb3Blbi4AAAAADENsb2NrU3RvcHBlZAAAAIIAAAAaVGhhdCBkb3QgaXMgb2ZmIHRoZSBib2FyZC4AAAAAAAtPdXRPZkJvdW5kcwAAAADIAAAAO0FuIGVkZ2Ugam9pbnMgdHdvIGRvdHMgc2lkZSBieSBzaWRlIG9yIG9uZSBhYm92ZSB0aGUgb3RoZXIuAAAAAAtOb3RBZGphY2VudAAAAADJAAAAG1RoYXQgZWRnZSBpcyBhbHJlYWR5IGRyYXduLgAAAAAJRWRnZURyYXduAAAAAAAAygAAACJBIGJvYXJkIGhhcyAyIHRvIDMyIGRvdHMgZWFjaCB3YXkuAAAAAAAPSW52YWxpZEdyaWRTaXplAAAAAMsAAAAdVGhhdCBzcXVhcmUgaXMgb2ZmIHRoZSBib2FyZC4AAAAAAAANSW52YWxpZFNxdWFyZQAAAAAAAMwAAAAgQSBtYXRjaCBpZCBoYXMgYXQgbW9zdCA2NCBieXRlcy4AAAAOTWF0Y2hJZFRvb0xvbmcAAAAAAM0AAAAZQSB0dXJuIGhhcyAxIHRvIDY0IGVkZ2VzLgAAAAAAABBJbnZhbGlkRWRnZUNvdW50AAAAzgAAACNBbiBlZGdlIGlzIHR3byBkb3RzLCBlYWNoIHR3byB1MzJzLgAAAAANTWFsZm9ybWVkRWRnZQAAAAAAAM8=", "AAAAAQAAAAAAAAAAAAAABVN0YXRlAAAAAAAAEAAAAAAAAAAIZGVhZGxpbmUAAAPoAAAABgAAAAAAAAAJZ3JpZF9yb3dzAAAAAAAABAAAAAAAAAAJZ3JpZF9zaXplAAAAAAAABAAAAC1CaXQgeCBvZiByb3cgeTogdGhlIGVkZ2UgcmlnaHQgb2YgZG90ICh4LCB5KS4AAAAAAAAKaG9yaXpvbnRhbAAAAAAD6gAAAAQAAAAAAAAACWxhc3RfbW92ZQAAAAAAA+gAAAPqAAAD7QAAAAIAAAAEAAAABAAAABNFdmVyeSBtb3ZlLCBwYWNrZWQuAAAAAANsb2cAAAAADgAAAAAAAAANbG9uZ2VzdF9jaGFpbgAAAAAAA+oAAAAEAAAAAAAAAAhtYXRjaF9pZAAAABAAAAAAAAAACm1vdmVfY291bnQAAAAAAAQAAAAxQnkgc3F1YXJlIGlkOiAwIG9wZW4sIDEgcGxheWVyIG9uZSwgMiBwbGF5ZXIgdHdvLgAAAAAAAAZvd25lcnMAAAAAA+oAAAAEAAAAAAAAAAhyZXZpc2lvbgAAAAQAAAAIQnkgc2VhdC4AAAAFc2NvcmUAAAAAAAPqAAAABAAAAAAAAAAGc3RhdHVzAAAAAAfQAAAABlN0YXR1cwAAAAAAAAAAAAV0YWJsZQAAAAAAB9AAAAAKVGFibGVTdGF0ZQAAAAAAAAAAAAR0dXJuAAAAEwAAACpCaXQgeCBvZiByb3cgeTogdGhlIGVkZ2UgYmVsb3cgZG90ICh4LCB5KS4AAAAAAAh2ZXJ0aWNhbAAAA+oAAAAE", "AAAABQAAAAAAAAAAAAAABU1vdmVkAAAAAAAAAQAAAAVtb3ZlZAAAAAAAAAUAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEZnJvbQAAA+0AAAACAAAABAAAAAQAAAAAAAAAAAAAAAJ0bwAAAAAD7QAAAAIAAAAEAAAABAAAAAAAAAAAAAAADnNxdWFyZXNfY2xvc2VkAAAAAAAEAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAAB0NyZWF0ZWQAAAAAAQAAAAdjcmVhdGVkAAAAAAcAAAAAAAAACnBsYXllcl9vbmUAAAAAABMAAAABAAAAAAAAAApwbGF5ZXJfdHdvAAAAAAATAAAAAQAAAAAAAAAIbWF0Y2hfaWQAAAAQAAAAAAAAAAAAAAAJZ3JpZF9zaXplAAAAAAAABAAAAAAAAAAAAAAACWdyaWRfcm93cwAAAAAAAAQAAAAAAAAAAAAAAAxtb3ZlX3NlY29uZHMAAAPoAAAABAAAAAAAAAAAAAAABnJhbmtlZAAAAAAAAQAAAAAAAAAB", "AAAAAQAAAAAAAAAAAAAACkxvZ2dlZE1vdmUAAAAAAAYAAAAAAAAABGZyb20AAAPtAAAAAgAAAAQAAAAEAAAAAAAAAAptb3ZlX2luZGV4AAAAAAAEAAAAAAAAAA5zcXVhcmVzX2Nsb3NlZAAAAAAABAAAAAAAAAAJc3VibWl0dGVyAAAAAAAAEwAAAAAAAAACdG8AAAAAA+0AAAACAAAABAAAAAQAAAAAAAAACnR1cm5fYWZ0ZXIAAAAAABM=", "AAAAAQAAAAAAAAAAAAAAClBsYXlSZXN1bHQAAAAAAAMAAAAAAAAADnNxdWFyZXNfY2xvc2VkAAAAAAAEAAAAAAAAAAZzdGF0dXMAAAAAB9AAAAAGU3RhdHVzAAAAAAAAAAAACXN1Ym1pdHRlcgAAAAAAABM=", "AAAAAQAAAAAAAAAAAAAABU9mZmVyAAAAAAAAAgAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAARzZWF0AAAABA==", "AAAAAgAAAAAAAAAAAAAABVN0YWdlAAAAAAAABAAAAAAAAAAAAAAABkNsb3NlZAAAAAAAAAAAAAAAAAAHV2FpdGluZwAAAAAAAAAAAAAAAARPcGVuAAAAAAAAAAAAAAAHT25DaGFpbgA=", "AAAABQAAAAAAAAAAAAAABUVuZGVkAAAAAAAAAQAAAAVlbmRlZAAAAAAAAAMAAAAAAAAABnN0YXR1cwAAAAAH0AAAAAZTdGF0dXMAAAAAAAAAAAAAAAAAC3dpbm5lcl9zZWF0AAAAA+gAAAAEAAAAAAAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAE=", "AAAAAgAAABJXaHkgYSBtYXRjaCBlbmRlZC4AAAAAAAAAAAAGUmVhc29uAAAAAAAGAAAAAAAAAAAAAAAHTm90T3ZlcgAAAAAAAAAAAAAAAAZQbGF5ZWQAAAAAAAAAAAAAAAAACFJlc2lnbmVkAAAAAAAAAAAAAAAHVGltZW91dAAAAAAAAAAAAAAAAAZBZ3JlZWQAAAAAAAAAAAAAAAAABk5vU2hvdwAA", "AAAAAwAAAAAAAAAAAAAABlN0YXR1cwAAAAAABQAAAAAAAAAKTm90U3RhcnRlZAAAAAAAAQAAAAAAAAAKSW5Qcm9ncmVzcwAAAAAAAgAAAAAAAAADV29uAAAAAAMAAAAAAAAABURyYXduAAAAAAAABAAAAAAAAAAHQWJvcnRlZAAAAAAF", "AAAAAQAAAEJBIGtleSBzaWducyBgZG9tYWluYCwgdGhlbiBhIGxvZy4gYHR1cm5zYCBjb3VudHMgdGhlIHN0b3JlZCBsb2cncy4AAAAAAAAAAAAHQ2hhbm5lbAAAAAAGAAAAAAAAAAZkb21haW4AAAAAA+gAAAPuAAAAIAAAAAAAAAAHa2V5X29uZQAAAAPoAAAD7gAAACAAAAAAAAAAB2tleV90d28AAAAD6AAAA+4AAAAgAAAAAAAAAAhyZXZpc2lvbgAAAAQAAAAAAAAABXN0YWdlAAAAAAAH0AAAAAVTdGFnZQAAAAAAAAAAAAAFdHVybnMAAAAAAAAE", "AAAAAQAAAAAAAAAAAAAAB091dGNvbWUAAAAAAwAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAZzdGF0dXMAAAAAB9AAAAAGU3RhdHVzAAAAAAAAAAAABndpbm5lcgAAAAAD6AAAABM=", "AAAABQAAAAAAAAAAAAAAB09mZmVyZWQAAAAAAQAAAAdvZmZlcmVkAAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACEFjY2VwdGVkAAAAAQAAAAhhY2NlcHRlZAAAAAMAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACERlY2xpbmVkAAAAAQAAAAhkZWNsaW5lZAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAAAgAAAAAAAAAAAAAACU9mZmVyS2luZAAAAAAAAAMAAAAAAAAAAAAAAAREcmF3AAAAAAAAAAAAAAAIVGFrZWJhY2sAAAAAAAAAAAAAAAdSZW1hdGNoAA==", "AAAAAQAAADZPbmUgc2lkZSBvZiB0aGUgdGFibGUuIGB3aW5zYCBjb3VudHMgdGhlIHdob2xlIHNlcmllcy4AAAAAAAAAAAAJU2VhdFN0YXRlAAAAAAAABAAAAAAAAAAIZGVsZWdhdGUAAAPoAAAAEwAAAAAAAAATZGVsZWdhdGVfZXhwaXJlc19hdAAAAAPoAAAABgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAR3aW5zAAAABA==", "AAAAAQAAAEJUaGUgbWF0Y2ggYXJvdW5kIHRoZSBib2FyZC4gYG9mZmVyc2AgaG9sZHMgdGhlIG9wZW4gb2ZmZXIsIGlmIGFueS4AAAAAAAAAAAAKVGFibGVTdGF0ZQAAAAAABwAAAAAAAAAFZHJhd3MAAAAAAAAEAAAAAAAAAApmaXJzdF9zZWF0AAAAAAAEAAAAAAAAAAxtb3ZlX3NlY29uZHMAAAPoAAAABAAAAAAAAAAGb2ZmZXJzAAAAAAPqAAAH0AAAAAVPZmZlcgAAAAAAAAAAAAAHb3V0Y29tZQAAAAfQAAAAB091dGNvbWUAAAAAAAAAAAZyYW5rZWQAAAAAAAEAAAAAAAAABXNlYXRzAAAAAAAD6gAAB9AAAAAJU2VhdFN0YXRlAAAA", "AAAABQAAAAAAAAAAAAAAC0RlbGVnYXRlU2V0AAAAAAEAAAAMZGVsZWdhdGVfc2V0AAAAAwAAAAAAAAAEc2VhdAAAAAQAAAAAAAAAAAAAAAhkZWxlZ2F0ZQAAABMAAAAAAAAAAAAAAApleHBpcmVzX2F0AAAAAAAGAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAAC1R1cm5zUG9zdGVkAAAAAAEAAAAMdHVybnNfcG9zdGVkAAAAAgAAAAAAAAAFdHVybnMAAAAAAAAEAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAADENsb2NrU3RhcnRlZAAAAAEAAAANY2xvY2tfc3RhcnRlZAAAAAAAAAEAAAAAAAAACHJldmlzaW9uAAAABAAAAAAAAAAB", "AAAABQAAAAAAAAAAAAAADUNoYW5uZWxPcGVuZWQAAAAAAAABAAAADmNoYW5uZWxfb3BlbmVkAAAAAAACAAAAAAAAAARzZWF0AAAABAAAAAAAAAAAAAAAA2tleQAAAAPuAAAAIAAAAAAAAAAB", "AAAABQAAAAAAAAAAAAAAD0RlbGVnYXRlUmV2b2tlZAAAAAABAAAAEGRlbGVnYXRlX3Jldm9rZWQAAAABAAAAAAAAAARzZWF0AAAABAAAAAAAAAAB"]),
      options
    );
  }

   static deploy<T = Client>(args: { grid_size: number; player_one: string | Address; player_two: string | Address; match_id: string; grid_rows: number | null; move_seconds: number | null; ranked: boolean | null }, options: MethodOptions & Omit<ContractClientOptions, 'contractId'> & { salt?: Uint8Array; address?: string; } & ({ wasmHash: Uint8Array | string; format?: "hex" | "base64"; externalRef?: never; } | { externalRef: ExternalExecutableRef; wasmHash?: never; format?: never; })): Promise<AssembledTransaction<T>> {
    return ContractClient.deploy(args, options);
  }
  public readonly fromJson = {
    play : this.txFromJson<Result<PlayResult, Error>>,  offer : this.txFromJson<Result<null, Error>>,  accept : this.txFromJson<Result<null, Error>>,  resign : this.txFromJson<Result<null, Error>>,  decline : this.txFromJson<Result<null, Error>>,  is_draw : this.txFromJson<boolean>,  is_over : this.txFromJson<boolean>,  get_score : this.txFromJson<Map<string, number>>,  get_state : this.txFromJson<State>,  play_turn : this.txFromJson<Result<PlayResult, Error>>,  get_points : this.txFromJson<Array<[number, number]>>,  get_winner : this.txFromJson<string | null>,  post_turns : this.txFromJson<Result<null, Error>>,  get_channel : this.txFromJson<Channel>,  get_outcome : this.txFromJson<Outcome>,  start_clock : this.txFromJson<Result<null, Error>>,  get_move_log : this.txFromJson<Array<LoggedMove>>,  open_channel : this.txFromJson<Result<null, Error>>,  set_delegate : this.txFromJson<Result<null, Error>>,  claim_timeout : this.txFromJson<Result<null, Error>>,  get_square_id : this.txFromJson<Result<number, Error>>,  finish_channel : this.txFromJson<Result<null, Error>>,  revoke_delegate : this.txFromJson<Result<null, Error>>,  get_longest_chain : this.txFromJson<Map<string, number>>,  get_answer_seconds : this.txFromJson<number>,  get_square_position : this.txFromJson<Result<[number, number], Error>>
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
   * Build a topics filter row for the "Created" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  createdEventFilter(topicValues?: { player_one?: string | Address; player_two?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Created", topicValues);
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
