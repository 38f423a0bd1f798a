import { DAY_MS } from '@/lib/model/common/clock';
import { formatInstant } from '@/lib/model/common/typed-time';
import { plural } from '@/lib/model/common/words';
import type { Finding } from '@/lib/model/doctor';
import { inScope } from '@/lib/model/records';
import type { ViewerContext } from '@/lib/viewer/context';
import type { Notifier } from './notifier';
import type { Webhook } from './settings';
import type { Delivery } from './state';

const at = (time: string): string => formatInstant(Date.parse(time));

function maySee({ cluster, access }: ViewerContext, { namespaces }: Webhook): boolean {
  const isOwn = (namespace: string): boolean =>
    cluster.sources.some((source) => inScope(access.workScope(source), namespace));
  return access.seesAll || (namespaces?.every(isOwn) ?? false);
}

/** A warning at most, since viewing and acting do not need it. */
function findingOn({ name }: Webhook, { deliveredAt, failing, lost }: Delivery, now: number): Finding {
  const last = deliveredAt ? `It last took a message at ${at(deliveredAt)}.` : 'It has taken no message yet.';
  const lostLately = lost && now - Date.parse(lost.at) < DAY_MS;
  const parts = [
    failing &&
      `It has failed since ${at(failing.since)}: ${failing.cause}. Check the receiver and its address.`,
    last,
    lostLately && `Sluice has given up on ${plural(lost.count, 'event')}, last at ${at(lost.at)}.`,
  ];
  return {
    subject: `Webhook ${name}`,
    status: failing ? 'warning' : 'ok',
    message: parts.filter(Boolean).join(' '),
  };
}

export function webhookFindings(context: ViewerContext, notifiers: readonly Notifier[]): Finding[] {
  const { cluster, access } = context;
  const findings = notifiers
    .filter((notifier) => notifier.cluster === cluster)
    .flatMap((notifier) => notifier.deliveries())
    .filter(({ webhook }) => maySee(context, webhook))
    .map(({ webhook, delivery }) => findingOn(webhook, delivery, cluster.clock.now()));
  if (findings.length === 0 || !access.seesAll || cluster.actions.installed) return findings;
  const message =
    'There is no Lease, so each replica sends, and a restart repeats messages. Run "sluice install".';
  return [...findings, { subject: 'Webhooks', status: 'warning', message }];
}
