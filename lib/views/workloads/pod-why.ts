import { formatNumber, plural } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import type { Pod } from '@/lib/model/workloads/workload-detail';

/** From "0/3 nodes are available: 3 node(s) had untolerated taint {gpu: true}. preemption: ...", the causes. */
function causesIn(message: string): string {
  return message
    .replace(/^0\/\d+ nodes are (?:un)?available: /, '')
    .replace(/\.? (?:no new claims to deallocate, )?preemption: .*$/s, '')
    .replace(/\.$/, '');
}

function sentence(count: number, all: Pod[], doing: string, cause: string | undefined): string {
  return `${formatNumber(count)} of ${plural(all.length, 'pod')} ${doing}${cause ? `: ${cause}` : ''}.`;
}

/** Why admitted work does not run, as far as its pods tell. */
export function whyFromPods(pods: Pod[]): Why | undefined {
  const live = pods.filter(({ phase }) => phase === 'Pending' || phase === 'Running');
  const telling = (some: Pod[]): Pod | undefined => some.find(({ reason }) => reason) ?? some[0];
  const unplaced = live.filter(({ node }) => !node);
  if (unplaced.length > 0) {
    const { message, reason } = telling(unplaced) ?? {};
    return {
      code: 'waitingForNodes',
      message: sentence(live.length - unplaced.length, live, 'placed', message ? causesIn(message) : reason),
      schedulerMessage: message,
    };
  }
  const stuck = live.filter(({ phase, ready, reason }) => phase === 'Pending' || (!ready && reason));
  if (stuck.length === 0) return undefined;
  const { message, reason } = telling(stuck) ?? {};
  return {
    code: 'podsNotRunning',
    message: sentence(live.length - stuck.length, live, 'running', reason),
    schedulerMessage: message,
  };
}
