const STROOPS_PER_LUMEN = 10_000_000n;

/** As a decimal number, without losing a digit. */
export function inLumens(stroops: bigint): string {
  const fraction = String(stroops % STROOPS_PER_LUMEN).padStart(7, '0');
  return `${stroops / STROOPS_PER_LUMEN}.${fraction}`.replace(/\.?0*$/, '');
}
