// Keeps what only one lazy module needs out of the service worker's copy of the app.

import type { Plugin } from 'vite';

export interface Exclusion {
  plugin: Plugin;
  /** For Workbox's `manifestTransforms`. */
  transform: <Entry extends { url: string }>(entries: Entry[]) => { manifest: Entry[] };
}

/** Leaves out the module whose path ends in `ending`, and every script that the page can reach only through it. */
export function withoutModule(ending: string): Exclusion {
  let unwanted = new Set<string>();
  const plugin: Plugin = {
    name: 'precache-exclusion',
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const others = chunks.filter(({ moduleIds }) => !moduleIds.some((id) => id.endsWith(ending)));
      if (others.length === chunks.length) this.error(`no chunk holds ${ending}`);
      const kept = new Set(others.filter(({ isEntry }) => isEntry));
      for (const { imports, dynamicImports } of kept) {
        const needed = [...imports, ...dynamicImports];
        for (const chunk of others) if (needed.includes(chunk.fileName)) kept.add(chunk);
      }
      unwanted = new Set(chunks.filter((chunk) => !kept.has(chunk)).map(({ fileName }) => fileName));
    },
  };
  return { plugin, transform: (entries) => ({ manifest: entries.filter(({ url }) => !unwanted.has(url)) }) };
}
