// Finds a free pooled match. Starting a game never deploys one, so that is a cost which the player is asked about.

import type { Board, PooledMatch } from '../arena/live-types.ts';
import { formatAmount, LUMENS } from '../engine/amount.ts';
import { ClientError } from '../engine/errors.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Preset } from '../live/api.ts';
import { presetFromWire, type WirePreset } from '../live/preset.ts';
import type { AnySigner } from '../network/signer.ts';
import type { Setting } from './setting.ts';
import { boardOf } from './terms.ts';

const PAGE = 20;
const MAX_PAGES = 16;

/** No pooled match is free for this preset. Nothing was paid. Try again later, or call `Rated.addMatch`. */
export class NoFreeMatch extends ClientError {
  override readonly name = 'NoFreeMatch';
  readonly preset: Preset;
  /** The most that `addMatch` would cost now, in stroops. */
  readonly fee: bigint;

  constructor(preset: Preset, fee: bigint, address: string) {
    const price = `Making one available costs up to ${formatAmount(fee, LUMENS)}.`;
    super('not-found', `The arena has no free match for this board now. ${price}`, { address });
    this.preset = preset;
    this.fee = fee;
  }
}

interface Search {
  readonly size: number;
  readonly free?: string;
  /** One that only lacks a renewal. */
  readonly lapsing?: string;
}

const randomBelow = (count: number): number => Math.floor(Math.random() * count);

/** It picks at random, so that starts in one ledger seldom want the same match. */
async function search({ arena, network }: Setting, board: Board, except?: ReadonlySet<string>): Promise<Search> {
  const first = await arena.getPool(board);
  const { size } = first;
  const pages = Math.ceil(size / PAGE);
  const firstPage = randomBelow(pages);
  const isIdle = ({ freeAt, matchAddress }: PooledMatch): boolean =>
    freeAt !== null && freeAt <= network.now() && except?.has(matchAddress) !== true;
  let lapsing: string | undefined;
  for (let read = 0; read < Math.min(pages, MAX_PAGES); read++) {
    const start = ((firstPage + read) % pages) * PAGE;
    const idle = (start === 0 ? first : await arena.getPool(board, { start })).matches.filter(isIdle);
    const ready = idle.filter(({ needsRenewal }) => !needsRenewal);
    if (ready.length > 0) return { size, free: ready[randomBelow(ready.length)]?.matchAddress };
    lapsing ??= idle[0]?.matchAddress;
  }
  return { size, lapsing };
}

/** Gives its address, or rejects as `NoFreeMatch`. */
export async function freeMatch(setting: Setting, preset: WirePreset, except?: ReadonlySet<string>): Promise<string> {
  const { arena, key } = setting;
  const board = boardOf(preset);
  const { size, free, lapsing } = await search(setting, board, except);
  if (free !== undefined) return free;
  const { fee } = await (lapsing ? arena.quoteRenewMatch(lapsing, key) : arena.quoteAddMatch(board, size, key));
  throw new NoFreeMatch(presetFromWire(preset), fee, arena.address);
}

/** Pays nothing if one has become free meanwhile. */
export async function addMatch(
  setting: Setting,
  preset: WirePreset,
  signer: AnySigner,
  options?: ActionOptions,
): Promise<void> {
  const { arena } = setting;
  const board = boardOf(preset);
  const { size, free, lapsing } = await search(setting, board);
  if (free !== undefined) return;
  await (lapsing ? arena.renewMatch(lapsing, signer, options) : arena.addMatch(board, size, signer, options));
}
