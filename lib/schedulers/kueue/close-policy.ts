// Kueue cannot refuse a submission. This admission policy does it for queues that carry a closed mark. It guards
// against mistakes and is no security boundary.

import { list, names, shape, text } from '@/lib/kube/lenient';
import { apiVersionOf, type KubeObject, type Resource, type ResourceFamily } from '@/lib/kube/types';
import { remembered } from '@/lib/model/intern';
import type { AddOn, Feed, World } from '../scheduler';
import { servedResource } from '../shared/read';
import {
  type ClosedMark,
  GROUP,
  INHERITED_MARK,
  LOCAL_QUEUES,
  OWN_MARK,
  QUEUE_NAME_LABEL,
} from './resources';

const ADMISSION = { group: 'admissionregistration.k8s.io', version: 'v1' };
const POLICIES: Resource = { ...ADMISSION, plural: 'validatingadmissionpolicies' };
const BINDINGS: Resource = { ...ADMISSION, plural: 'validatingadmissionpolicybindings' };
const POLICY_FAMILY: ResourceFamily = { ...POLICIES, versions: [POLICIES.version] };
const BINDING_FAMILY: ResourceFamily = { ...BINDINGS, versions: [BINDINGS.version] };

const POLICY_NAME = 'closed-queues.sluice.dev';
const PART_LABEL = { 'app.kubernetes.io/part-of': 'sluice' };
// A binding's selector cannot say "either label", so each mark has its own.
const BINDING_MARKS: Record<string, ClosedMark> = {
  'closed-local-queues.sluice.dev': OWN_MARK,
  'closed-cluster-queues.sluice.dev': INHERITED_MARK,
};

/** Owners whose children are new submissions. Any other owner's child is part of work already accepted. */
const SPAWNERS = ['CronJob', 'ScaledJob', 'ScheduledSparkApplication', 'RayCronJob'];

const label = (object: string): string => `${object}.metadata.?labels[?'${QUEUE_NAME_LABEL}'].orValue('')`;
const annotation = (name: string): string => `params.metadata.?annotations[?'${name}'].orValue('')`;

function policy(localQueues: Pick<Resource, 'group' | 'version'>): AddOn {
  const writes = { apiVersions: ['*'], operations: ['CREATE', 'UPDATE'], scope: 'Namespaced' };
  return {
    resource: POLICIES,
    object: {
      apiVersion: apiVersionOf(ADMISSION),
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name: POLICY_NAME, labels: PART_LABEL },
      spec: {
        // No fault of the policy, such as Kueue's CRDs being removed, may block a job.
        failurePolicy: 'Ignore',
        paramKind: { apiVersion: apiVersionOf(localQueues), kind: 'LocalQueue' },
        matchConstraints: {
          // Defaults, spelt out: otherwise Helm and `sluice install` conflict, applying the very same policy.
          matchPolicy: 'Equivalent',
          namespaceSelector: {},
          objectSelector: { matchExpressions: [{ key: QUEUE_NAME_LABEL, operator: 'Exists' }] },
          resourceRules: [{ ...writes, apiGroups: ['*'], resources: ['*'] }],
          excludeResourceRules: [{ ...writes, apiGroups: [GROUP], resources: ['*'] }],
        },
        matchConditions: [
          {
            name: 'can-be-work',
            expression: "request.resource.group != '' || request.resource.resource == 'pods'",
          },
          {
            name: 'enters-a-queue',
            expression: `oldObject == null || ${label('oldObject')} != ${label('object')}`,
          },
          {
            name: 'not-a-child-of-accepted-work',
            // Kueue labels the Pods of some kinds only after they are made.
            expression: `(oldObject != null && ${label('oldObject')} != '') || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && !(owner.kind in ${JSON.stringify(SPAWNERS)}))`,
          },
        ],
        variables: [
          { name: 'own', expression: annotation(OWN_MARK.reason) },
          {
            name: 'reason',
            expression: `variables.own != '' ? variables.own : ${annotation(INHERITED_MARK.reason)}`,
          },
        ],
        validations: [
          {
            expression: `${label('object')} != params.metadata.name`,
            reason: 'Forbidden',
            message: 'the queue is closed to new work',
            messageExpression:
              "'queue ' + params.metadata.name + ' is closed to new work' + (variables.reason == '' ? '' : ': ' + variables.reason)",
          },
        ],
      },
    },
  };
}

function binding(name: string, mark: ClosedMark): AddOn {
  return {
    resource: BINDINGS,
    object: {
      apiVersion: apiVersionOf(ADMISSION),
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name, labels: PART_LABEL },
      spec: {
        policyName: POLICY_NAME,
        validationActions: ['Deny'],
        // With no namespace, the parameters are the marked LocalQueues of the request's own.
        paramRef: { selector: { matchLabels: { [mark.label]: 'true' } }, parameterNotFoundAction: 'Allow' },
      },
    },
  };
}

export function closePolicyObjects(localQueues: Pick<Resource, 'group' | 'version'>): AddOn[] {
  return [policy(localQueues), ...Object.entries(BINDING_MARKS).map(([name, mark]) => binding(name, mark))];
}

const policySchema = shape({
  spec: shape({ paramKind: shape({ apiVersion: text }), validations: list(shape({})) }),
});
const bindingSchema = shape({ spec: shape({ policyName: text, validationActions: names }) });

/** Follows whether the policy is in force. */
export class ClosePolicy {
  readonly feeds: Feed[];
  private readonly objects = new Map<string, KubeObject>();
  // By served version. Every row of the queue list asks.
  private readonly faults = new Map<string, string | undefined>();

  constructor(
    private readonly world: Pick<World, 'feed'>,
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
    const statuses = [POLICY_FAMILY, BINDING_FAMILY].map((family) => this.world.feed(family).status);
    if (statuses.includes('absent'))
      return 'Closing a Kueue queue needs admission policies, from Kubernetes 1.30.';
    if (statuses.includes('forbidden')) {
      return 'Sluice cannot tell whether its admission policy is in force: it needs list and watch on validatingadmissionpolicies and their bindings.';
    }
    if (statuses.includes('connecting'))
      return 'Sluice has not yet seen whether its admission policy is in force.';
    const served = apiVersionOf(servedResource(this.world, LOCAL_QUEUES));
    return remembered(this.faults, served, () => this.inspect(served));
  }

  private inspect(served: string): string | undefined {
    if (!this.objects.has(POLICY_NAME))
      return 'Closing a Kueue queue needs an admission policy. Run "sluice install".';
    const { spec } = policySchema.parse(this.objects.get(POLICY_NAME));
    const bound = Object.keys(BINDING_MARKS)
      .map((name) => bindingSchema.parse(this.objects.get(name)).spec)
      .every(
        ({ policyName, validationActions }) =>
          policyName === POLICY_NAME && validationActions.includes('Deny'),
      );
    if (bound && spec.validations.length > 0 && spec.paramKind.apiVersion === served) return undefined;
    return 'The admission policy is incomplete, or is for another version of Kueue. Run "sluice install" again.';
  }
}
