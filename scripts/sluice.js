// The `sluice` command from a checkout: it sets up whatever is missing, then runs in this same process.

import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildAll, buildCommand } from './bundles.js';
import { installDependencies, ROOT } from './steps.js';

await installDependencies();
await (['serve', 'demo'].includes(process.argv[2] ?? '') ? buildAll() : buildCommand());
// npm has moved to the project's folder, but a relative path in a flag means where the person stood.
process.chdir(process.env.INIT_CWD ?? process.cwd());
await import(pathToFileURL(path.join(ROOT, 'dist', 'cli.js')).href);
