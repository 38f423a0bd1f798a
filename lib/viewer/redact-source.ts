import type { Access } from '@/lib/auth/viewer';
import type { SourceRules } from '@/lib/cluster/source-parts';
import type { Source } from '@/lib/model/common/schemas';
import { inScope } from '@/lib/model/records';

export function redactSource(access: Access, source: SourceRules): Source {
  const whole = source.describe();
  // A tenant must not learn which other namespaces Sluice watches.
  const scope = access.workScope(source);
  const own = whole.namespaces?.some((namespace) => !inScope(scope, namespace))
    ? {
        ...whole,
        namespaces: whole.namespaces.filter((namespace) => inScope(scope, namespace)),
        message: whole.status === 'live' ? 'Sluice watches only some namespaces.' : whole.message,
      }
    : whole;
  const caveat = access.caveat(source);
  if (!caveat || own.status === 'absent') return own;
  return caveat.status === 'live' && own.status !== 'live' ? own : { ...own, ...caveat };
}
