import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';
import { useQueueCommands } from '@/components/queues/use-queue-commands';
import { Modal } from '@/components/ui/dialog';
import { takeFocus, useShowDialog } from '@/components/ui/dialog-host';
import { Kbd } from '@/components/ui/kbd';
import { useUnqueuedCommands } from '@/components/workloads/use-unqueued-commands';
import { useWorkloadCommands } from '@/components/workloads/use-workload-commands';
import { useCanAct } from '@/lib/client/queries';
import { LIMITS } from '@/lib/model/common/limits';
import { paths } from '@/lib/paths';
import type { Command } from './command';
import { useSections } from './navigation';

function usePageCommands(search: string): Command[] {
  const router = useRouter();
  return useSections()
    .filter(({ label }) => label.toLowerCase().startsWith(search))
    .map(({ label, icon, href }) => ({ key: href, icon, label, run: () => router.push(href) }));
}

interface OptionProps {
  id: string;
  command: Command;
  active: boolean;
  onPoint: () => void;
  onRun: () => void;
}

function Option({ id, command, active, onPoint, onRun }: OptionProps): ReactNode {
  const { icon: Icon, label, hint, badge, disabled } = command;
  return (
    <div
      id={id}
      role="option"
      aria-selected={active}
      aria-disabled={disabled || undefined}
      onPointerMove={onPoint}
      onClick={onRun}
      className="aria-selected:bg-hover aria-disabled:text-dim flex min-h-9 cursor-pointer scroll-my-8 items-center gap-2.5 rounded-md px-2.5 py-1 aria-disabled:cursor-not-allowed"
    >
      <Icon aria-hidden className="text-dim size-4 shrink-0" />
      <span className="flex min-w-0 grow flex-wrap items-baseline gap-x-2.5">
        <span className="truncate font-medium">{label}</span>{' '}
        <span className="text-dim text-xs wrap-anywhere">{hint}</span>
      </span>{' '}
      {badge}
    </div>
  );
}

/** What was typed before the palette's code came. */
export interface Typed {
  text: string;
  /** How far the arrow keys went down. */
  moves: number;
  entered: boolean;
}

export function CommandPalette({ typed }: { typed: Typed }): ReactNode {
  const showDialog = useShowDialog();
  const canAct = useCanAct();
  const listId = useId();
  const [text, setText] = useState(typed.text);
  const [activeKey, setActiveKey] = useState<string>();
  const search = text.trim().toLowerCase();
  const queues = useQueueCommands(search);
  const workloads = useWorkloadCommands(search);
  const unqueued = useUnqueuedCommands(search);
  const router = useRouter();
  const found = Object.entries({
    Pages: usePageCommands(search),
    Queues: queues.visits,
    Actions: [...queues.actions, ...workloads.actions],
    Workloads: workloads.visits,
    'Jobs and pods': unqueued.visits,
  }).filter(([, members]) => members.length > 0);
  const searching = workloads.searching || unqueued.searching;
  const amongDeleted: Command = {
    key: 'deleted',
    icon: Search,
    label: 'Look among deleted jobs',
    run: () => router.push(paths.workloads({ q: search, past: 'true' })),
  };
  const groups: typeof found = found.length > 0 || searching ? found : [['The past', [amongDeleted]]];
  const commands = groups.flatMap(([, members]) => members);
  const [moves, setMoves] = useState(typed.moves);
  if (moves !== 0) {
    setActiveKey(commands.at(moves % commands.length)?.key);
    setMoves(0);
  }
  const active = Math.max(
    0,
    commands.findIndex(({ key }) => key === activeKey),
  );
  const activeId = commands.length > 0 ? `${listId}-${active}` : undefined;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);

  const run = (command: Command | undefined): void => {
    if (!command || command.disabled) return;
    showDialog(null);
    command.run();
  };
  const enter = useEffectEvent(() => run(commands[active]));
  useEffect(() => {
    if (typed.entered) enter();
  }, [typed]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') run(commands[active]);
    else if (event.key === 'ArrowDown') setActiveKey(commands[(active + 1) % commands.length]?.key);
    else if (event.key === 'ArrowUp') setActiveKey(commands.at(active - 1)?.key);
    else return;
    event.preventDefault();
  };
  const empty =
    found.length === 0 && (searching ? 'Searching…' : ['Nothing matches.', ...unqueued.gaps].join(' '));

  return (
    <Modal
      onClose={() => showDialog(null)}
      // Radix would select the text, and the next key would replace it.
      onOpenAutoFocus={(event) => event.preventDefault()}
    >
      <Dialog.Title className="sr-only">Jump to</Dialog.Title>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search aria-hidden className="text-dim size-4" />
        <input
          ref={takeFocus}
          role="combobox"
          aria-label="Jump to"
          aria-expanded={commands.length > 0}
          aria-controls={listId}
          aria-activedescendant={activeId}
          placeholder="Find a page, a queue or a job"
          maxLength={LIMITS.searchLength}
          spellCheck={false}
          autoCapitalize="none"
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setActiveKey(undefined);
          }}
          onKeyDown={onKeyDown}
          className="h-12 min-w-0 grow text-[15px] outline-none"
        />
        <Kbd>Esc</Kbd>
      </div>
      <div
        id={listId}
        role="listbox"
        aria-label="Results"
        hidden={commands.length === 0}
        className="overflow-y-auto p-1.5"
      >
        {groups.map(([name, members]) => (
          <div key={name} role="group" aria-label={name}>
            <p aria-hidden className="text-dim px-2.5 pt-1.5 pb-1 text-xs font-medium">
              {name}
            </p>
            {members.map((command) => (
              <Option
                key={command.key}
                id={`${listId}-${commands.indexOf(command)}`}
                command={command}
                active={command === commands[active]}
                onPoint={() => setActiveKey(command.key)}
                onRun={() => run(command)}
              />
            ))}
          </div>
        ))}
      </div>
      <p role="status" className="text-soft px-4 py-6 text-center wrap-anywhere empty:p-0">
        {workloads.failure ? `Could not search the workloads: ${workloads.failure}` : empty}
      </p>
      {canAct && (
        <p className="bg-subtle text-dim border-t px-4 py-2 text-xs">
          To act, add a verb: hold, close, drain, open or delete a queue; suspend, resume, move, prioritize or
          cancel a job.
        </p>
      )}
    </Modal>
  );
}
