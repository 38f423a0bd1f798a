import { type LucideIcon, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { useQueueCommands } from '@/components/queues/use-queue-commands';
import { Modal } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Kbd } from '@/components/ui/kbd';
import { useWorkloadCommands } from '@/components/workloads/use-workload-commands';
import { useShortcut } from '@/lib/client/use-shortcut';

export interface Command {
  key: string;
  icon: LucideIcon;
  label: string;
  hint: string;
  badge?: ReactNode;
  run: () => void;
}

function CommandPalette(): ReactNode {
  const showDialog = useShowDialog();
  const listId = useId();
  const [text, setText] = useState('');
  const [activeKey, setActiveKey] = useState<string>();
  const commands = [...useQueueCommands(text), ...useWorkloadCommands(text)];
  const active = Math.max(
    0,
    commands.findIndex(({ key }) => key === activeKey),
  );

  const run = (command: Command | undefined): void => {
    if (!command) return;
    showDialog(null);
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') run(commands[active]);
    else if (event.key === 'ArrowDown') setActiveKey(commands[(active + 1) % commands.length]?.key);
    else if (event.key === 'ArrowUp') setActiveKey(commands.at(active - 1)?.key);
    else return;
    event.preventDefault();
  };

  return (
    <Modal onClose={() => showDialog(null)}>
      <Dialog.Title className="sr-only">Jump to</Dialog.Title>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search aria-hidden className="text-dim size-4" />
        <input
          role="combobox"
          aria-label="Jump to"
          aria-expanded={commands.length > 0}
          aria-controls={listId}
          aria-activedescendant={commands.length > 0 ? `${listId}-${active}` : undefined}
          placeholder="Type a queue or a job, or an action and a queue"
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
      <ul
        id={listId}
        role="listbox"
        aria-label="Results"
        hidden={commands.length === 0}
        className="overflow-y-auto p-1.5"
      >
        {commands.map((command, index) => (
          <li
            key={command.key}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            onPointerMove={() => setActiveKey(command.key)}
            onClick={() => run(command)}
            className="aria-selected:bg-hover flex h-10 cursor-pointer items-center gap-2.5 rounded-md px-2.5"
          >
            <command.icon aria-hidden className="text-dim size-4 shrink-0" />
            <span className="truncate font-medium">{command.label}</span>
            <span className="text-dim grow text-xs whitespace-nowrap">{command.hint}</span>
            {command.badge}
          </li>
        ))}
      </ul>
      {commands.length === 0 && (
        <p role="status" className="text-soft py-8 text-center">
          Nothing matches.
        </p>
      )}
    </Modal>
  );
}

export function JumpButton(): ReactNode {
  const showDialog = useShowDialog();
  const open = (): void => showDialog(<CommandPalette />);
  useShortcut('k', open, { withCommand: true });
  return (
    <button
      type="button"
      onClick={open}
      aria-keyshortcuts="Control+K Meta+K"
      className="text-dim hover:bg-hover md:bg-canvas flex h-8 shrink-0 items-center gap-2 rounded-md px-2 md:w-52 md:border"
    >
      <Search aria-hidden className="size-4 md:size-3.5" />
      <span className="grow text-left max-md:sr-only">Jump to…</span>
      <Kbd>Ctrl K</Kbd>
    </button>
  );
}
