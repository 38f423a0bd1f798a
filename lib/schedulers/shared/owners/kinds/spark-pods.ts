import type { Field } from '../field';
import { checkQuantity, type JobPods, type PodSet, podSet } from '../pod-sets';

function quantityAt(field: Field): unknown {
  if (field.isSet) checkQuantity(field);
  return field.value ?? undefined;
}

/** Spark writes memory as Java does, where `512m` is 512 MiB. */
function memoryAt(field: Field): unknown {
  const [, digits, unit] = /^(\d+)([kmgtp])b?$/i.exec(field.text() ?? '') ?? [];
  return unit ? `${digits}${unit.toUpperCase()}i` : quantityAt(field);
}

function whereSet(amounts: Record<string, unknown>): object {
  return Object.fromEntries(Object.entries(amounts).filter(([, amount]) => amount !== undefined));
}

/** As Kueue counts a role: by `coreRequest` and `memory`, and neither by `cores` nor with the memory overhead. */
function roleSet(name: string, count: number, role: Field): PodSet {
  const device = role.at('gpu', 'name').text();
  const resources = {
    requests: whereSet({ cpu: quantityAt(role.at('coreRequest')), memory: memoryAt(role.at('memory')) }),
    limits: whereSet({
      cpu: quantityAt(role.at('coreLimit')),
      memory: memoryAt(role.at('memoryLimit')),
      ...(device && { [device]: role.at('gpu', 'quantity').count() }),
    }),
  };
  const { initContainers, nodeSelector, affinity, tolerations, priorityClassName, labels, annotations } =
    role.object();
  const sidecars = role.at('sidecars').items();
  const containers = [{ resources }, ...sidecars.map(({ value }) => value)];
  const spec = { containers, initContainers, nodeSelector, affinity, tolerations, priorityClassName };
  return podSet(name, count, role.holding({ metadata: { labels, annotations }, spec }));
}

export function sparkPods(application: Field): JobPods {
  const spec = application.at('spec');
  const executors = spec.at('executor', 'instances').count() ?? 0;
  return {
    sets: [roleSet('driver', 1, spec.at('driver')), roleSet('executor', executors, spec.at('executor'))],
    gang: 'all',
  };
}
