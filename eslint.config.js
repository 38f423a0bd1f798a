import nextVitals from 'eslint-config-next/core-web-vitals';
import nextTypescript from 'eslint-config-next/typescript';

/** Each folder of `lib` may import those before it. docs/architecture.md says what they are for. */
const SERVER_LAYERS = [
  'model',
  'sheets',
  'kube',
  'store',
  'forecast',
  'schedulers',
  'simulator',
  'stops/resource',
  'cluster',
  'ledger',
  'auth',
  'viewer',
  'operations',
  'stops',
  'forecaster',
  'views',
  'webhooks',
  'controller',
  'install',
  'api',
];
const SCHEDULERS = ['kueue', 'volcano'];
const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**'];
const ANY_SCHEDULER = `(${SCHEDULERS.join('|')})`;

/** Besides its own, the files may import only from these folders. */
function mayImport(files, folders, ...more) {
  const patterns = [
    {
      regex: `^@/(?!(${folders.join('|')})(/|$))`,
      message: 'This import goes against the layers in docs/architecture.md.',
    },
    { regex: `^@/lib/schedulers/${ANY_SCHEDULER}`, message: 'Go through the Scheduler interface.' },
    ...more,
  ];
  return { files, ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

/** For each depth below `folder`, so that a relative path cannot get round the rule. */
function layer(folder, folders, ...more) {
  return [0, 1, 2, 3].map((depth) =>
    mayImport(
      [`${folder}/${'*/'.repeat(depth)}*`],
      [folder, ...folders],
      { regex: `^(\\.\\./){${depth + 1}}`, message: `Outside ${folder}, import from @/.` },
      ...more,
    ),
  );
}

const inLib = (layers) => layers.map((name) => `lib/${name}`);
const SHARED = ['lib/model', 'lib/paths'];
const OTHER_SCHEDULER = {
  regex: `^(\\.\\./)+${ANY_SCHEDULER}`,
  message: 'What two schedulers need lies in shared.',
};

/** A scheduler's name, or the kind or id prefix of one of its queues. */
const PARTICULAR = `Literal[value=/^(${ANY_SCHEDULER}|(cluster|local)queue)(:|$)/i]`;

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
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['{lib,app,components,cli}/**'],
    ignores: [...TESTS, ...SCHEDULERS.map((name) => `lib/schedulers/${name}/**`)],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: PARTICULAR, message: 'Ask the Scheduler or the queue, not its name.' },
        {
          selector: 'ImportExpression[source.value=/^(?!libsql$|pg$|node:)[a-z]/]',
          message:
            'In the split bundle, import() of a CommonJS package gives only `default`. Import a module of ours that imports it.',
        },
      ],
    },
  },
  ...layer('lib/model', ['package.json']),
  ...SERVER_LAYERS.slice(1).flatMap((name, index) =>
    layer(`lib/${name}`, [...SHARED, ...inLib(SERVER_LAYERS.slice(1, index + 1))]),
  ),
  ...layer('lib/server', [...SHARED, ...inLib(SERVER_LAYERS), 'app/api/app']),
  ...layer('lib/stops/resource', [...SHARED, ...inLib(['kube', 'store', 'schedulers'])]),
  ...layer('lib/sheets', ['lib/model']),
  ...layer('lib/store', ['lib/model']),
  ...layer('lib/forecast', ['lib/model']),
  ...layer('lib/schedulers', ['lib/model', 'lib/kube', 'lib/forecast/admission'], OTHER_SCHEDULER),
  mayImport(['lib/paths.ts'], ['lib/model']),
  ...layer('lib/client', SHARED),
  // The browser gets the views' types, and none of their code.
  mayImport(['lib/client/live.tsx'], [...SHARED, 'lib/views/catalog'], {
    regex: '^@/lib/views',
    allowTypeImports: true,
    message: 'Import only types from the server.',
  }),
  ...layer('components', [...SHARED, 'lib/client']),
  ...layer('app', [...SHARED, 'lib/client', 'components']),
  ...layer('app/api', [...SHARED, ...inLib(SERVER_LAYERS)]),
  // The commands reach views and actions through the HTTP API alone, with or without a server.
  ...layer('cli', [
    ...SHARED,
    ...inLib([
      'client',
      'kube',
      'cluster',
      'auth/settings',
      'ledger/settings',
      'sheets',
      'simulator',
      'install',
      'server',
    ]),
  ]),
  mayImport(['cli/demo.ts'], [...SHARED, ...inLib(['kube', 'install', 'server']), 'sandbox']),
  // Stand-ins that shared the product's rules could not show them to be wrong.
  ...layer('sandbox', ['lib/model', 'lib/kube']),
  mayImport(
    ['sandbox/demo/*'],
    ['lib/model', 'lib/kube', 'lib/stops/resource/(schedule-)?definition', 'lib/ledger/entries'],
  ),
];

export default config;
