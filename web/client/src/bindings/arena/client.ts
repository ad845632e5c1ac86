// Generated from arena.wasm by scripts/build-web.sh bindings. Do not edit.
// @ts-nocheck
import {Game, Challenge, Config, Player, Place, ContractEvent} from './types.js';
import {Result, Spec, AssembledTransaction, Client as ContractClient, ClientOptions as ContractClientOptions, MethodOptions, ExternalExecutableRef} from '@stellar/stellar-sdk/contract';
import {Address, xdr} from '@stellar/stellar-sdk';

export interface Client {
  /**
   * Takes your stake, starts the match and its clock, and gives its address.
   */
  accept(args: { player: string | Address; id: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<string, Error>>>;
  /**
   * Credits the stake back to the creator, who must sign until the challenge expires.
   */
  cancel(args: { id: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Credits the stakes of an ended match and rates it. Anyone may call it.
   */
  settle(args: { match_address: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<null, Error>>>;
  /**
   * Pays out all your credit, and gives the amount in the token's smallest unit.
   */
  withdraw(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<bigint, Error>>>;
  /**
   * Takes your stake and gives the challenge's id. Defaults: 6 dots, open to all, you start.
   * stake: 0 to 10^27 of the token's smallest unit (1 XLM is 10000000). move_seconds: 30 to 1209600.
   * expires_at: Unix seconds. grid_size: 2 to 32 dots, for Dots only.
   */
  challenge(args: { creator: string | Address; game: Game; stake: bigint; move_seconds: number; expires_at: bigint; grid_size: number | null; opponent: string | Address | null; creator_starts: boolean | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<Uint8Array, Error>>>;
  /**
   * Those of the last 32 public challenges that are still open, newest first.
   */
  get_lobby(options?: MethodOptions): Promise<AssembledTransaction<Array<Challenge>>>;
  /**
   * The challenge that a match came from.
   */
  get_match(args: { match_address: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Result<Challenge, Error>>>;
  /**
   * The token and the games' code.
   */
  get_config(options?: MethodOptions): Promise<AssembledTransaction<Config>>;
  /**
   * A player's credit, counts and ratings.
   */
  get_player(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<Player>>;
  /**
   * A player's Elo, from 1500.
   */
  get_rating(args: { player: string | Address; game: Game }, options?: MethodOptions): Promise<AssembledTransaction<number>>;
  /**
   * What a player can withdraw, in the token's smallest unit.
   */
  get_balance(args: { player: string | Address }, options?: MethodOptions): Promise<AssembledTransaction<bigint>>;
  /**
   * Up to 20 of a player's matches, newest first. For more, pass the last one's address.
   */
  get_matches(args: { player: string | Address; before: string | Address | null; limit: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<Array<Challenge>, Error>>>;
  /**
   * Any challenge, in the lobby or not.
   */
  get_challenge(args: { id: Uint8Array }, options?: MethodOptions): Promise<AssembledTransaction<Result<Challenge, Error>>>;
  /**
   * Up to 20 of a creator's challenges, oldest first, numbered from 0.
   */
  get_challenges(args: { creator: string | Address; start: number | null; limit: number | null }, options?: MethodOptions): Promise<AssembledTransaction<Result<Array<Challenge>, Error>>>;
  /**
   * King of the Chain: the top ten by squares closed in one turn. grid_size: 2 to 32 dots.
   */
  get_top_chains(args: { grid_size: number }, options?: MethodOptions): Promise<AssembledTransaction<Result<Array<Place>, Error>>>;
  /**
   * The top ten by Elo.
   */
  get_top_ratings(args: { game: Game }, options?: MethodOptions): Promise<AssembledTransaction<Array<Place>>>;
}

export class Client extends ContractClient {
  constructor(public readonly options: ContractClientOptions) {
    super(
      new Spec(["AAAAAAAAAEhUYWtlcyB5b3VyIHN0YWtlLCBzdGFydHMgdGhlIG1hdGNoIGFuZCBpdHMgY2xvY2ssIGFuZCBnaXZlcyBpdHMgYWRkcmVzcy4AAAAGYWNjZXB0AAAAAAACAAAAAAAAAAZwbGF5ZXIAAAAAABMAAAAAAAAAAmlkAAAAAAPuAAAAIAAAAAEAAAPpAAAAEwAAAAM=", "AAAAAAAAAFFDcmVkaXRzIHRoZSBzdGFrZSBiYWNrIHRvIHRoZSBjcmVhdG9yLCB3aG8gbXVzdCBzaWduIHVudGlsIHRoZSBjaGFsbGVuZ2UgZXhwaXJlcy4AAAAAAAAGY2FuY2VsAAAAAAABAAAAAAAAAAJpZAAAAAAD7gAAACAAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAAEZDcmVkaXRzIHRoZSBzdGFrZXMgb2YgYW4gZW5kZWQgbWF0Y2ggYW5kIHJhdGVzIGl0LiBBbnlvbmUgbWF5IGNhbGwgaXQuAAAAAAAGc2V0dGxlAAAAAAABAAAAAAAAAA1tYXRjaF9hZGRyZXNzAAAAAAAAEwAAAAEAAAPpAAAAAgAAAAM=", "AAAAAAAAAExQYXlzIG91dCBhbGwgeW91ciBjcmVkaXQsIGFuZCBnaXZlcyB0aGUgYW1vdW50IGluIHRoZSB0b2tlbidzIHNtYWxsZXN0IHVuaXQuAAAACHdpdGhkcmF3AAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAA+kAAAALAAAAAw==", "AAAAAAAAAPtUYWtlcyB5b3VyIHN0YWtlIGFuZCBnaXZlcyB0aGUgY2hhbGxlbmdlJ3MgaWQuIERlZmF1bHRzOiA2IGRvdHMsIG9wZW4gdG8gYWxsLCB5b3Ugc3RhcnQuCnN0YWtlOiAwIHRvIDEwXjI3IG9mIHRoZSB0b2tlbidzIHNtYWxsZXN0IHVuaXQgKDEgWExNIGlzIDEwMDAwMDAwKS4gbW92ZV9zZWNvbmRzOiAzMCB0byAxMjA5NjAwLgpleHBpcmVzX2F0OiBVbml4IHNlY29uZHMuIGdyaWRfc2l6ZTogMiB0byAzMiBkb3RzLCBmb3IgRG90cyBvbmx5LgAAAAAJY2hhbGxlbmdlAAAAAAAACAAAAAAAAAAHY3JlYXRvcgAAAAATAAAAAAAAAARnYW1lAAAH0AAAAARHYW1lAAAAAAAAAAVzdGFrZQAAAAAAAAsAAAAAAAAADG1vdmVfc2Vjb25kcwAAAAQAAAAAAAAACmV4cGlyZXNfYXQAAAAAAAYAAAAAAAAACWdyaWRfc2l6ZQAAAAAAA+gAAAAEAAAAAAAAAAhvcHBvbmVudAAAA+gAAAATAAAAAAAAAA5jcmVhdG9yX3N0YXJ0cwAAAAAD6AAAAAEAAAABAAAD6QAAA+4AAAAgAAAAAw==", "AAAAAAAAAElUaG9zZSBvZiB0aGUgbGFzdCAzMiBwdWJsaWMgY2hhbGxlbmdlcyB0aGF0IGFyZSBzdGlsbCBvcGVuLCBuZXdlc3QgZmlyc3QuAAAAAAAACWdldF9sb2JieQAAAAAAAAAAAAABAAAD6gAAB9AAAAAJQ2hhbGxlbmdlAAAA", "AAAAAAAAACVUaGUgY2hhbGxlbmdlIHRoYXQgYSBtYXRjaCBjYW1lIGZyb20uAAAAAAAACWdldF9tYXRjaAAAAAAAAAEAAAAAAAAADW1hdGNoX2FkZHJlc3MAAAAAAAATAAAAAQAAA+kAAAfQAAAACUNoYWxsZW5nZQAAAAAAAAM=", "AAAAAAAAAB5UaGUgdG9rZW4gYW5kIHRoZSBnYW1lcycgY29kZS4AAAAAAApnZXRfY29uZmlnAAAAAAAAAAAAAQAAB9AAAAAGQ29uZmlnAAA=", "AAAAAAAAACZBIHBsYXllcidzIGNyZWRpdCwgY291bnRzIGFuZCByYXRpbmdzLgAAAAAACmdldF9wbGF5ZXIAAAAAAAEAAAAAAAAABnBsYXllcgAAAAAAEwAAAAEAAAfQAAAABlBsYXllcgAA", "AAAAAAAAABpBIHBsYXllcidzIEVsbywgZnJvbSAxNTAwLgAAAAAACmdldF9yYXRpbmcAAAAAAAIAAAAAAAAABnBsYXllcgAAAAAAEwAAAAAAAAAEZ2FtZQAAB9AAAAAER2FtZQAAAAEAAAAE", "AAAAAAAAADlXaGF0IGEgcGxheWVyIGNhbiB3aXRoZHJhdywgaW4gdGhlIHRva2VuJ3Mgc21hbGxlc3QgdW5pdC4AAAAAAAALZ2V0X2JhbGFuY2UAAAAAAQAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAAAs=", "AAAAAAAAAFRVcCB0byAyMCBvZiBhIHBsYXllcidzIG1hdGNoZXMsIG5ld2VzdCBmaXJzdC4gRm9yIG1vcmUsIHBhc3MgdGhlIGxhc3Qgb25lJ3MgYWRkcmVzcy4AAAALZ2V0X21hdGNoZXMAAAAAAwAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAZiZWZvcmUAAAAAA+gAAAATAAAAAAAAAAVsaW1pdAAAAAAAA+gAAAAEAAAAAQAAA+kAAAPqAAAH0AAAAAlDaGFsbGVuZ2UAAAAAAAAD", "AAAAAAAAAEZGaXhlcyB0aGUgdG9rZW4ncyBjb250cmFjdCBhbmQgdGhlIGhhc2hlcyBvZiB0aGUgZ2FtZXMnIFdhc20gZm9yIGdvb2QuAAAAAAANX19jb25zdHJ1Y3RvcgAAAAAAAAMAAAAAAAAABXRva2VuAAAAAAAAEwAAAAAAAAAJZG90c193YXNtAAAAAAAD7gAAACAAAAAAAAAAEWNvbm5lY3RfZm91cl93YXNtAAAAAAAD7gAAACAAAAABAAAD6QAAAAIAAAAD", "AAAAAAAAACNBbnkgY2hhbGxlbmdlLCBpbiB0aGUgbG9iYnkgb3Igbm90LgAAAAANZ2V0X2NoYWxsZW5nZQAAAAAAAAEAAAAAAAAAAmlkAAAAAAPuAAAAIAAAAAEAAAPpAAAH0AAAAAlDaGFsbGVuZ2UAAAAAAAAD", "AAAAAAAAAEJVcCB0byAyMCBvZiBhIGNyZWF0b3IncyBjaGFsbGVuZ2VzLCBvbGRlc3QgZmlyc3QsIG51bWJlcmVkIGZyb20gMC4AAAAAAA5nZXRfY2hhbGxlbmdlcwAAAAAAAwAAAAAAAAAHY3JlYXRvcgAAAAATAAAAAAAAAAVzdGFydAAAAAAAA+gAAAAEAAAAAAAAAAVsaW1pdAAAAAAAA+gAAAAEAAAAAQAAA+kAAAPqAAAH0AAAAAlDaGFsbGVuZ2UAAAAAAAAD", "AAAAAAAAAFZLaW5nIG9mIHRoZSBDaGFpbjogdGhlIHRvcCB0ZW4gYnkgc3F1YXJlcyBjbG9zZWQgaW4gb25lIHR1cm4uIGdyaWRfc2l6ZTogMiB0byAzMiBkb3RzLgAAAAAADmdldF90b3BfY2hhaW5zAAAAAAABAAAAAAAAAAlncmlkX3NpemUAAAAAAAAEAAAAAQAAA+kAAAPqAAAH0AAAAAVQbGFjZQAAAAAAAAM=", "AAAAAAAAABNUaGUgdG9wIHRlbiBieSBFbG8uAAAAAA9nZXRfdG9wX3JhdGluZ3MAAAAAAQAAAAAAAAAEZ2FtZQAAB9AAAAAER2FtZQAAAAEAAAPqAAAH0AAAAAVQbGFjZQAAAA==", "AAAAAgAAAAAAAAAAAAAABEdhbWUAAAACAAAAAAAAAAAAAAAERG90cwAAAAAAAAAAAAAAC0Nvbm5lY3RGb3VyAA==", "AAAABAAAAAAAAAAAAAAABUVycm9yAAAAAAAAFgAAABtBIHN0YWtlIGNhbm5vdCBiZSBuZWdhdGl2ZS4AAAAADU5lZ2F0aXZlU3Rha2UAAAAAAAGQAAAANkEgc3Rha2UgaXMgYXQgbW9zdCAxMF4yNyBvZiB0aGUgdG9rZW4ncyBzbWFsbGVzdCB1bml0LgAAAAAADVN0YWtlVG9vTGFyZ2UAAAAAAAGRAAAAMVRoZSBjbG9jayBtdXN0IGdpdmUgMzAgc2Vjb25kcyB0byAxNCBkYXlzIGEgbW92ZS4AAAAAAAAMSW52YWxpZENsb2NrAAABkgAAACJBIGJvYXJkIGhhcyAyIHRvIDMyIGRvdHMgZWFjaCB3YXkuAAAAAAAPSW52YWxpZEdyaWRTaXplAAAAAZMAAAAgQ29ubmVjdCBGb3VyIHRha2VzIG5vIGdyaWQgc2l6ZS4AAAAOR3JpZE5vdEFsbG93ZWQAAAAAAZQAAAA6V2l0aCBhIHN0YWtlLCB0aGUgY2xvY2sgbXVzdCBlbmQgdGhlIG1hdGNoIHdpdGhpbiA5MCBkYXlzLgAAAAAADE1hdGNoVG9vTG9uZwAAAZUAAAAhVGhlIGV4cGlyeSBtdXN0IGJlIGluIHRoZSBmdXR1cmUuAAAAAAAADUludmFsaWRFeHBpcnkAAAAAAAGWAAAAHllvdSBjYW5ub3QgY2hhbGxlbmdlIHlvdXJzZWxmLgAAAAAADVNlbGZDaGFsbGVuZ2UAAAAAAAGXAAAAG1RoZXJlIGlzIG5vIHN1Y2ggY2hhbGxlbmdlLgAAAAAQVW5rbm93bkNoYWxsZW5nZQAAAZgAAAAlWW91IGNhbm5vdCBhY2NlcHQgeW91ciBvd24gY2hhbGxlbmdlLgAAAAAAAAxPd25DaGFsbGVuZ2UAAAGZAAAAI1RoaXMgY2hhbGxlbmdlIGlzIGZvciBzb21lb25lIGVsc2UuAAAAAApOb3RJbnZpdGVkAAAAAAGaAAAAG1RoaXMgY2hhbGxlbmdlIGhhcyBleHBpcmVkLgAAAAAQQ2hhbGxlbmdlRXhwaXJlZAAAAZsAAAApVGhpcyBjaGFsbGVuZ2UgaGFzIGFscmVhZHkgYmVlbiBhY2NlcHRlZC4AAAAAAAAOQ2hhbGxlbmdlVGFrZW4AAAAAAZwAAAAdVGhpcyBjaGFsbGVuZ2Ugd2FzIGNhbmNlbGxlZC4AAAAAAAASQ2hhbGxlbmdlQ2FuY2VsbGVkAAAAAAGdAAAAJFRoaXMgYXJlbmEgZGlkIG5vdCBzdGFydCB0aGF0IG1hdGNoLgAAAAxGb3JlaWduTWF0Y2gAAAGeAAAAG1RoYXQgbWF0Y2ggaXMgbm90IG92ZXIgeWV0LgAAAAAPTWF0Y2hVbmZpbmlzaGVkAAAAAZ8AAAAeVGhhdCBtYXRjaCBpcyBhbHJlYWR5IHNldHRsZWQuAAAAAAAOQWxyZWFkeVNldHRsZWQAAAAAAaAAAAAdVGhlcmUgaXMgbm90aGluZyB0byB3aXRoZHJhdy4AAAAAAAAITm9DcmVkaXQAAAGhAAAAIVRoYXQgcGxheWVyIGlzIG5vdCBpbiB0aGF0IG1hdGNoLgAAAAAAAApOb3RJbk1hdGNoAAAAAAGiAAAAJ09ubHkgYW4gYWNjb3VudCBvciBhIGNvbnRyYWN0IGNhbiBwbGF5LgAAAAASVW5zdXBwb3J0ZWRBZGRyZXNzAAAAAAGjAAAAHVRoZSB0b2tlbiBtdXN0IGJlIGEgY29udHJhY3QuAAAAAAAADEludmFsaWRUb2tlbgAAAaQAAAAeQSBzdG9yZWQgZW50cnkgY2Fubm90IGJlIHJlYWQuAAAAAAAPVW5yZWFkYWJsZUVudHJ5AAAAAaU=", "AAAAAQAAAAAAAAAAAAAABVBsYWNlAAAAAAAAAgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAAAAAAVzY29yZQAAAAAAAAQ=", "AAAAAgAAAAAAAAAAAAAABVN0YWdlAAAAAAAABQAAAAAAAAAAAAAABE9wZW4AAAAAAAAAAAAAAAdFeHBpcmVkAAAAAAAAAAAAAAAACUNhbmNlbGxlZAAAAAAAAAAAAAAAAAAACEFjY2VwdGVkAAAAAAAAAAAAAAAHU2V0dGxlZAA=", "AAAAAQAAAAAAAAAAAAAABkNvbmZpZwAAAAAAAwAAAAAAAAARY29ubmVjdF9mb3VyX3dhc20AAAAAAAPuAAAAIAAAAAAAAAAJZG90c193YXNtAAAAAAAD7gAAACAAAAAAAAAABXRva2VuAAAAAAAAEw==", "AAAAAQAAAAAAAAAAAAAABlBsYXllcgAAAAAABwAAAAAAAAAKY2hhbGxlbmdlcwAAAAAABAAAAAAAAAAMY29ubmVjdF9mb3VyAAAH0AAAAAZSYXRpbmcAAAAAAAAAAAAGY3JlZGl0AAAAAAALAAAAAAAAAARkb3RzAAAH0AAAAAZSYXRpbmcAAAAAAAAAAAAHbWF0Y2hlcwAAAAAEAAAAH05laXRoZXIgYWNjZXB0ZWQgbm9yIGNhbmNlbGxlZC4AAAAAD29wZW5fY2hhbGxlbmdlcwAAAAAEAAAAAAAAABF1bnNldHRsZWRfbWF0Y2hlcwAAAAAAAAQ=", "AAAAAQAAABpDb3VudHMgcmF0ZWQgbWF0Y2hlcyBvbmx5LgAAAAAAAAAAAAZSYXRpbmcAAAAAAAQAAAAAAAAABWRyYXdzAAAAAAAABAAAAAAAAAADZWxvAAAAAAQAAAAAAAAABmxvc3NlcwAAAAAABAAAAAAAAAAEd2lucwAAAAQ=", "AAAABQAAAAAAAAAAAAAAB1NldHRsZWQAAAAAAQAAAAdzZXR0bGVkAAAAAAUAAAAAAAAADW1hdGNoX2FkZHJlc3MAAAAAAAATAAAAAQAAAAAAAAAGd2lubmVyAAAAAAPoAAAAEwAAAAAAAAAAAAAABXJhdGVkAAAAAAAAAQAAAAAAAAAAAAAAC2NyZWF0b3JfZWxvAAAAAAQAAAAAAAAAAAAAAAxvcHBvbmVudF9lbG8AAAAEAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAAB1N0YXJ0ZWQAAAAAAQAAAAdzdGFydGVkAAAAAAUAAAAAAAAAB2NyZWF0b3IAAAAAEwAAAAEAAAAAAAAACG9wcG9uZW50AAAAEwAAAAEAAAAAAAAAAmlkAAAAAAPuAAAAIAAAAAAAAAAAAAAADW1hdGNoX2FkZHJlc3MAAAAAAAATAAAAAAAAAAAAAAAFcmF0ZWQAAAAAAAABAAAAAAAAAAE=", "AAAAAQAAAAAAAAAAAAAACUNoYWxsZW5nZQAAAAAAAA4AAAAAAAAAB2NyZWF0b3IAAAAAEwAAABxXaGVuIHRoZSBjaGFsbGVuZ2Ugd2FzIG1hZGUuAAAAC2NyZWF0b3JfZWxvAAAAAAQAAAAAAAAADmNyZWF0b3Jfc3RhcnRzAAAAAAABAAAAAAAAAApleHBpcmVzX2F0AAAAAAAGAAAAAAAAAARnYW1lAAAH0AAAAARHYW1lAAAAAAAAAAlncmlkX3NpemUAAAAAAAPoAAAABAAAAAAAAAACaWQAAAAAA+4AAAAgAAAAAAAAAA1tYXRjaF9hZGRyZXNzAAAAAAAD6AAAABMAAAAAAAAADG1vdmVfc2Vjb25kcwAAAAQAAAAgV2hvIGlzIGludml0ZWQsIG9yIHdobyBhY2NlcHRlZC4AAAAIb3Bwb25lbnQAAAPoAAAAEwAAAAAAAAAFcmF0ZWQAAAAAAAABAAAAAAAAAAVzdGFnZQAAAAAAB9AAAAAFU3RhZ2UAAAAAAAARRnJvbSBlYWNoIHBsYXllci4AAAAAAAAFc3Rha2UAAAAAAAALAAAAElNldCBvbiBzZXR0bGVtZW50LgAAAAAABndpbm5lcgAAAAAD6AAAABM=", "AAAABQAAAAAAAAAAAAAACUNhbmNlbGxlZAAAAAAAAAEAAAAJY2FuY2VsbGVkAAAAAAAAAgAAAAAAAAAHY3JlYXRvcgAAAAATAAAAAQAAAAAAAAACaWQAAAAAA+4AAAAgAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACVdpdGhkcmF3bgAAAAAAAAEAAAAJd2l0aGRyYXduAAAAAAAAAgAAAAAAAAAGcGxheWVyAAAAAAATAAAAAQAAAAAAAAAGYW1vdW50AAAAAAALAAAAAAAAAAE=", "AAAABQAAAAAAAAAAAAAACkNoYWxsZW5nZWQAAAAAAAEAAAAKY2hhbGxlbmdlZAAAAAAABQAAAAAAAAAHY3JlYXRvcgAAAAATAAAAAQAAAAAAAAAIb3Bwb25lbnQAAAPoAAAAEwAAAAEAAAAAAAAAAmlkAAAAAAPuAAAAIAAAAAAAAAAAAAAABGdhbWUAAAfQAAAABEdhbWUAAAAAAAAAAAAAAAVzdGFrZQAAAAAAAAsAAAAAAAAAAQ=="]),
      options
    );
  }

   static deploy<T = Client>(args: { token: string | Address; dots_wasm: Uint8Array; connect_four_wasm: Uint8Array }, options: MethodOptions & Omit<ContractClientOptions, 'contractId'> & { salt?: Uint8Array; address?: string; } & ({ wasmHash: Uint8Array | string; format?: "hex" | "base64"; externalRef?: never; } | { externalRef: ExternalExecutableRef; wasmHash?: never; format?: never; })): Promise<AssembledTransaction<T>> {
    return ContractClient.deploy(args, options);
  }
  public readonly fromJson = {
    accept : this.txFromJson<Result<string, Error>>,  cancel : this.txFromJson<Result<null, Error>>,  settle : this.txFromJson<Result<null, Error>>,  withdraw : this.txFromJson<Result<bigint, Error>>,  challenge : this.txFromJson<Result<Uint8Array, Error>>,  get_lobby : this.txFromJson<Array<Challenge>>,  get_match : this.txFromJson<Result<Challenge, Error>>,  get_config : this.txFromJson<Config>,  get_player : this.txFromJson<Player>,  get_rating : this.txFromJson<number>,  get_balance : this.txFromJson<bigint>,  get_matches : this.txFromJson<Result<Array<Challenge>, Error>>,  get_challenge : this.txFromJson<Result<Challenge, Error>>,  get_challenges : this.txFromJson<Result<Array<Challenge>, Error>>,  get_top_chains : this.txFromJson<Result<Array<Place>, Error>>,  get_top_ratings : this.txFromJson<Array<Place>>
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
   * Build a topics filter row for the "Settled" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  settledEventFilter(topicValues?: { match_address?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Settled", topicValues);
  }
  /**
   * Build a topics filter row for the "Started" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  startedEventFilter(topicValues?: { creator?: string | Address; opponent?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Started", topicValues);
  }
  /**
   * Build a topics filter row for the "Cancelled" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  cancelledEventFilter(topicValues?: { creator?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Cancelled", topicValues);
  }
  /**
   * Build a topics filter row for the "Withdrawn" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  withdrawnEventFilter(topicValues?: { player?: string | Address }): string[] {
    return this.spec.eventTopicFilter("Withdrawn", topicValues);
  }
  /**
   * Build a topics filter row for the "Challenged" event, for use in `Api.EventFilter.topics` when calling `server.getEvents`. Omitted fields match any value.
   */
  challengedEventFilter(topicValues?: { creator?: string | Address; opponent?: string | Address | null }): string[] {
    return this.spec.eventTopicFilter("Challenged", topicValues);
  }
}
