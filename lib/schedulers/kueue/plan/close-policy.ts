import { list, names, shape, text } from '@/lib/kube/lenient';
import { apiVersionOf, type KubeObject, type ResourceFamily } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import type { Feed, SchedulerState } from '@/lib/schedulers/scheduler';
import { servedResource } from '@/lib/schedulers/shared/read';
import { LOCAL_QUEUES } from '../resources';
import {
  BINDINGS,
  bindingsOf,
  GROWTH_POLICY,
  PART_LABEL,
  POLICIES,
  SUBMISSION_POLICY,
} from './close-policy-objects';

const POLICY_FAMILY: ResourceFamily = { ...POLICIES, versions: [POLICIES.version] };
const BINDING_FAMILY: ResourceFamily = { ...BINDINGS, versions: [BINDINGS.version] };

const policySchema = shape({
  spec: shape({ paramKind: shape({ apiVersion: text }), validations: list(shape({})) }),
});
const bindingSchema = shape({ spec: shape({ policyName: text, validationActions: names }) });

/** Follows whether the policy is in force. */
export class ClosePolicy {
  readonly feeds: Feed[];
  private readonly objects = new Map<string, KubeObject>();
  // Cached by served API version, because every row of the queue list needs it.
  private readonly faults = new Map<string, string | undefined>();

  constructor(
    private readonly schedulerState: Pick<SchedulerState, 'feed'>,
    changed: () => void,
  ) {
    const labelSelector = Object.entries(PART_LABEL)
      .map((pair) => pair.join('='))
      .join();
    this.feeds = [POLICY_FAMILY, BINDING_FAMILY].map((family) => ({
      family,
      role: 'extra',
      labelSelector,
      upsert: (object, key) => {
        this.objects.set(key, object);
        this.faults.clear();
        changed();
      },
      remove: (key) => {
        this.objects.delete(key);
        this.faults.clear();
        changed();
      },
    }));
  }

  fault(): string | undefined {
    const statuses = [POLICY_FAMILY, BINDING_FAMILY].map((family) => this.schedulerState.feed(family).status);
    if (statuses.includes('absent'))
      return 'Closing a Kueue queue needs admission policies, from Kubernetes 1.30.';
    if (statuses.includes('forbidden')) {
      return 'Sluice cannot tell whether its admission policy is in force: it needs list and watch on validatingadmissionpolicies and their bindings.';
    }
    if (statuses.includes('connecting'))
      return 'Sluice has not yet seen whether its admission policy is in force.';
    const served = apiVersionOf(servedResource(this.schedulerState, LOCAL_QUEUES));
    return remembered(this.faults, served, () => this.inspect(served));
  }

  isCurrent(): boolean {
    return this.isInForce(GROWTH_POLICY, apiVersionOf(servedResource(this.schedulerState, LOCAL_QUEUES)));
  }

  private inspect(served: string): string | undefined {
    if (!this.objects.has(SUBMISSION_POLICY))
      return 'Closing a Kueue queue needs an admission policy. Run "sluice install".';
    if (this.isInForce(SUBMISSION_POLICY, served)) return undefined;
    return 'The admission policy is incomplete, or is for another version of Kueue. Run "sluice install" again.';
  }

  private isInForce(policy: string, served: string): boolean {
    const { spec } = policySchema.parse(this.objects.get(policy));
    const bound = Object.keys(bindingsOf(policy))
      .map((name) => bindingSchema.parse(this.objects.get(name)).spec)
      .every(
        ({ policyName, validationActions }) => policyName === policy && validationActions.includes('Deny'),
      );
    return bound && spec.validations.length > 0 && spec.paramKind.apiVersion === served;
  }
}
