// Imports between the npm packages, and circles anywhere. web/app has rules for its own folders, and tests/layers has the crates'.

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    { name: 'client-imports-app', severity: 'error', from: { path: '^web/client/' }, to: { path: '^web/app/' } },
    { name: 'web-imports-tests-or-tools', severity: 'error', from: { path: '^web/' }, to: { path: '^(tests|tools)/' } },
    { name: 'scripts-use-exports', severity: 'error', from: { path: '^scripts/' }, to: { path: '^web/client/src/' } },
    { name: 'circular', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    // An import of types alone counts too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: ['node_modules', '^tools/'] },
    exclude: { path: '^web/[^/]+/(dist|wasm)/' },
  },
};
