// The `plan` of a preview. It holds what the person agreed to, so that any replica can check it later.

import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Impact } from '@/lib/model/actions/action';
import { decodeOpaque, encodeOpaque } from '@/lib/model/common/opaque';
import { Problem } from '@/lib/model/common/problem';
import { switchesSchema } from '@/lib/model/common/schemas';
import { HARMFUL_EFFECTS, sameSwitches, type Switches } from '@/lib/model/vocabulary';
import { countsOf } from '../impact';
import { markOf, readMarks } from '../marks';

const tokenSchema = z.object({
  subject: z.string(),
  own: switchesSchema.optional(),
  /** Absent where the person agreed without knowing the harm. */
  counts: z.record(z.string(), z.number()).optional(),
});

export interface PlanDigest {
  /** The action, and the UIDs that it is for. */
  subject: string[];
  /** Of the one queue. */
  own?: Switches;
  impact: Impact | null;
  /** The UIDs of the jobs that it deletes. */
  cancels?: ReadonlySet<string>;
}

function digest(subject: string[]): string {
  return createHash('sha256').update(subject.toSorted().join()).digest('base64url').slice(0, 16);
}

export function encodePlan({ subject, own, impact, cancels = new Set() }: PlanDigest): string {
  const token: z.infer<typeof tokenSchema> = {
    subject: digest(subject),
    own,
    counts: impact ? countsOf(impact) : undefined,
  };
  return encodeOpaque(token) + (cancels.size > 0 ? `.${[...cancels].map(markOf).join('')}` : '');
}

/** Throws unless what would happen now is no worse than what was agreed to. */
export function checkPlan(plan: string, { subject, own, impact, cancels = new Set() }: PlanDigest): void {
  const [token = '', marks] = plan.split('.');
  const agreed = decodeOpaque('plan', tokenSchema, token);
  if (agreed.subject !== digest(subject)) {
    throw new Problem(
      'replaced',
      'The plan is for another action, or for a queue that has been replaced. Preview again.',
    );
  }
  if (agreed.own && own && !sameSwitches(agreed.own, own)) {
    throw new Problem('changed', 'Someone else changed the queue since the preview. Preview again.');
  }
  const { counts } = agreed;
  if (!counts) return;
  if (!impact) throw new Problem('harmGrew', 'The work can no longer be counted. Preview again.');
  const grown = HARMFUL_EFFECTS.filter((effect) => impact[effect].count > (counts[effect] ?? 0));
  const figures = grown.map((effect) => `${effect} from ${counts[effect] ?? 0} to ${impact[effect].count}`);
  if (grown.length > 0) {
    const message = `The harm has grown since the preview: ${figures.join(', ')}. Preview again.`;
    throw new Problem('harmGrew', message, { impact });
  }
  // One job may have ended and another arrived, which leaves the counts as they were.
  const previewed = marks === undefined ? undefined : readMarks(marks);
  if (previewed && [...cancels].some((uid) => !previewed.has(markOf(uid))))
    throw new Problem('harmGrew', 'It would now delete a job that the preview did not name. Preview again.', {
      impact,
    });
}
