// Generated from wild_dots.wasm by scripts/build-web.sh bindings. Do not edit.
// @ts-nocheck
import {Action, OfferKind, State, Outcome, Mode, ContractEvent} from './types.js';
import {Result, Spec, AssembledTransaction, Client as ContractClient, ClientOptions as ContractClientOptions, MethodOptions, ExternalExecutableRef} from '@stellar/stellar-sdk/contract';
import {Address, xdr} from '@stellar/stellar-sdk';

export interface Client {
  /**
   * Takes 1 to 64 actions of one player, all or none. Dots and squares count from 0, and slots are 0 to 2.
   * revision: from get_state.
   */
  act(args: { submitter: string | Address; actions: Array<Action>; revision: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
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
   * All that is public: the actions so far, the open decision and the seals.
   */
  get_state(options?: MethodOptions): Promise<AssembledTransaction<State>>;
  /**
   * The status, the winner and why the match ended.
   */
  get_outcome(options?: MethodOptions): Promise<AssembledTransaction<Outcome>>;
  /**
   * Lets another address move for you until expires_at, in Unix seconds.
   */
  set_delegate(args: { player: string | Address; delegate: string | Address; expires_at: bigint }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Ends a match whose deadline has passed. Anyone may call it.
   */
  claim_timeout(options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Stops your delegate from moving.
   */
  revoke_delegate(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
}

export class Client extends ContractClient {
  constructor(public readonly options: ContractClientOptions) {
    super(
      new Spec(["AAAAAAAAAIBUYWtlcyAxIHRvIDY0IGFjdGlvbnMgb2Ygb25lIHBsYXllciwgYWxsIG9yIG5vbmUuIERvdHMgYW5kIHNxdWFyZXMgY291bnQgZnJvbSAwLCBhbmQgc2xvdHMgYXJlIDAgdG8gMi4KcmV2aXNpb246IGZyb20gZ2V0X3N0YXRlLgAAAANhY3QAAAAAAwAAAAAAAAAJc3VibWl0dGVyAAAAAAAAEwAAAAAAAAAHYWN0aW9ucwAAAAPqAAAH0AAAAAZBY3Rpb24AAAAAAAAAAAAIcmV2aXNpb24AAAPoAAAABAAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAACNPZmZlcnMgYSBEcmF3LCBUYWtlYmFjayBvciBSZW1hdGNoLgAAAAAFb2ZmZXIAAAAAAAACAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAABGtpbmQAAAfQAAAACU9mZmVyS2luZAAAAAAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAADdBY2NlcHRzIHRoZSBvcHBvbmVudCdzIG9mZmVyLiByZXZpc2lvbjogZnJvbSBnZXRfc3RhdGUuAAAAAAZhY2NlcHQAAAAAAAMAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAhyZXZpc2lvbgAAA+gAAAAEAAAAAQAAA+kAAAACAAAAAw==", "AAAAAAAAABNHaXZlcyB1cCB0aGUgbWF0Y2guAAAAAAZyZXNpZ24AAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAACBUdXJucyBkb3duIHRoZSBvcHBvbmVudCdzIG9mZmVyLgAAAAdkZWNsaW5lAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAEhBbGwgdGhhdCBpcyBwdWJsaWM6IHRoZSBhY3Rpb25zIHNvIGZhciwgdGhlIG9wZW4gZGVjaXNpb24gYW5kIHRoZSBzZWFscy4AAAAJZ2V0X3N0YXRlAAAAAAAAAAAAAAEAAAfQAAAABVN0YXRlAAAA", "AAAAAAAAAC9UaGUgc3RhdHVzLCB0aGUgd2lubmVyIGFuZCB3aHkgdGhlIG1hdGNoIGVuZGVkLgAAAAALZ2V0X291dGNvbWUAAAAAAAAAAAEAAAfQAAAAB091dGNvbWUA", "AAAAAAAAAERMZXRzIGFub3RoZXIgYWRkcmVzcyBtb3ZlIGZvciB5b3UgdW50aWwgZXhwaXJlc19hdCwgaW4gVW5peCBzZWNvbmRzLgAAAAxzZXRfZGVsZWdhdGUAAAADAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAACGRlbGVnYXRlAAAAEwAAAAAAAAAKZXhwaXJlc19hdAAAAAAABgAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAFhTZXRzIHVwIGEgbWF0Y2ggb2YgMiB0byA4IGRvdHMgZWFjaCB3YXkuIFBsYXllciBvbmUgc3RhcnRzLiBtb3ZlX3NlY29uZHM6IDMwIHRvIDEyMDk2MDAuAAAADV9fY29uc3RydWN0b3IAAAAAAAAHAAAAAAAAAAlncmlkX3NpemUAAAAAAAAEAAAAAAAAAApwbGF5ZXJfb25lAAAAAAATAAAAAAAAAApwbGF5ZXJfdHdvAAAAAAATAAAAAAAAAAlncmlkX3Jvd3MAAAAAAAPoAAAABAAAAAAAAAAEbW9kZQAAB9AAAAAETW9kZQAAAAAAAAAMbW92ZV9zZWNvbmRzAAAD6AAAAAQAAAAAAAAABnJhbmtlZAAAAAAD6AAAAAEAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAADtFbmRzIGEgbWF0Y2ggd2hvc2UgZGVhZGxpbmUgaGFzIHBhc3NlZC4gQW55b25lIG1heSBjYWxsIGl0LgAAAAANY2xhaW1fdGltZW91dAAAAAAAAAAAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAACBTdG9wcyB5b3VyIGRlbGVnYXRlIGZyb20gbW92aW5nLgAAAA9yZXZva2VfZGVsZWdhdGUAAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAACAAAAAw==", "AAAAAQAAAAAAAAAAAAAABU9mZmVyAAAAAAAAAgAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAARzZWF0AAAABA==", "AAAABQAAAAAAAAAAAAAABUVuZGVkAAAAAAAAAQAAAAVlbmRlZAAAAAAAAAMAAAAAAAAABnN0YXR1cwAAAAAH0AAAAAZTdGF0dXMAAAAAAAAAAAAAAAAAC3dpbm5lcl9zZWF0AAAAA+gAAAAEAAAAAAAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAE=", "AAAAAgAAABJXaHkgYSBtYXRjaCBlbmRlZC4AAAAAAAAAAAAGUmVhc29uAAAAAAAGAAAAAAAAAAAAAAAHTm90T3ZlcgAAAAAAAAAAAAAAAAZQbGF5ZWQAAAAAAAAAAAAAAAAACFJlc2lnbmVkAAAAAAAAAAAAAAAHVGltZW91dAAAAAAAAAAAAAAAAAZBZ3JlZWQAAAAAAAAAAAAAAAAABk5vU2hvdwAA", "AAAAAwAAAAAAAAAAAAAABlN0YXR1cwAAAAAABQAAAAAAAAAKTm90U3RhcnRlZAAAAAAAAQAAAAAAAAAKSW5Qcm9ncmVzcwAAAAAAAgAAAAAAAAADV29uAAAAAAMAAAAAAAAABURyYXduAAAAAAAABAAAAAAAAAAHQWJvcnRlZAAAAAAF", "AAAAAQAAAAAAAAAAAAAAB091dGNvbWUAAAAAAwAAAAAAAAAGcmVhc29uAAAAAAfQAAAABlJlYXNvbgAAAAAAAAAAAAZzdGF0dXMAAAAAB9AAAAAGU3RhdHVzAAAAAAAAAAAABndpbm5lcgAAAAAD6AAAABM=", "AAAABQAAAAAAAAAAAAAAB09mZmVyZWQAAAAAAQAAAAdvZmZlcmVkAAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACEFjY2VwdGVkAAAAAQAAAAhhY2NlcHRlZAAAAAMAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACERlY2xpbmVkAAAAAQAAAAhkZWNsaW5lZAAAAAIAAAAAAAAABHNlYXQAAAAEAAAAAAAAAAAAAAAEa2luZAAAB9AAAAAJT2ZmZXJLaW5kAAAAAAAAAAAAAAE=", "AAAAAgAAAAAAAAAAAAAACU9mZmVyS2luZAAAAAAAAAMAAAAAAAAAAAAAAAREcmF3AAAAAAAAAAAAAAAIVGFrZWJhY2sAAAAAAAAAAAAAAAdSZW1hdGNoAA==", "AAAAAQAAADZPbmUgc2lkZSBvZiB0aGUgdGFibGUuIGB3aW5zYCBjb3VudHMgdGhlIHdob2xlIHNlcmllcy4AAAAAAAAAAAAJU2VhdFN0YXRlAAAAAAAABAAAAAAAAAAIZGVsZWdhdGUAAAPoAAAAEwAAAAAAAAATZGVsZWdhdGVfZXhwaXJlc19hdAAAAAPoAAAABgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAR3aW5zAAAABA==", "AAAAAQAAAEJUaGUgbWF0Y2ggYXJvdW5kIHRoZSBib2FyZC4gYG9mZmVyc2AgaG9sZHMgdGhlIG9wZW4gb2ZmZXIsIGlmIGFueS4AAAAAAAAAAAAKVGFibGVTdGF0ZQAAAAAABwAAAAAAAAAFZHJhd3MAAAAAAAAEAAAAAAAAAApmaXJzdF9zZWF0AAAAAAAEAAAAAAAAAAxtb3ZlX3NlY29uZHMAAAPoAAAABAAAAAAAAAAGb2ZmZXJzAAAAAAPqAAAH0AAAAAVPZmZlcgAAAAAAAAAAAAAHb3V0Y29tZQAAAAfQAAAAB091dGNvbWUAAAAAAAAAAAZyYW5rZWQAAAAAAAEAAAAAAAAABXNlYXRzAAAAAAAD6gAAB9AAAAAJU2VhdFN0YXRlAAAA", "AAAABQAAAAAAAAAAAAAAC0RlbGVnYXRlU2V0AAAAAAEAAAAMZGVsZWdhdGVfc2V0AAAAAwAAAAAAAAAEc2VhdAAAAAQAAAAAAAAAAAAAAAhkZWxlZ2F0ZQAAABMAAAAAAAAAAAAAAApleHBpcmVzX2F0AAAAAAAGAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAAD0RlbGVnYXRlUmV2b2tlZAAAAAABAAAAEGRlbGVnYXRlX3Jldm9rZWQAAAABAAAAAAAAAARzZWF0AAAABAAAAAAAAAAB", "AAAAAgAAAAAAAAAAAAAABE1vZGUAAAACAAAAAAAAAAAAAAAFQ2FyZHMAAAAAAAAAAAAAAAAAAApDaGFyYWN0ZXJzAAA=", "AAAABAAAAAAAAAAAAAAABUVycm9yAAAAAAAANQAAABJUaGUgbWF0Y2ggaXMgb3Zlci4AAAAAAAhHYW1lT3ZlcgAAAGQAAAAoT25seSBhIHBsYXllciBvZiB0aGlzIG1hdGNoIG1heSBkbyB0aGF0LgAAAApOb3RBUGxheWVyAAAAAABlAAAAHkl0IGlzIHRoZSBvdGhlciBwbGF5ZXIncyB0dXJuLgAAAAAAC05vdFlvdXJUdXJuAAAAAGYAAAAaVGhpcyBkZWxlZ2F0ZSBoYXMgZXhwaXJlZC4AAAAAAA9EZWxlZ2F0ZUV4cGlyZWQAAAAAZwAAABhUaGUgZGVhZGxpbmUgaGFzIHBhc3NlZC4AAAAHVG9vTGF0ZQAAAABoAAAALVRoZSBwb3NpdGlvbiBoYXMgY2hhbmdlZCBzaW5jZSB0aGF0IHJldmlzaW9uLgAAAAAAAA1TdGFsZVJldmlzaW9uAAAAAAAAaQAAABxUaGUgdHdvIHBsYXllcnMgbXVzdCBkaWZmZXIuAAAAClNhbWVQbGF5ZXIAAAAAAGoAAAAxVGhlIGNsb2NrIG11c3QgZ2l2ZSAzMCBzZWNvbmRzIHRvIDE0IGRheXMgYSBtb3ZlLgAAAAAAAAxJbnZhbGlkQ2xvY2sAAABrAAAAHUEgcmFua2VkIG1hdGNoIG5lZWRzIGEgY2xvY2suAAAAAAAAEFJhbmtlZE5lZWRzQ2xvY2sAAABsAAAAGFRoaXMgbWF0Y2ggaGFzIG5vIGNsb2NrLgAAAAdOb0Nsb2NrAAAAAG0AAAAgVGhlIGRlYWRsaW5lIGhhcyBub3QgcGFzc2VkIHlldC4AAAAIVG9vRWFybHkAAABuAAAAF1RoZXJlIGlzIG5vIHN1Y2ggb2ZmZXIuAAAAAAdOb09mZmVyAAAAAG8AAAApT25seSB5b3VyIG9wcG9uZW50IGNhbiBhbnN3ZXIgeW91ciBvZmZlci4AAAAAAAAIT3duT2ZmZXIAAABwAAAAHllvdSBoYXZlIG5vIG1vdmUgdG8gdGFrZSBiYWNrLgAAAAAAEU5vdGhpbmdUb1Rha2VCYWNrAAAAAAAAcQAAADFBIHJhbmtlZCBtYXRjaCBoYXMgbm8gdGFrZWJhY2ssIHJlbWF0Y2ggb3IgcmVzZXQuAAAAAAAAC1JhbmtlZE1hdGNoAAAAAHIAAAAjQSByZW1hdGNoIGZvbGxvd3MgYSBmaW5pc2hlZCBtYXRjaC4AAAAADE1hdGNoTm90T3ZlcgAAAHMAAAAoQSBkZWxlZ2F0ZSBjYW5ub3QgYmUgb25lIG9mIHRoZSBwbGF5ZXJzLgAAAA9JbnZhbGlkRGVsZWdhdGUAAAAAdAAAABtUaGF0IGV4cGlyeSBpcyBpbiB0aGUgcGFzdC4AAAAADUludmFsaWRFeHBpcnkAAAAAAAB1AAAAFVlvdSBoYXZlIG5vIGRlbGVnYXRlLgAAAAAAAApOb0RlbGVnYXRlAAAAAAB2AAAAIFRoZSBzdG9yZWQgbWF0Y2ggY2Fubm90IGJlIHJlYWQuAAAAD1VucmVhZGFibGVXb3JsZAAAAAB3AAAAG1RoaXMgbmVlZHMgYW4gb3BlbiBjaGFubmVsLgAAAAAOQ2hhbm5lbE5vdE9wZW4AAAAAAHgAAAAyQSBjaGFubmVsIGhhcyBubyB0YWtlYmFjaywgcmVzZXQgb3IgY2hhbmdlIG9mIGtleS4AAAAAAAxDaGFubmVsSW5Vc2UAAAB5AAAAIkEgY2hhbm5lbCBvcGVucyBvbiBhbiBlbXB0eSBib2FyZC4AAAAAAA1Cb2FyZE5vdEVtcHR5AAAAAAAAegAAACRZb3UgaGF2ZSBvcGVuZWQgdGhlIGNoYW5uZWwgYWxyZWFkeS4AAAANQWxyZWFkeU9wZW5lZAAAAAAAAHsAAAAsVGhhdCBrZXkgaXMgYSBwbGF5ZXIncywgb3IgdGhlIG90aGVyIHNlYXQncy4AAAAKSW52YWxpZEtleQAAAAAAfAAAAB1UaGF0IGxvZyBpcyBub3QgYSBsZWdhbCBnYW1lLgAAAAAAAApJbnZhbGlkTG9nAAAAAAB9AAAAJkEgbG9nIG11c3QgYmUgdHdvIG9yIG1vcmUgd2hvbGUgdHVybnMuAAAAAAANSW5jb21wbGV0ZUxvZwAAAAAAAH4AAAAgVGhhdCBsb2cgaXMgbm90IGEgZmluaXNoZWQgZ2FtZS4AAAANVW5maW5pc2hlZExvZwAAAAAAAH8AAAAqVGhlIHN0b3JlZCBsb2cgaGFzIGF0IGxlYXN0IGFzIG1hbnkgdHVybnMuAAAAAAAIU3RhbGVMb2cAAACAAAAAHVRoZSBjbG9jayBpcyBydW5uaW5nIGFscmVhZHkuAAAAAAAADENsb2NrUnVubmluZwAAAIEAAAAvVGhlIGNsb2NrIGlzIHN0b3BwZWQgd2hpbGUgdGhlIGNoYW5uZWwgaXMgb3Blbi4AAAAADENsb2NrU3RvcHBlZAAAAIIAAAAaVGhhdCBkb3QgaXMgb2ZmIHRoZSBib2FyZC4AAAAAAAtPdXRPZkJvdW5kcwAAAAJYAAAAO0FuIGVkZ2Ugam9pbnMgdHdvIGRvdHMgc2lkZSBieSBzaWRlIG9yIG9uZSBhYm92ZSB0aGUgb3RoZXIuAAAAAAtOb3RBZGphY2VudAAAAAJZAAAAG1RoYXQgZWRnZSBpcyBhbHJlYWR5IGRyYXduLgAAAAAJRWRnZURyYXduAAAAAAACWgAAAC5BIGJvYXJkIG9mIFdpbGQgRG90cyBoYXMgMiB0byA4IGRvdHMgZWFjaCB3YXkuAAAAAAAPSW52YWxpZEdyaWRTaXplAAAAAlsAAAAdVGhhdCBzcXVhcmUgaXMgb2ZmIHRoZSBib2FyZC4AAAAAAAANSW52YWxpZFNxdWFyZQAAAAAAAlwAAAAXUGljayBhIGNoYXJhY3RlciBmaXJzdC4AAAAACVBpY2tGaXJzdAAAAAAAAl0AAAAXU2VhbCB0aHJlZSBjYXJkcyBmaXJzdC4AAAAACVNlYWxGaXJzdAAAAAAAAl4AAAAvQW5zd2VyIHlvdXIgb3Bwb25lbnQncyBjYXJkIGZpcnN0LCBvciBhbGxvdyBpdC4AAAAAC0Fuc3dlckZpcnN0AAAAAl8AAAA2VGhlcmUgaXMgbm8gY2hhcmFjdGVyIHRvIHBpY2sgYW5kIG5vIGhhbmQgdG8gc2VhbCBub3cuAAAAAAANQWxyZWFkeUNob3NlbgAAAAAAAmAAAAArVGhlcmUgaXMgbm90aGluZyBoZXJlIHRoYXQgdGhpcyBjYW4gYW5zd2VyLgAAAAAPTm90aGluZ1RvQW5zd2VyAAAAAmEAAAAWWW91IGhvbGQgbm8gc3VjaCBjYXJkLgAAAAAAC0NhcmROb3RIZWxkAAAAAmIAAAAiVGhhdCBjYXJkIGhhcyBiZWVuIHBsYXllZCBhbHJlYWR5LgAAAAAACUNhcmRTcGVudAAAAAAAAmMAAAA2QSBoYW5kIGhhcyBhdCBsZWFzdCBvbmUgTWluZSwgYW5kIG5vIG90aGVyIGNhcmQgdHdpY2UuAAAAAAALSW52YWxpZEhhbmQAAAACZAAAADlBIE1pbmUgZ29lcyBvZmYgb25seSBvbiBhIHNxdWFyZSB0aGF0IHlvdXIgb3Bwb25lbnQgb3ducy4AAAAAAAAOTm90VGhlaXJTcXVhcmUAAAAAAmUAAAAvQSB2ZXRvZWQgdHVybiBtYXkgbm90IGJlZ2luIHdpdGggdGhlIHNhbWUgZWRnZS4AAAAACkVkZ2VWZXRvZWQAAAAAAmYAAAA9QSBQYXNzIHRha2VzIHRoZSBwbGFjZSBvZiBhIHdob2xlIHR1cm4sIHdoaWxlIGVkZ2VzIGFyZSBsZWZ0LgAAAAAAAApDYW5ub3RQYXNzAAAAAAJnAAAAHVRoYXQgTWluZSBjYW5ub3QgYmUgc2hpZWxkZWQuAAAAAAAADENhbm5vdFNoaWVsZAAAAmgAAAApVGhhdCBjYXJkIGFuZCBzYWx0IGRvIG5vdCBvcGVuIHRoaXMgc2VhbC4AAAAAAAAJV3JvbmdTYWx0AAAAAAACaQAAAB1UaGF0IHNlYWwgaXMgeW91ciBvcHBvbmVudCdzLgAAAAAAAApDb3BpZWRTZWFsAAAAAAJqAAAAHkEgaGFuZCdzIHNsb3RzIGFyZSAwLCAxIGFuZCAyLgAAAAAAC0ludmFsaWRTbG90AAAAAmsAAAAbQSBjYWxsIGhhcyAxIHRvIDY0IGFjdGlvbnMuAAAAABJJbnZhbGlkQWN0aW9uQ291bnQAAAAAAmwAAAAWVGhhdCBpcyBub3QgYW4gYWN0aW9uLgAAAAAAD01hbGZvcm1lZEFjdGlvbgAAAAJt", "AAAAAQAAAAAAAAAAAAAABVN0YXRlAAAAAAAADwAAABdBIGJ5dGUgZm9yIGVhY2ggYWN0aW9uLgAAAAAHYWN0aW9ucwAAAAAOAAAAAAAAAAhkZWFkbGluZQAAA+gAAAAGAAAAAAAAAAhkZWNpc2lvbgAAB9AAAAAIRGVjaXNpb24AAAAAAAAABmhlaWdodAAAAAAABAAAAAAAAAAEbW9kZQAAB9AAAAAETW9kZQAAAA9BY3Rpb25zIHNvIGZhci4AAAAACm1vdmVfY291bnQAAAAAAAQAAAAWQml0IG46IHNlYWwgbiBpcyBvcGVuLgAAAAAABm9wZW5lZAAAAAAABAAAAAAAAAAIcmV2aXNpb24AAAAEAAAAFlNlYWxzIGFyZSBib3VuZCB0byBpdC4AAAAAAAVyb3VuZAAAAAAAAAQAAAAIQnkgc2VhdC4AAAAFc2NvcmUAAAAAAAPqAAAABAAAAChUaHJlZSBmb3IgZWFjaCBzZWF0OyB6ZXJvcyB1bnRpbCBzZWFsZWQuAAAABXNlYWxzAAAAAAAD6gAAA+4AAAAgAAAAAAAAAAZzdGF0dXMAAAAAB9AAAAAGU3RhdHVzAAAAAAAAAAAABXRhYmxlAAAAAAAH0AAAAApUYWJsZVN0YXRlAAAAAAAAAAAABHR1cm4AAAATAAAAAAAAAAV3aWR0aAAAAAAAAAQ=", "AAAABQAAAAAAAAAAAAAABUFjdGVkAAAAAAAAAQAAAAVhY3RlZAAAAAAAAAMAAAAAAAAABHNlYXQAAAAEAAAAAAAAABRJdHMgYnl0ZSBpbiB0aGUgbG9nLgAAAAZhY3Rpb24AAAAAAAQAAAAAAAAAAAAAAAhyZXZpc2lvbgAAAAQAAAAAAAAAAQ==", "AAAAAgAAAEtFZGdlIGlzIHgsIHksIHgsIHkuIEEgY2FyZCBnaXZlcyBpdHMgc2xvdCBhbmQgc2FsdDsgYSBNaW5lIHRoZW4gaXRzIHNxdWFyZS4AAAAAAAAAAAZBY3Rpb24AAAAAAAoAAAAAAAAAAAAAAAdEcmlmdGVyAAAAAAAAAAAAAAAABUp1ZGdlAAAAAAAAAAAAAAAAAAAGU2FwcGVyAAAAAAABAAAAAAAAAARTZWFsAAAAAwAAA+4AAAAgAAAD7gAAACAAAAPuAAAAIAAAAAEAAAAAAAAABEVkZ2UAAAAEAAAABAAAAAQAAAAEAAAABAAAAAEAAAAAAAAABFBhc3MAAAACAAAABAAAA+4AAAAgAAAAAQAAAAAAAAAGU2hpZWxkAAAAAAACAAAABAAAA+4AAAAgAAAAAQAAAAAAAAAEVmV0bwAAAAIAAAAEAAAD7gAAACAAAAABAAAAAAAAAARNaW5lAAAAAwAAAAQAAAPuAAAAIAAAAAQAAAAAAAAAAAAAAAVBbGxvdwAAAA==", "AAAABQAAAAAAAAAAAAAAB0NyZWF0ZWQAAAAAAQAAAAdjcmVhdGVkAAAAAAcAAAAAAAAACnBsYXllcl9vbmUAAAAAABMAAAABAAAAAAAAAApwbGF5ZXJfdHdvAAAAAAATAAAAAQAAAAAAAAAFd2lkdGgAAAAAAAAEAAAAAAAAAAAAAAAGaGVpZ2h0AAAAAAAEAAAAAAAAAAAAAAAEbW9kZQAAB9AAAAAETW9kZQAAAAAAAAAAAAAADG1vdmVfc2Vjb25kcwAAA+gAAAAEAAAAAAAAAAAAAAAGcmFua2VkAAAAAAABAAAAAAAAAAE=", "AAAAAgAAACRXaGF0IHRoZSBwbGF5ZXIgb24gdHVybiBtdXN0IGRlY2lkZS4AAAAAAAAACERlY2lzaW9uAAAACgAAAAAAAAAAAAAABFBpY2sAAAAAAAAAAAAAAARTZWFsAAAAAAAAAAAAAAAETW92ZQAAAAAAAAAAAAAACkFuc3dlclR1cm4AAAAAAAAAAAAAAAAACkFuc3dlclBhc3MAAAAAAAAAAAAAAAAACkFuc3dlck1pbmUAAAAAAAAAAAAAAAAADEFuc3dlclNoaWVsZAAAAAAAAAAAAAAACkFuc3dlclZldG8AAAAAAAAAAAAAAAAACExhc3RDYWxsAAAAAAAAAAAAAAAHTm90aGluZwA="]),
      options
    );
  }

   static deploy<T = Client>(args: { grid_size: number; player_one: string | Address; player_two: string | Address; grid_rows: number | null; mode: Mode; move_seconds: number | null; ranked: boolean | null }, options: MethodOptions & Omit<ContractClientOptions, 'contractId'> & { salt?: Uint8Array; address?: string; } & ({ wasmHash: Uint8Array | string; format?: "hex" | "base64"; externalRef?: never; } | { externalRef: ExternalExecutableRef; wasmHash?: never; format?: never; })): Promise<AssembledTransaction<T>> {
    return ContractClient.deploy(args, options);
  }
  public readonly fromJson = {
    act : this.txFromJson<Result<null, Error>>,  offer : this.txFromJson<Result<null, Error>>,  accept : this.txFromJson<Result<null, Error>>,  resign : this.txFromJson<Result<null, Error>>,  decline : this.txFromJson<Result<null, Error>>,  get_state : this.txFromJson<State>,  get_outcome : this.txFromJson<Outcome>,  set_delegate : this.txFromJson<Result<null, Error>>,  claim_timeout : this.txFromJson<Result<null, Error>>,  revoke_delegate : this.txFromJson<Result<null, Error>>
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
   * Build a topics filter row for the "DelegateRevoked" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  delegateRevokedEventFilter(): string[] {
    return this.spec.eventTopicFilter("DelegateRevoked");
  }
  /**
   * Build a topics filter row for the "Acted" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  actedEventFilter(): string[] {
    return this.spec.eventTopicFilter("Acted");
  }
  /**
   * Build a topics filter row for the "Created" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  createdEventFilter(topicValues?: { player_one?: string | Address; player_two?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Created", topicValues);
  }
}
