import type { Command } from 'commander';
import { REQUESTABLE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import { act } from '../act/act';
import { type ActionFlags, timesOf, withActionOptions } from '../act/flags';
import { withApi, withConnectionOptions } from '../backend';
import { Failure } from '../failure';
import { withSelectionOptions } from './selection-options';

const DESCRIPTIONS: Record<RequestableAction, string> = {
  open: 'accept submissions and start work',
  hold: 'start nothing new; running work goes on',
  close: 'refuse new submissions',
  drain: 'stop running work too',
  delete: 'remove a queue, never by surprise while it has work',
  repair: 'make a queue obey its controller again, where it offers that',
};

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
}
