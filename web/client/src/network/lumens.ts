const STROOPS_PER_LUMEN = 10_000_000n;

/** In the form that the Stellar SDK takes for a payment's amount. */
export function inLumens(stroops: bigint): string {
  const fraction = String(stroops % STROOPS_PER_LUMEN).padStart(7, '0');
  return `${stroops / STROOPS_PER_LUMEN}.${fraction}`.replace(/\.?0*$/, '');
}
