// Imports point down this list, never up. Any other folder of src/ is a feature, level with the screens.
const LAYERS = ['input', 'view', 'chain', 'match', 'store', 'games', 'base'];

const within = (folders) => `^src/(${folders.join('|')})/`;
const ON_CHAIN = within(['chain', 'screens/chain']);

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...LAYERS.map((layer, depth) => ({
      name: `${layer}-imports-upward`,
      severity: 'error',
      from: { path: within([layer]) },
      to: { path: '^src/', pathNot: within(LAYERS.slice(depth)) },
    })),
    {
      name: 'screen-imports-upward',
      severity: 'error',
      from: { path: '^src/.+/' },
      to: { path: '^src/[^/]+$' },
    },
    {
      name: 'game-imported-directly',
      comment: 'Reach a game through the registry.',
      severity: 'error',
      from: { path: '^src/(games/[^/]+/|)', pathNot: '^src/games/registry[.]ts$' },
      to: { path: '^src/games/[^/]+/', pathNot: '^src/$1[^/]+$' },
    },
    {
      name: 'stellar-sdk-in-local-play',
      comment: 'Reach the chain with import(), so that a local game does not download it.',
      severity: 'error',
      from: { path: '^src/', pathNot: ON_CHAIN },
      to: {
        path: [ON_CHAIN, '@stellar/', '@creit[.]tech/', 'client/dist/index[.]'],
        dependencyTypesNot: ['dynamic-import', 'type-only'],
      },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: '^[.][.]/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['browser', 'import', 'default'] },
  },
};
