import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import type { Field } from '../field';
import { type JobPods, type PodSet, podSet, type Surroundings } from '../pod-sets';

/** Follows a path such as `template.spec.replicatedJobs[0].template.spec.template`. */
function follow(component: Field, path: Field): Field {
  return (path.text()?.match(/[^.[\]]+/g) ?? []).reduce((field, key) => {
    const next = Array.isArray(field.value) ? field.items()[Number(key)] : field.at(key);
    if (!next?.isSet) throw path.fault('leads to no pod template');
    return next;
  }, component);
}

/** A component declares its pod sets, or else they are inferred from its kind. */
async function wrappedPods(wrapper: Field, { podsOf }: Surroundings): Promise<JobPods> {
  const sets: PodSet[] = [];
  for (const component of wrapper.at('spec', 'components').items()) {
    const declared = component.at('podSets').items();
    for (const set of declared)
      sets.push(podSet('', set.at('replicas').count() ?? 1, follow(component, set.at('path'))));
    const inner = declared.length === 0 ? await podsOf(component.at('template')) : undefined;
    for (const set of inner?.sets ?? []) sets.push({ ...set, count: set.count * (inner?.replicas ?? 1) });
  }
  return { sets: sets.map((set, index) => ({ ...set, name: `component-${index}` })) };
}

export const appWrapper: OwnerAdapter = {
  kind: 'AppWrapper',
  group: 'workload.codeflare.dev',
  versions: ['v1beta2'],
  plural: 'appwrappers',
  shortNames: ['aw'],
  role: 'job',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  pods: wrappedPods,
  onDelete: 'All the objects that it wraps are deleted with it.',
};
