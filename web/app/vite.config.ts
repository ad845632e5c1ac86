import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

import { cutFont } from './scripts/font.ts';
import { withoutModule } from './scripts/precache.ts';
import { workersInPage } from './scripts/worker.ts';

/** Every local game loads the frame, these screens and all that they import. As one file they compress better than as twenty. */
const LOCAL_PLAY = /src[\\/](shell|install|screens[\\/](home|new-match|local-match))\.ts$/;
/** What the page shares with its worker, which must load nothing that touches the DOM. */
const ENGINE =
  /client[\\/](dist[\\/]engine[\\/]|wasm[\\/](engine|rules|book))|node_modules[\\/]comlink|base[\\/](book|no-bot)|preload-helper/;
const GROUPS = [
  { name: 'engine', test: ENGINE, priority: 1 },
  { name: 'local', test: LOCAL_PLAY },
];

/** It is larger than the rest of the app, and of no use offline. */
const walletConnect = withoutModule('/src/chain/wallet-connect.ts');

export default defineConfig({
  // Relative addresses and hash routes let the build live in any folder of any static host.
  base: './',
  appType: 'mpa',
  // Some wallet libraries expect Node's name for the global object.
  define: { global: 'globalThis' },
  resolve: { alias: { 'cut-font.woff2': await cutFont() } },
  build: {
    target: 'es2022',
    modulePreload: {
      // Every browser that can run the app preloads modules by itself.
      polyfill: false,
      // Preloading takes a document, which a worker lacks.
      resolveDependencies: (_file, files, { hostId }) => (hostId.includes('.worker') ? [] : files),
    },
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output: { codeSplitting: { groups: GROUPS } } },
  },
  plugins: [
    workersInPage(),
    walletConnect.plugin,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'service-worker',
      filename: 'sw.ts',
      // src/install.ts registers the worker, and public/ holds the manifest.
      injectRegister: false,
      manifest: false,
      // The on-chain code is kept too: an open page may ask for it after the host has replaced it.
      injectManifest: {
        rollupFormat: 'iife',
        globPatterns: ['index.html', 'icon.svg', 'assets/*'],
        // The opening book is large, and must not hold the installation up. src/install.ts asks for it afterwards.
        globIgnores: ['assets/book-*.bin'],
        manifestTransforms: [walletConnect.transform],
      },
    }),
  ],
});
