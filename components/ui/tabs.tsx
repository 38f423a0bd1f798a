import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useUrlState } from '@/lib/client/url-state';

export interface Tab {
  value: string;
  label: string;
  content: ReactNode;
}

/** The chosen tab is the URL's `tab`. Only its content is mounted. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const current = tabs.find(({ value }) => value === parameters.get('tab')) ?? tabs[0];
  return (
    <Radix.Root
      value={current?.value}
      onValueChange={(value) => updateUrl({ tab: value === tabs[0]?.value ? undefined : value })}
    >
      <Radix.List aria-label={label} className="flex h-10 overflow-x-auto border-b px-1 sm:px-2">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="text-dim hover:text-ink aria-selected:text-ink after:bg-accent relative shrink-0 rounded-md px-2 font-medium -outline-offset-4 after:absolute after:inset-x-2 after:bottom-0 aria-selected:after:h-0.5 sm:px-2.5"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.value} value={tab.value} className="-outline-offset-2">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
