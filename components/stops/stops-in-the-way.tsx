import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useShowDialog } from '@/components/ui/dialog-host';
import { stopsInTheWay } from '@/lib/client/stops';
import { listed, plural } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { EndStopDialog } from './end-stop-dialog';

/** For an Open of many queues, some of which a stop keeps stopped. */
export function StopsInTheWay({ queues }: { queues: Queue[] }): ReactNode {
  const showDialog = useShowDialog();
  const stops = stopsInTheWay(queues);
  if (stops.length === 0) return null;
  const opening = plural(queues.filter((queue) => stopsInTheWay([queue]).length > 0).length, 'queue');
  const end = (): void => showDialog(<EndStopDialog stops={stops} opening={opening} />);
  return (
    <Callout tone="amber" action={<Button onClick={end}>End {stops.length > 1 ? 'them' : 'it'}…</Button>}>
      A stop is on {opening}: {listed(stops.map(({ name }) => name))}.
    </Callout>
  );
}
