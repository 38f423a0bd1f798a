import { Problem } from '@/lib/model/common/problem';
import type { Coverage } from '@/lib/model/ledger/ledger';
import { fromSeconds } from '../entries';
import type { PeriodRequest } from '../requests';
import { gapsIn, resourcesOf, type Selection } from './selection';

const DEFAULT_RESOURCE = 'nvidia.com/gpu';

/** Takes `GPU` for `nvidia.com/gpu`, where only one resource can be meant. */
function resourceNamed(typed: string, resources: string[]): string {
  const wanted = typed.toLowerCase();
  const alike = resources.filter(
    (name) => name.toLowerCase() === wanted || name.toLowerCase().endsWith(`/${wanted}`),
  );
  if (resources.includes(typed) || alike.length < 2)
    return resources.includes(typed) ? typed : (alike[0] ?? typed);
  throw new Problem('badRequest', `resource: "${typed}" is ambiguous. Type one of ${alike.join(', ')}.`);
}

export async function coverageOf(selection: Selection, request: PeriodRequest): Promise<Coverage> {
  const { from, to, timeZone, sources } = request;
  const resources = await resourcesOf(selection);
  const generated = Math.max(...selection.sources.map(({ generatedUntil = 0 }) => generatedUntil));
  const namespaces = sources.flatMap(({ scope }) => (scope === 'all' ? [] : [...scope]));
  return {
    resource: request.resource
      ? resourceNamed(request.resource, resources)
      : (resources[0] ?? DEFAULT_RESOURCE),
    resources,
    from: fromSeconds(from),
    to: fromSeconds(to),
    timeZone,
    gaps: gapsIn(selection, from, to),
    generatedUntil: generated > 0 ? fromSeconds(generated) : undefined,
    namespaces: namespaces.length > 0 ? [...new Set(namespaces)].sort() : undefined,
  };
}
