// Imports between the npm packages. web/app has rules for its own folders, and tests/layers has the crates'.

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    { name: 'client-imports-app', severity: 'error', from: { path: '^web/client/' }, to: { path: '^web/app/' } },
    { name: 'web-imports-tests-or-tools', severity: 'error', from: { path: '^web/' }, to: { path: '^(tests|tools)/' } },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: ['node_modules', '^(tests|tools)/'] },
    exclude: { path: '^web/[^/]+/(dist|wasm)/' },
  },
};
