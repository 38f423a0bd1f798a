import { Boxes } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { CodeBlock } from '@/components/ui/code-block';
import { Dash } from '@/components/ui/count';
import { EmptyState } from '@/components/ui/empty-state';
import { Fetched } from '@/components/ui/fetched';
import { type Column, Table } from '@/components/ui/table';
import { Elapsed } from '@/components/ui/time';
import type { Tone } from '@/components/ui/tone';
import { useUrlState } from '@/lib/client/url-state';
import { useWorkloadLog } from '@/lib/client/workloads';
import type { Workload } from '@/lib/model/workloads/workload';
import type { Pod } from '@/lib/model/workloads/workload-detail';

const TONES: Record<string, Tone> = { Pending: 'amber', Running: 'green', Failed: 'red' };
const LOG_LINES = 500;
// Colour and cursor escape codes, which would show as stray characters.
const TERMINAL_ESCAPE = /\p{Cc}\[[\d;?]*[a-zA-Z]/gu;

function NoPods(): ReactNode {
  return (
    <EmptyState icon={Boxes} title="No pods here">
      A job gets its pods once it is admitted, and may lose them when it ends.
    </EmptyState>
  );
}

export function PodTable({ pods }: { pods: Pod[] }): ReactNode {
  const [, updateUrl] = useUrlState();
  const columns: Column<Pod>[] = [
    {
      title: 'Pod',
      cell: ({ name }) => (
        <p title={name} className="truncate font-medium">
          {name}
        </p>
      ),
    },
    {
      title: 'State',
      className: 'w-28 md:w-[24%]',
      cell: ({ phase, reason, message }) => (
        <div className="flex items-center gap-2">
          <Badge tone={TONES[phase] ?? 'grey'} mark="dot">
            {phase}
          </Badge>{' '}
          <span title={message} className="text-soft truncate text-xs max-md:hidden">
            {reason}
          </span>
        </div>
      ),
    },
    {
      title: 'Node',
      className: 'max-md:hidden',
      fit: { text: ({ node }) => node, most: 20 },
      cell: ({ node }) => (
        <p title={node} className="text-soft truncate">
          {node ?? <Dash />}
        </p>
      ),
    },
    { title: 'Restarts', align: 'right', className: 'w-20 max-md:hidden', cell: ({ restarts }) => restarts },
    {
      title: 'Age',
      align: 'right',
      className: 'w-16 max-sm:hidden',
      cell: ({ createdAt }) => <Elapsed since={createdAt} />,
    },
    {
      title: 'Log',
      header: <span className="sr-only">Log</span>,
      align: 'right',
      className: 'w-18 sm:w-20',
      cell: ({ name, node }) =>
        node && (
          <Button
            variant="ghost"
            aria-label={`Log of ${name}`}
            onClick={() => updateUrl({ tab: 'logs', pod: name })}
          >
            Log
          </Button>
        ),
    },
  ];
  return pods.length > 0 ? (
    <Table label="Pods" columns={columns} rows={pods} rowKey={({ name }) => name} />
  ) : (
    <NoPods />
  );
}

function Picker({
  name,
  label,
  value,
  options,
}: {
  name: string;
  label: string;
  value: string | undefined;
  options: string[];
}): ReactNode {
  const [, updateUrl] = useUrlState();
  return (
    <label className="flex min-w-0 items-center gap-2">
      <span className="font-medium">{label}</span>
      <select
        value={value}
        onChange={({ target }) => updateUrl({ [name]: target.value })}
        className="field h-8 min-w-0"
      >
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

function PodLog({ workload, pod, pods }: { workload: Workload; pod: Pod; pods: Pod[] }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const container = pod.containers.find((name) => name === parameters.get('container')) ?? pod.containers[0];
  const previous = pod.restarts > 0 && parameters.has('previous') ? 'true' : undefined;
  const query = useWorkloadLog(workload, { pod: pod.name, container, previous, lines: LOG_LINES });
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b p-3 sm:px-4">
        <Picker name="pod" label="Pod" value={pod.name} options={pods.map(({ name }) => name)} />
        <Picker name="container" label="Container" value={container} options={pod.containers} />
        {pod.restarts > 0 && (
          <label className="flex items-center gap-2">
            <Checkbox
              checked={Boolean(previous)}
              onChange={(checked) => updateUrl({ previous: checked ? 'true' : undefined })}
            />
            Before the last restart
          </label>
        )}
        <p className="text-dim ml-auto text-xs">The last {LOG_LINES} lines</p>
      </div>
      <Fetched what="the log" query={query}>
        {({ log, cut }) => (
          <div className="space-y-2 p-4">
            {log ? (
              <CodeBlock label="the log" text={log.replace(TERMINAL_ESCAPE, '')} />
            ) : (
              <p className="text-soft">It has written nothing.</p>
            )}
            {cut && (
              <Callout tone="amber">
                These lines are too long to show in full, so the newest are missing.
              </Callout>
            )}
          </div>
        )}
      </Fetched>
    </>
  );
}

export function Logs({ workload, pods }: { workload: Workload; pods: Pod[] }): ReactNode {
  const [parameters] = useUrlState();
  const pod =
    pods.find(({ name }) => name === parameters.get('pod')) ?? pods.find(({ node }) => node) ?? pods[0];
  return pod ? <PodLog workload={workload} pod={pod} pods={pods} /> : <NoPods />;
}
