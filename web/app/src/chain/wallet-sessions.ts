// WalletConnect's sessions expire after a week. The Wallets Kit never drops one that has, and signs through the first
// that it has saved for an address.

export interface SavedSession {
  readonly publicKey: string;
  readonly topic: string;
}

export interface KnownSession {
  readonly topic: string;
  /** In Unix seconds. */
  readonly expiry: number;
}

/** The saved sessions that WalletConnect still has, the newest first. */
export function liveSessions(
  saved: readonly SavedSession[],
  known: readonly KnownSession[],
  nowSeconds: number,
): SavedSession[] {
  return known
    .filter(({ expiry }) => expiry > nowSeconds)
    .sort((one, other) => other.expiry - one.expiry)
    .flatMap(({ topic }) => saved.filter((session) => session.topic === topic));
}
