import { type Command, Option } from 'commander';
import { withApi, withConnectionOptions } from '../backend';
import { type OutputFlags, outputOption } from '../output/formats';
import { createSchedule, editSchedule, skipWindow, switchSchedule } from '../schedules/change';
import { type ChangeFlags, type RepeatFlags, withChangeOptions, withRepeatOptions } from '../schedules/flags';
import { listSchedules, listWindows, showSchedule, type WindowsFlags } from '../schedules/show';
import { withSelectionOptions } from './selection-options';

const NAME_HELP = 'its name, as "schedules" lists it';

const SWITCHES = {
  suspend: 'start no more windows; one that is under way goes on',
  resume: 'start the windows of a suspended schedule again',
  delete: 'remove a schedule; a window that is under way ends',
} as const;

export function registerSchedules(program: Command): void {
  const list = program
    .command('schedules')
    .description('list the repeating stops, or show one with its next windows')
    .argument('[schedule]', NAME_HELP)
    .addOption(outputOption('name'));
  withConnectionOptions(list).action((name: string | undefined, flags: OutputFlags) =>
    withApi(list, (api) => (name === undefined ? listSchedules(api, flags) : showSchedule(api, name, flags))),
  );

  const windows = program
    .command('windows')
    .description('list the coming windows of all stops and schedules, or export them as iCalendar')
    .option('--from <time>', 'a day or a time; now, unless given')
    .option('--to <time>', 'a day, a time, or a duration after --from; 90d, unless given')
    .option('--schedule <name>', 'only the windows of this schedule')
    .addOption(new Option('-o, --output <format>', 'output format').choices(['json', 'yaml', 'ics']));
  withConnectionOptions(windows).action((flags: WindowsFlags) =>
    withApi(windows, (api) => listWindows(api, flags)),
  );

  const create = program
    .command('create-schedule')
    .description('hold, close or drain queues in a window that repeats')
    .option('--name <name>', 'what to call the schedule')
    .addOption(
      new Option('--all', 'every queue that there is now, or every one of the kind or namespace').conflicts(
        'selector',
      ),
    );
  withConnectionOptions(withRepeatOptions(withSelectionOptions(create))).action(
    (words: string[], flags: RepeatFlags) => withApi(create, (api) => createSchedule(api, words, flags)),
  );

  const edit = program
    .command('edit-schedule')
    .description('change what the flags give, and keep the rest')
    .argument('<schedule>', NAME_HELP)
    .argument('[queue...]', 'its queues from now on')
    .addOption(new Option('--no-drain', 'stay a hold').conflicts('drainAt'));
  withConnectionOptions(withRepeatOptions(edit)).action((name: string, words: string[], flags: RepeatFlags) =>
    withApi(edit, (api) => editSchedule(api, name, words, flags)),
  );

  const onOne = (name: string, description: string): Command =>
    withConnectionOptions(
      withChangeOptions(program.command(name).description(description).argument('<schedule>', NAME_HELP)),
    );
  const skip = onOne('skip-window', "call off a schedule's next window");
  skip.action((name: string, flags: ChangeFlags) => withApi(skip, (api) => skipWindow(api, name, flags)));
  for (const verb of ['suspend', 'resume', 'delete'] as const) {
    const command = onOne(`${verb}-schedule`, SWITCHES[verb]);
    command.action((name: string, flags: ChangeFlags) =>
      withApi(command, (api) => switchSchedule(api, verb, name, flags)),
    );
  }
}
