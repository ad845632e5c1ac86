import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const GAME_NAME = '/^(dots|connect.?four)$/i';
const ASK_THE_GAME = "Shared code does not ask which game it has. Give the game's registered object what you need.";

export default defineConfig(
  globalIgnores([
    'target',
    '**/dist',
    '**/test-results',
    '**/playwright-report',
    'web/client/wasm',
    'web/client/src/bindings',
  ]),
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidOperator: true },
      ],
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      '@typescript-eslint/no-floating-promises': [
        'error',
        {
          allowForKnownSafeCalls: [
            { from: 'package', package: 'node:test', name: ['test', 'it', 'describe', 'suite'] },
          ],
        },
      ],
    },
  },
  {
    files: ['web/{app,client}/src/**'],
    ignores: ['web/{app,client}/src/**/games/*/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          `BinaryExpression[operator=/^[!=]==?$/] > Literal[value=${GAME_NAME}]`,
          `SwitchCase > Literal.test[value=${GAME_NAME}]`,
          'BinaryExpression > UnaryExpression[operator="typeof"][argument.name="move"]',
        ].map((selector) => ({ selector, message: ASK_THE_GAME })),
      ],
    },
  },
  {
    // A local game must not download the Stellar SDK, so the engine imports only itself and its Wasm.
    files: ['web/client/src/engine/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(?!dots-and-boxes-client/wasm-source/|\\./|\\.\\./\\.\\./wasm/)' }] },
      ],
    },
  },
);
