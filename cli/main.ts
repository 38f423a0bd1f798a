import path from 'node:path';
import { Command } from 'commander';
import { VERSION } from '@/lib/model/common/version';
import { asCommanderWants } from './arguments';
import { report } from './failure';

/** Loaded on demand, so that the other commands start quickly. */
async function registerServerCommands(program: Command): Promise<void> {
  const [{ registerServe }, { registerDemo }, { registerInstall }] = await Promise.all([
    import('./serve'),
    import('./demo'),
    import('./install'),
  ]);
  program.commandsGroup('Run Sluice:');
  for (const register of [registerServe, registerDemo, registerInstall]) register(program);
}

/** Resolves to whether the command has ended. A server goes on by itself. */
async function run(typed: string[]): Promise<boolean> {
  const asPlugin = path.basename(process.argv[1] ?? '').startsWith('kubectl-');
  const program = new Command(asPlugin ? 'kubectl sluice' : 'sluice')
    .description('A live console for Kueue and Volcano batch queues')
    .version(VERSION)
    .exitOverride()
    .commandsGroup('Work with queues:');
  // A server starts sooner without the other commands.
  if (typed[0] === 'serve') {
    (await import('./serve')).registerServe(program);
    await program.parseAsync(asCommanderWants(typed), { from: 'user' });
    return false;
  }
  const { CLIENT_COMMANDS, complete } = await import('./commands');
  for (const register of CLIENT_COMMANDS) register(program);
  const completing = typed[0] === '__complete';
  const words = completing ? typed.slice(1) : asCommanderWants(typed);
  const [name] = words;
  const isClient = program.commands.some((one) => [one.name(), ...one.aliases()].includes(name ?? ''));
  if (!isClient && name !== '--version') await registerServerCommands(program);
  await (completing ? complete(program, words) : program.parseAsync(words, { from: 'user' }));
  return isClient || completing;
}

/** Exits once all output is flushed, which can take a while on a pipe. */
function exit(code: number): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
}

// A reader that closes the pipe early, such as `head`, must not end an action halfway.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code !== 'EPIPE') process.exitCode = 1;
  });
}
try {
  if (await run(process.argv.slice(2))) exit(Number(process.exitCode ?? 0));
} catch (error) {
  exit(report(error));
}
