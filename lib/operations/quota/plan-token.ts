// The `plan` of a preview: the version of each spec that was shown, and the harm that was agreed to.

import { z } from 'zod';
import { decodeOpaque, encodeOpaque } from '@/lib/model/common/opaque';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import { QUOTA_EFFECT_WORDING } from '@/lib/model/quota/vocabulary';
import type { Edit } from '@/lib/schedulers/editor';
import { markOf } from '../marks';
import { differencesOf, type Draft } from './draft';

const tokenSchema = z.object({
  versions: z.array(z.string()),
  changes: z.string(),
  harm: z.record(z.string(), z.number()).optional(),
});

/** A generation rises with the spec, and not with the status. */
function versionOf({ before }: Edit): string {
  return markOf(`${before?.metadata.uid} ${before?.metadata.generation}`);
}

function tokenOf(
  { source, edits, until }: Draft,
  impact: QuotaAnswer['impact'],
): z.infer<typeof tokenSchema> {
  const { preempted, preemptible, neverFits } = impact ?? {};
  return {
    versions: edits.map(versionOf),
    changes: markOf(JSON.stringify([until, edits.map((edit) => differencesOf(source.driver.editor, edit))])),
    // Work comes and goes in a busy queue, so of the milder harms only their first appearance voids a preview.
    harm: impact
      ? {
          preempted: preempted?.count ?? 0,
          preemptible: Number(Boolean(preemptible)),
          neverFits: Number(Boolean(neverFits)),
        }
      : undefined,
  };
}

export function encodePlan(draft: Draft, impact: QuotaAnswer['impact']): string {
  return encodeOpaque(tokenOf(draft, impact));
}

export function checkPlan(plan: string, draft: Draft, impact: QuotaAnswer['impact']): void {
  const [agreed, now] = [decodeOpaque('plan', tokenSchema, plan), tokenOf(draft, impact)];
  const edited = draft.edits.filter((edit) => !agreed.versions.includes(versionOf(edit)));
  if (edited.length > 0)
    throw new Problem(
      'changed',
      `Someone else has edited ${listed(edited.map(({ name }) => name))} since the preview.`,
    );
  if (agreed.changes !== now.changes)
    throw new Problem('changed', 'This is not the change that was previewed.');
  const grown = (['preempted', 'preemptible', 'neverFits'] as const).find(
    (effect) => agreed.harm && (now.harm?.[effect] ?? 0) > (agreed.harm[effect] ?? 0),
  );
  if (grown)
    throw new Problem(
      'harmGrew',
      `Since the preview, more work falls under "${QUOTA_EFFECT_WORDING[grown].label}".`,
    );
}
