import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import type { QueueDetail } from '@/lib/model/queues/queue';

export function Detail({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[2fr_3fr] gap-3">
      <dt className="text-dim">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function LabelList({ labels }: { labels: Record<string, string> }): ReactNode {
  if (Object.keys(labels).length === 0) return null;
  return (
    <ul aria-label="Labels" className="flex flex-wrap gap-1.5 border-t p-4">
      {Object.entries(labels).map(([key, value]) => (
        <li key={key} className="bg-hover text-soft text-2xs rounded px-1.5 py-0.5 font-mono wrap-anywhere">
          {key}={value}
        </li>
      ))}
    </ul>
  );
}

export function DetailsCard({
  queue: { settings, labels, createdAt, id },
}: {
  queue: QueueDetail;
}): ReactNode {
  return (
    <Card title="Details">
      <dl className="space-y-2 p-4 wrap-anywhere">
        {settings.map(({ name, value }) => (
          <Detail key={name} name={name}>
            {value}
          </Detail>
        ))}
        <Detail name="Created">
          <Ago time={createdAt} />
        </Detail>
        <Detail name="Id">
          <code className="font-mono text-xs">{id}</code>
        </Detail>
      </dl>
      <LabelList labels={labels} />
    </Card>
  );
}
