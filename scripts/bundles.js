import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { keepTemplates } from '../lib/server/page-templates.js';
import { ROOT, run, whenChanged } from './steps.js';

const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'scripts/bundles.js'];

// Next looks these up as it reads its configuration, and the standalone build leaves them out.
const FOR_CUSTOM_SERVER = ['webpack', '@babel/runtime/package.json'].map(
  (part) => `node_modules/next/dist/compiled/${part}`,
);

/** V8 keeps a script's text, at twice the size if one character is wide. esbuild escapes none in a regular expression. */
function inAscii(/** @type {string} */ code) {
  return code.replace(/[\u0080-\uffff]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * Two libraries bring over a megabyte that Sluice never runs, and that esbuild cannot tell is unused.
 * @type {import('esbuild').Plugin}
 */
const withoutUnusedParts = {
  name: 'without-unused-parts',
  setup(build) {
    build.onLoad({ filter: /zod[/\\]v4[/\\]locales[/\\]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
    build.onLoad({ filter: /client-node[/\\]dist[/\\]gen[/\\]index\.js$/ }, () => ({
      contents: "export { createConfiguration } from './configuration.js'; export * from './servers.js';",
    }));
  },
};

/** @type {import('esbuild').BuildOptions & { write: false }} */
const BUNDLING = {
  absWorkingDir: ROOT,
  // npm installs libsql, with the binary for the platform. pg asks for pg-native only when told to.
  external: ['libsql', 'pg-native'],
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // Less to read at each start, and to keep in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  write: false,
  plugins: [withoutUnusedParts],
  // node-fetch falls back on it only where Node has no URL, and loading it prints a warning from Node 22 on.
  alias: { 'whatwg-url': 'node:url' },
  // Bundled CommonJS libraries still call require for Node's own modules.
  banner: {
    js: "#!/usr/bin/env node\nimport { createRequire as requireFor } from 'node:module';\nconst require = requireFor(import.meta.url);",
  },
  logLevel: 'warning',
};

/**
 * The `sluice` command with the server, as dist/cli.js and the parts that it loads on demand, and the ledger's thread,
 * as dist/ledger.js.
 */
export async function buildCommand() {
  const step = {
    stamp: 'dist/.command-stamp',
    inputs: [...SETTINGS, 'app/api', 'cli', 'lib', 'sandbox'],
    message: 'Building the server',
  };
  await whenChanged(step, async () => {
    const { build } = await import('esbuild');
    const bundles = await Promise.all([
      build({ ...BUNDLING, entryPoints: { cli: 'cli/main.ts' }, splitting: true }),
      build({ ...BUNDLING, entryPoints: { ledger: 'lib/forecaster/worker.ts' } }),
    ]);
    const dist = path.join(ROOT, 'dist');
    mkdirSync(dist, { recursive: true });
    for (const name of readdirSync(dist)) if (name.endsWith('.js')) rmSync(path.join(dist, name));
    for (const file of bundles.flatMap(({ outputFiles }) => outputFiles))
      writeFileSync(file.path, inAscii(file.text));
    chmodSync(path.join(dist, 'cli.js'), 0o755);
  });
}

/** The pages and the route handler, as Next's standalone build in dist/web. */
export async function buildPages() {
  const inputs = [
    ...SETTINGS,
    'next.config.js',
    'postcss.config.js',
    'app',
    'components',
    'public',
    'lib/api/published.ts',
    'lib/client',
    'lib/model',
    'lib/paths.ts',
    'lib/server/page-templates.js',
  ];
  await whenChanged({ stamp: 'dist/.pages-stamp', inputs, message: 'Building the pages' }, async () => {
    run('next', ['build'], { NEXT_TELEMETRY_DISABLED: '1' });
    const web = path.join(ROOT, 'dist', 'web');
    rmSync(web, { recursive: true, force: true });
    // Images are served as they are, so the image library, with its binaries for one platform, is left out.
    // So is webpack itself, of which Next only looks up the small files around it.
    const filter = (/** @type {string} */ file) =>
      !/node_modules[/\\](sharp|@img)$|webpack[/\\]bundle5\.js$/.test(file);
    const copies = {
      '.next/standalone': '',
      '.next/static': '.next/static',
      public: 'public',
      ...Object.fromEntries(FOR_CUSTOM_SERVER.map((part) => [part, part])),
    };
    for (const [from, to] of Object.entries(copies))
      cpSync(path.join(ROOT, from), path.join(web, to), { recursive: true, dereference: true, filter });
    // The command starts Next as a custom server, which reads a configuration file, and not by the build's server.js.
    const { SERVING } = await import('../next.config.js');
    writeFileSync(path.join(web, 'next.config.js'), `export default ${JSON.stringify(SERVING)};\n`);
    rmSync(path.join(web, 'server.js'));
    keepTemplates(web);
  });
}

export async function buildAll() {
  await buildCommand();
  await buildPages();
}
