// It runs the TypeScript as it is, in this same process, so there is nothing to build.

import { installDependencies } from './steps.js';

await installDependencies();
process.env.NEXT_TELEMETRY_DISABLED = '1';
(await import('tsx/esm/api')).register();
await import(new URL('../cli/dev.ts', import.meta.url).href);
