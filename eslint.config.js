import nextVitals from 'eslint-config-next/core-web-vitals';
import nextTypescript from 'eslint-config-next/typescript';

/** Each folder of `lib` may import those before it. docs/architecture.md says what they are for. */
const SERVER_LAYERS = [
  'model',
  'kube',
  'schedulers',
  'store',
  'cluster',
  'auth',
  'views',
  'actions',
  'controller',
  'install',
  'api',
  'server',
];
const OUTSIDE_LIB = ['app', 'components', 'cli', 'sandbox', 'bench', 'test', 'e2e'];
const SCHEDULER_FOLDERS = {
  regex: '^@/lib/schedulers/(kueue|volcano)',
  message: 'Go through the Scheduler interface.',
};

function mayNotImport(files, folders, ...more) {
  const direction = {
    regex: `^@/(${folders.join('|')})(/|$)`,
    message: 'This import goes against the layers in docs/architecture.md.',
  };
  return {
    files,
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [direction, SCHEDULER_FOLDERS, ...more] }] },
  };
}

const inLib = (layers) => layers.map((layer) => `lib/${layer}`);
const serverOnly = inLib(SERVER_LAYERS.slice(1));

const config = [
  { ignores: ['.next', 'dist', '.cache', 'test-results', 'playwright-report', 'next-env.d.ts'] },
  ...nextVitals,
  ...nextTypescript,
  {
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
    },
  },
  ...SERVER_LAYERS.map((layer, index) =>
    mayNotImport(
      [`lib/${layer}/**`],
      [...inLib(SERVER_LAYERS.slice(index + 1)), 'lib/client', ...OUTSIDE_LIB],
    ),
  ),
  mayNotImport(['lib/client/**'], [...serverOnly, ...OUTSIDE_LIB]),
  mayNotImport(['app/**', 'components/**'], [...serverOnly, ...OUTSIDE_LIB.slice(2)]),
];

export default config;
