import { gitOpsOwnerOf } from '@/lib/kube/metadata';
import { toYaml } from '@/lib/kube/manifest';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import type { Edit } from '@/lib/schedulers/editor';
import { gitOpsInWords } from '@/lib/schedulers/shared/planning';
import { fieldAt } from '@/lib/schedulers/shared/spec-fields';
import { specPatch } from './stages';

/** Tests the name of each list item on the way, so that the patch fails where git has another order. */
function namesAlong(spec: unknown, path: string): object[] {
  const keys = path.split('/').slice(2, -1);
  let value = spec;
  return keys.flatMap((key, index) => {
    const inList = Array.isArray(value);
    value = Array.isArray(value) ? (value[Number(key)] as unknown) : fieldAt(value, [key]);
    const name = inList && fieldAt(value, ['name']);
    return name ? { op: 'test', path: `/spec/${keys.slice(0, index + 1).join('/')}/name`, value: name } : [];
  });
}

/** For the objects that a GitOps tool owns: the change as a patch for git, and the choice to edit them all the same. */
export function gitOpsOf(edits: Edit[]): Pick<QuotaAnswer, 'patches' | 'offers'> {
  const owned = edits.flatMap(({ before, ...edit }) => {
    const owner = before && gitOpsOwnerOf(before.metadata);
    const steps = owner ? specPatch(before, edit.after) : [];
    return owner && steps.length > 0 ? { ...edit, ...gitOpsInWords(owner), before, steps } : [];
  });
  return {
    patches: owned.map(({ id, kind, name, resource, owner, before, steps }) => {
      const tests = new Map(
        steps.flatMap(({ path }) => namesAlong(before.spec, path)).map((one) => [JSON.stringify(one), one]),
      );
      const patch = toYaml([...tests.values(), ...steps]);
      return { queue: id, owner, patch: toYaml([{ target: { group: resource.group, kind, name }, patch }]) };
    }),
    offers: owned.map(({ name, owner, undoes }) => ({
      consent: 'liveEdit',
      label: `${owner} owns ${name}, and undoes a live edit ${undoes}. Put the patch in git instead.`,
    })),
  };
}
