import { formatAmount, LUMENS } from 'dots-and-boxes-client/engine';

/** Shortens an address to `GABC…WXYZ`. Any other text, such as a player's name, stays whole. */
export const shortAddress = (text: string): string =>
  text.replace(/^([GC][A-Z2-7]{3})[A-Z2-7]{48}([A-Z2-7]{4})$/, '$1…$2');

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Stroops as XLM. The engine must have loaded. */
export const xlm = (stroops: bigint): string => formatAmount(stroops, LUMENS);

/** Time left, as a clock shows it: `0:42`, `3h 05m`, `2d 4h`. */
export function clockFace(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const two = (part: number): string => String(Math.floor(part) % 60).padStart(2, '0');
  if (left >= 86_400) return `${Math.floor(left / 86_400)}d ${Math.floor(left / 3600) % 24}h`;
  if (left >= 3600) return `${Math.floor(left / 3600)}h ${two(left / 60)}m`;
  return `${Math.floor(left / 60)}:${two(left)}`;
}
