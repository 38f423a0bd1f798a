// npm runs this before it packs the project, and in its own clone when it installs from a git URL.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { buildAll } from './bundles.js';
import { installDependencies, ROOT } from './steps.js';

// With --global, npm's own install in the clone leaves the build tools out.
const justInstalled =
  process.env.npm_command !== 'pack' && existsSync(path.join(ROOT, 'node_modules', 'esbuild'));
if (!justInstalled) await installDependencies();
await buildAll();
