import type { Preview } from '@/lib/model/actions/action';
import { capitalize, plural } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { Failure } from '../failure';
import { ask, canAsk, note } from '../output/terminal';
import { referenceTo } from '../queue-names';

/** Anything that kills or strands work needs a name typed. A script needs `--yes` for that, and for a delete. */
export async function confirmOn(
  {
    action,
    subject,
    word,
    deletes = 'a queue',
  }: { action: string; subject: string; word: string; deletes?: string },
  { destructive }: Pick<Preview, 'destructive'>,
  signal: AbortSignal,
): Promise<void> {
  if (!canAsk()) {
    if (!destructive && action !== 'delete') return;
    const harm = destructive ? 'This may stop or strand work' : `This deletes ${deletes}`;
    throw new Failure('usage', `${harm}, and there is no terminal to ask on. Nothing was changed.`, [
      'Add --yes to go ahead.',
    ]);
  }
  note('');
  const agreed = destructive
    ? (await ask(`Type "${word}" to ${action} ${subject}: `, signal)) === word
    : /^y(es)?$/i.test(await ask(`${capitalize(action)} ${subject}? [y/N] `, signal));
  if (!agreed) throw new Failure('failed', 'Not confirmed. Nothing was changed.');
}

export function confirm(
  action: RequestableAction,
  queues: Queue[],
  preview: Preview,
  signal: AbortSignal,
): Promise<void> {
  const only = queues.length === 1 ? queues[0] : undefined;
  const subject = only ? referenceTo(only.id) : plural(queues.length, 'queue');
  return confirmOn({ action, subject, word: only?.name ?? `${action} ${queues.length}` }, preview, signal);
}
