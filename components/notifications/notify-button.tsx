import { Bell, BellRing } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { Button } from '@/components/ui/button';
import { Toast, useShowToast } from '@/components/ui/toast';
import { Tooltip } from '@/components/ui/tooltip';
import { onSubscriptionsChanged, storedText } from '@/lib/client/notifications/storage-key';
import {
  type DrainSubscription,
  parseSubscriptions,
  setSubscription,
  type Subscription,
  subscriptions,
} from '@/lib/client/notifications/subscriptions';
import { LIMITS } from '@/lib/model/common/limits';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { jobUidOf, shownAs } from '@/lib/model/records';
import { rowKey, type RowKey } from '@/lib/model/stream';
import type { Workload } from '@/lib/model/workloads/workload';

/** By then its user may have turned to something else. */
const LONG_DRAIN_MS = 30_000;

/** Resolves to why it could not, if so. */
async function subscribe(subscription: Subscription): Promise<string | undefined> {
  if (!window.isSecureContext) return 'Browsers allow notifications only over HTTPS, or on localhost.';
  if (!('Notification' in window)) return 'This browser has no notifications.';
  if ((await Notification.requestPermission()) !== 'granted')
    return "Notifications are not allowed for this site. Allow them in the browser's site settings.";
  if (subscriptions().length >= LIMITS.filterValues)
    return `This browser already follows ${LIMITS.filterValues} jobs and drains. Turn one off on its page.`;
  try {
    setSubscription(subscription.id, subscription);
  } catch {
    return 'The browser does not let Sluice store what you follow.';
  }
}

function NotifyButton({ subscription, when }: { subscription: Subscription; when: string }): ReactNode {
  const showToast = useShowToast();
  const stored = useSyncExternalStore(onSubscriptionsChanged, storedText, () => null);
  const on = parseSubscriptions(stored).some(({ id }) => id === subscription.id);
  const toggle = async (): Promise<void> => {
    const refusal = on ? setSubscription(subscription.id) : await subscribe(subscription);
    if (refusal)
      showToast(
        <Toast status="failed" title="Could not turn on notifications">
          {refusal}
        </Toast>,
      );
  };
  const hint = on
    ? 'While Sluice is open in any tab. Click to turn it off'
    : 'A browser notification, while Sluice is open in any tab';
  return (
    <Tooltip content={hint}>
      <Button
        icon={on ? BellRing : Bell}
        className={on ? 'text-accent!' : undefined}
        onClick={() => void toggle()}
      >
        {on ? 'You will be told' : 'Tell me'} when it {when}
      </Button>
    </Tooltip>
  );
}

export function NotifyOfJob({ workload }: { workload: Workload }): ReactNode {
  const { uid, cluster, namespace, state, replicas } = workload;
  const { kind, name } = shownAs(workload);
  const { pending = 0, reserved = 0, suspended = 0 } = replicas?.counts ?? {};
  const admitted = state === 'admitted' && pending + reserved + suspended === 0;
  const label = `${kind} ${namespace}/${name}`;
  return (
    <NotifyButton
      subscription={{ kind: 'job', id: jobUidOf(workload), label, workload: { uid, cluster }, admitted }}
      when={admitted ? 'ends' : 'starts or ends'}
    />
  );
}

interface DrainProps {
  queues: RowKey[];
  /** This browser began the drain. If notifications are allowed already, a long one needs no click. */
  own?: boolean;
}

export function NotifyOfDrain({ queues, own = false }: DrainProps): ReactNode {
  const [only] = queues;
  const subscription: DrainSubscription = {
    kind: 'drain',
    id: queues.map(rowKey).sort().join(),
    label: only && queues.length === 1 ? queueLabel(only.id) : plural(queues.length, 'queue'),
    queues: queues.map(({ id, cluster }) => ({ id, cluster })),
  };
  const subscribeUnasked = useEffectEvent(() => {
    const isNew = !subscriptions().some(({ id }) => id === subscription.id);
    if (own && isNew && window.Notification?.permission === 'granted')
      void subscribe({ ...subscription, quietUntil: Date.now() + LONG_DRAIN_MS });
  });
  useEffect(() => subscribeUnasked(), []);
  return <NotifyButton subscription={subscription} when="ends" />;
}
