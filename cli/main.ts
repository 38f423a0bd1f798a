import { Command } from 'commander';
import { isKubeError } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/setup-error';
import { VERSION } from '@/lib/model/version';
import { oneLine } from '@/lib/model/words';
import { registerDemo } from './demo';
import { registerInstall } from './install';
import { registerServe } from './serve';

try {
  const program = new Command('sluice')
    .description('A live console for Kueue and Volcano batch queues')
    .version(VERSION);
  for (const register of [registerServe, registerDemo, registerInstall]) register(program);
  await program.parseAsync();
} catch (error) {
  if (error instanceof SetupError) console.error(`${error.message}\n${error.nextStep}`);
  else console.error(isKubeError(error) ? `error: ${oneLine(error.message)}` : error);
  process.exit(1);
}
