import type { Command } from 'commander';
import type { QueueStop } from '@/lib/model/stop';
import { REQUESTABLE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import { act } from '../act/act';
import { type ActionFlags, timesOf, withActionOptions } from '../act/flags';
import { timedOut } from '../act/follow';
import { awaitStop, TAKE_EFFECT_MS } from '../act/stops';
import { withApi, withConnectionOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { withSelectionOptions } from './selection-options';

const DESCRIPTIONS: Record<RequestableAction, string> = {
  open: 'accept submissions and start work',
  hold: 'start nothing new; running work goes on',
  close: 'refuse new submissions',
  drain: 'stop running work too',
  delete: 'remove a queue, never by surprise while it has work',
  repair: 'make a queue obey its controller again, where it offers that',
};

async function endStop(api: Api, name: string): Promise<void> {
  await api.post(`stops/${segment(name)}/end`, {});
  const isOver = ({ phase, ending }: QueueStop): boolean =>
    !ending && (phase === 'Ended' || phase === 'Missed');
  const stop = await awaitStop(
    api,
    { name, cluster: undefined },
    isOver,
    AbortSignal.timeout(TAKE_EFFECT_MS),
  );
  const lines = stop.queues.map(
    ({ id, result, message }) => `${referenceTo(id)} ${result.toLowerCase()}${message ? `: ${message}` : ''}`,
  );
  if (!isOver(stop)) throw timedOut('restoring of its queues', lines);
  say(...lines, `queuestop/${name} ended`);
  if (stop.queues.some(({ result }) => result === 'Failed'))
    throw new Failure('failed', 'Not every queue was put back.');
}

export function registerActions(program: Command): void {
  for (const action of REQUESTABLE_ACTIONS) {
    const command = program.command(action).description(DESCRIPTIONS[action]);
    withConnectionOptions(withActionOptions(withSelectionOptions(command), action)).action(
      (words: string[], flags: ActionFlags) => {
        if (words.length === 0 && !flags.all && flags.selector === undefined)
          throw new Failure('usage', `Name the queues to ${action}, or give -l or --all.`);
        // Whole seconds, so that the instant which is echoed is the one which is stored.
        const times = timesOf(flags, Math.floor(Date.now() / 1000) * 1000);
        return withApi(command, (api) => act(api, action, words, flags, times));
      },
    );
  }
  const command = program
    .command('end-stop')
    .description('end a timed stop now, or call it off; its queues go back to how they were')
    .argument('<name>', 'the stop, as "get" shows it');
  withConnectionOptions(command).action((name: string) =>
    withApi(command, (api) => endStop(api, name.replace(/^queuestops?(\.sluice\.dev)?\//, ''))),
  );
}
