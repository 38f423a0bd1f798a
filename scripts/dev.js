// It runs the TypeScript as it is, in this same process. Only the ledger's thread runs from the build.

import { buildCommand } from './bundles.js';
import { installDependencies } from './steps.js';

await installDependencies();
await buildCommand();
process.env.NEXT_TELEMETRY_DISABLED = '1';
(await import('tsx/esm/api')).register();
await import(new URL('../cli/dev.ts', import.meta.url).href);
