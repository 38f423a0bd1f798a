// `npm run dev`: the demo, with Next's development server. Pages and routes reload, and the cluster keeps running.

import path from 'node:path';
import { Command } from 'commander';
import { registerDemo } from './demo';
import { report } from './failure';

const program = new Command('sluice').exitOverride();
registerDemo(program, { folder: path.join(import.meta.dirname, '..'), dev: true });
try {
  await program.parseAsync(['demo', ...process.argv.slice(2)], { from: 'user' });
} catch (error) {
  process.exit(report(error));
}
