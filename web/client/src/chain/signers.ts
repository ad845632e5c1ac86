// Who signs what in a match.

import { ClientError } from '../engine/errors.ts';
import { badInput, checkOptions, seatOf } from '../engine/input.ts';
import type { Seat, Table } from '../engine/state.ts';
import { keypairOf } from '../network/input.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import type { JoinOptions } from './api.ts';

export interface Actor {
  readonly address: string;
  readonly signer: AnySigner;
}

export interface Signers {
  readonly player?: Actor;
  readonly session?: Actor;
  readonly insist?: boolean;
  readonly stake?: bigint;
  /** The seat that a delegate was told to play, or was first found to. */
  readonly seat?: Seat;
}

export function requireSigner<Given>(signer: Given | undefined): Given {
  if (signer === undefined) throw new ClientError('no-signer', 'Connect a wallet or a key first.');
  return signer;
}

async function actorOf(signer: AnySigner): Promise<Actor> {
  return { address: await addressOf(signer), signer };
}

/** A signer in place of the options would otherwise be ignored, and someone else would sign. */
export function joinOptionsOf(options: JoinOptions): JoinOptions {
  checkOptions(options, 'The options', ['id', 'signer', 'sessionKey', 'instant', 'insist', 'stake']);
  if (options.seat !== undefined) seatOf(options.seat);
  const stake: unknown = options.stake ?? 0n;
  if (typeof stake !== 'bigint' || stake < 0n) throw badInput('"stake" is a bigint of stroops, 0 or more.');
  if ('canSign' in options || 'signTransaction' in options || 'feePayer' in options)
    throw badInput('Give a signer as { signer }.');
  return options;
}

/** What `options` leave out stays as it is. */
export async function withOptions(signers: Signers, options: JoinOptions): Promise<Signers> {
  const { signer, sessionKey, insist = signers.insist, stake = signers.stake } = options;
  const player = signer ? await actorOf(signer) : signers.player;
  const seat = options.seat ?? (signer || sessionKey ? undefined : signers.seat);
  if (sessionKey === null) return { player, insist, stake, seat };
  return {
    player,
    insist,
    stake,
    seat,
    session: sessionKey ? await actorOf(keypairOf(sessionKey.secret)) : signers.session,
  };
}

export function seatHeld({ player }: Signers, { players }: Table): Seat | null {
  return ([0, 1] as const).find((seat) => players[seat] === player?.address) ?? null;
}

/** The seats that these signers could be moving for, in person or as a delegate. */
export function seatsPlayed(signers: Signers, table: Table): Seat[] {
  const held = seatHeld(signers, table);
  if (held !== null) return [held];
  const isOurs = (address?: string): boolean =>
    address !== undefined && (address === signers.player?.address || address === signers.session?.address);
  const named = ([0, 1] as const).filter((seat) => isOurs(table.delegates[seat]?.address));
  return named.filter((seat) => (signers.seat ?? seat) === seat);
}

/** Null for a spectator, and for a delegate of both seats. */
export function seatPlayed(signers: Signers, table: Table): Seat | null {
  const [seat = null, other] = seatsPlayed(signers, table);
  return other === undefined ? seat : null;
}

/** The session key, if it may move for that seat at that time. */
export function delegateFor({ session }: Signers, { delegates }: Table, seat: Seat, now: number): Actor | undefined {
  const delegate = delegates[seat];
  return delegate && delegate.address === session?.address && now <= delegate.expiresAt ? session : undefined;
}

export function requirePlayerAt({ player }: Signers, { players }: Table, seat: Seat): void {
  if (player?.address === players[seat]) return;
  throw new ClientError('no-signer', 'Only the player in that seat can do that.', { address: players[seat] });
}
