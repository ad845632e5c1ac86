// What the demo needs of a way to reach the devnet. There are two: cli.ts and sdk.ts.

export const PLAYERS = ['alice', 'bob'] as const;
export type Player = (typeof PLAYERS)[number];

/** A contract function's arguments, by name. A player's name stands for their address. */
export type Arguments = Readonly<Record<string, unknown>>;

/** Both players are funded. Alice pays for the upload and the deployment. */
export interface Route {
  /** In stroops. */
  balance(player: Player): Promise<bigint>;
  /** Gives the code's hash. */
  upload(file: string): Promise<string>;
  deploy(wasmHash: string, args: Arguments): Promise<void>;
  /** Prints a call to the match as its user would write it, sends it, and prints the answer. */
  send(player: Player, name: string, args: Arguments): Promise<void>;
  read(name: string): Promise<unknown>;
  address(player: Player): Promise<string>;
}
