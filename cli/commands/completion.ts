import { Argument, type Command } from 'commander';
import { pause, systemClock } from '@/lib/model/common/clock';
import { compareNames } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { ScheduleList } from '@/lib/model/stops/schedule';
import type { StopList } from '@/lib/model/stops/stop';
import { commandFirst } from '../arguments';
import { withApi } from '../backend';
import { jobNames } from '../jobs/names';
import { say } from '../output/terminal';
import { referenceTo, shortKind } from '../queue-names';
import { listQueues } from '../select';
import { isPast } from './stops';

/** Each asks `sluice __complete WORDS`, and drops its last line, which is for kubectl. */
const SCRIPTS: Record<string, string[]> = {
  bash: [
    '_sluice() {',
    "  local IFS=$'\\n' words",
    '  IFS=" " read -ra words <<<"${COMP_LINE:0:COMP_POINT}"',
    '  [[ ${COMP_LINE:COMP_POINT-1:1} == " " ]] && words+=("")',
    '  COMPREPLY=($(sluice __complete "${words[@]:1}" 2>/dev/null | grep -v "^:"))',
    '}',
    'complete -o default -F _sluice sluice',
  ],
  zsh: [
    '#compdef sluice',
    '_sluice() {',
    '  compadd -- ${(f)"$(sluice __complete "${(@)words[2,CURRENT]}" 2>/dev/null | grep -v "^:")"} || _files',
    '}',
    'compdef _sluice sluice',
  ],
  fish: [
    'function __sluice_complete',
    '  set -l last (commandline -ct)',
    '  sluice __complete (commandline -opc)[2..-1] "$last" 2>/dev/null | string match -v ":*"',
    'end',
    'complete -c sluice -f -a "(__sluice_complete)"',
  ],
};

// A shell that waits longer than this for a word seems to hang.
const TIMEOUT_MS = 5_000;

async function fromCluster(
  command: Command,
  earlier: string[],
  last: string,
  what: 'queues' | 'namespaces' | 'stops' | 'schedules' | 'jobs',
): Promise<string[]> {
  let words: string[] = [];
  command.configureOutput({ writeErr: () => {} }).parseOptions(earlier);
  // Commander reads the variables only when it runs a command.
  for (const option of command.options) {
    const value = option.envVar && process.env[option.envVar];
    if (value && command.getOptionValueSource(option.attributeName()) !== 'cli')
      command.setOptionValueWithSource(option.attributeName(), value, 'env');
  }
  await withApi(command, async (api) => {
    if (what === 'stops') {
      words = (await api.get<StopList>('stops')).stops
        .filter((stop) => !isPast(stop))
        .map(({ name }) => name);
      return;
    }
    if (what === 'schedules') {
      words = (await api.get<ScheduleList>('schedules')).schedules.map(({ name }) => name);
      return;
    }
    const { namespace } = command.opts<{ namespace?: string }>();
    if (what === 'jobs') {
      words = await jobNames(api, namespace ?? api.usualNamespace, last);
      return;
    }
    const { queues } = await listQueues(api);
    words = queues.flatMap((queue) => {
      if (what === 'namespaces') return queue.namespace ?? [];
      if (namespace && queue.namespace && queue.namespace !== namespace) return [];
      const label = namespace ? queue.name : queueLabel(queue.id);
      const short = `${shortKind(queue)}/${label}`;
      return last ? [short, label, ...(last.includes('/') ? [referenceTo(queue.id)] : [])] : [short];
    });
  });
  return words;
}

async function candidates(program: Command, words: string[]): Promise<string[]> {
  const last = words.at(-1) ?? '';
  const [name = '', ...earlier] = commandFirst(words.slice(0, -1));
  const command = program.commands.find((one) => one.name() === name || one.aliases().includes(name));
  const help = program.createHelp();
  if (!command) return help.visibleCommands(program).map((one) => one.name());
  const option = command.options.find(
    ({ long, short, required }) => required && [long, short].includes(earlier.at(-1) ?? ''),
  );
  if (option?.long === '--namespace' && command.options.some(({ long }) => long === '--server'))
    return fromCluster(command, earlier.slice(0, -1), last, 'namespaces');
  if (option) return option.argChoices ?? [];
  if (last.startsWith('-')) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  const [argument] = command.registeredArguments;
  if (argument?.name() === 'stop') return fromCluster(command, earlier, last, 'stops');
  if (argument?.name() === 'job') return fromCluster(command, earlier, last, 'jobs');
  if (argument?.name() === 'schedule') return fromCluster(command, earlier, last, 'schedules');
  return argument?.variadic ? fromCluster(command, earlier, last, 'queues') : (argument?.argChoices ?? []);
}

/** In the form that kubectl takes from a plugin: a word to a line, then a directive. It never fails. */
export async function complete(program: Command, words: string[]): Promise<void> {
  const givingUp = pause(systemClock, TIMEOUT_MS).then((): string[] => []);
  const all = await Promise.race([candidates(program, words).catch(() => []), givingUp]);
  const found = [...new Set(all)].filter((word) => word.startsWith(words.at(-1) ?? '')).sort(compareNames);
  // 4 tells the shell not to offer files.
  say(...found, found.length > 0 ? ':4' : ':0');
}

export function registerCompletion(program: Command): void {
  program
    .command('completion')
    .description('print the completion script of a shell')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: string) => say(...(SCRIPTS[shell] ?? [])));
}
