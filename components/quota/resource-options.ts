import { resourceLabel } from '@/lib/client/format';
import { capitalize } from '@/lib/model/common/words';

/** Two vendors' devices can have one short name, and then go by their full ones. */
export function resourceOptions(resources: string[]): { value: string; label: string; title: string }[] {
  return resources.map((value) => {
    const short = resourceLabel(value);
    const shared = resources.some((other) => other !== value && resourceLabel(other) === short);
    return { value, title: value, label: shared ? value : short.includes('.') ? short : capitalize(short) };
  });
}
