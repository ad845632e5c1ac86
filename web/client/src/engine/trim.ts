/** Forgets the oldest entry of a collection that has passed its limit. */
export function trim(collection: Set<string> | Map<string, unknown>, limit: number): void {
  const [oldest] = collection.keys();
  if (collection.size > limit && oldest !== undefined) collection.delete(oldest);
}
