import { buildAll } from './bundles.js';
import { installDependencies } from './steps.js';

await installDependencies();
await buildAll();
