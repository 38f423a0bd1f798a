// Kueue cannot refuse a submission. These admission policies do it for queues that carry a closed mark. They guard
// against mistakes and are no security boundary.

import type { AddOn } from '@/lib/kube/custom-resource';
import { apiVersionOf, type Resource } from '@/lib/kube/types';
import { OWNER_ADAPTERS } from '@/lib/schedulers/shared/owners';
import { ORIGIN_LABEL } from '../read/dispatch';
import {
  CLOSED_SERVICES,
  type ClosedMark,
  GROUP,
  INHERITED_MARK,
  OWN_MARK,
  QUEUE_NAME_LABEL,
  WORKLOADS,
} from '../resources';

type Version = Pick<Resource, 'group' | 'version'>;

const ADMISSION = { group: 'admissionregistration.k8s.io', version: 'v1' };
export const POLICIES: Resource = { ...ADMISSION, plural: 'validatingadmissionpolicies' };
export const BINDINGS: Resource = { ...ADMISSION, plural: 'validatingadmissionpolicybindings' };
export const PART_LABEL = { 'app.kubernetes.io/part-of': 'sluice' };

/** Refuses new jobs. It sees only objects with the queue label. */
export const SUBMISSION_POLICY = 'closed-queues.sluice.dev';
/** Refuses what has no such label: a service's scale-up, and a Workload that a MultiKueue manager sends. */
export const GROWTH_POLICY = 'closed-queues-growth.sluice.dev';

/** A binding's selector cannot say "either label", so each mark has its own. */
export function bindingsOf(policy: string): Record<string, ClosedMark> {
  return {
    [policy.replace('queues', 'local-queues')]: OWN_MARK,
    [policy.replace('queues', 'cluster-queues')]: INHERITED_MARK,
  };
}

/** Kinds such as CronJob, whose children are new submissions. Other owners' children belong to accepted work. */
const LAUNCHERS = [
  ...new Set(OWNER_ADAPTERS.filter(({ role }) => role === 'launcher').map(({ kind }) => kind)),
];
const SCALABLE = OWNER_ADAPTERS.filter(({ scalable }) => scalable);

const label = (object: string): string => `${object}.metadata.?labels[?'${QUEUE_NAME_LABEL}'].orValue('')`;
const annotation = (name: string): string => `params.metadata.?annotations[?'${name}'].orValue('')`;
const CONTROLLED =
  'object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false)';
const FROM_MANAGER = `object.metadata.?labels[?'${ORIGIN_LABEL}'].hasValue()`;

interface Rules {
  matchConstraints: object;
  matchConditions: { name: string; expression: string }[];
  /** Whether the request concerns the closed LocalQueue `params`. */
  inQueue: string;
}

function policy(
  name: string,
  localQueues: Version,
  { matchConstraints, matchConditions, inQueue }: Rules,
): AddOn {
  return {
    resource: POLICIES,
    object: {
      apiVersion: apiVersionOf(ADMISSION),
      kind: 'ValidatingAdmissionPolicy',
      metadata: { name, labels: PART_LABEL },
      spec: {
        // No fault of the policy, such as Kueue's CRDs being removed, may block a job.
        failurePolicy: 'Ignore',
        paramKind: { apiVersion: apiVersionOf(localQueues), kind: 'LocalQueue' },
        // Defaults, spelt out: otherwise Helm and `sluice install` conflict, applying the very same policy.
        matchConstraints: {
          matchPolicy: 'Equivalent',
          namespaceSelector: {},
          objectSelector: {},
          ...matchConstraints,
        },
        matchConditions,
        variables: [
          { name: 'own', expression: annotation(OWN_MARK.reason) },
          {
            name: 'reason',
            expression: `variables.own != '' ? variables.own : ${annotation(INHERITED_MARK.reason)}`,
          },
        ],
        validations: [
          {
            expression: `!(${inQueue})`,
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

function rule(operations: string[], apiGroup: string, resources: string[]): object {
  return { apiVersions: ['*'], operations, scope: 'Namespaced', apiGroups: [apiGroup], resources };
}

const SUBMISSIONS: Rules = {
  matchConstraints: {
    objectSelector: { matchExpressions: [{ key: QUEUE_NAME_LABEL, operator: 'Exists' }] },
    resourceRules: [rule(['CREATE', 'UPDATE'], '*', ['*'])],
    excludeResourceRules: [rule(['CREATE', 'UPDATE'], GROUP, ['*'])],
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
      expression: `(oldObject != null && ${label('oldObject')} != '') || !${CONTROLLED} && !(owner.kind in ${JSON.stringify(LAUNCHERS)}))`,
    },
    // A MultiKueue manager sends a job only after the worker admits its Workload, whose quota a refusal would strand.
    { name: 'not-sent-by-a-manager', expression: `oldObject != null || !${FROM_MANAGER}` },
  ],
  inQueue: `${label('object')} == params.metadata.name`,
};

const IS_WORKLOAD = `request.resource.resource == '${WORKLOADS.plural}'`;
const IS_SCALE = "request.?subResource.orValue('') == 'scale'";

const GROWTH: Rules = {
  matchConstraints: {
    resourceRules: [
      ...SCALABLE.map(({ group, plural }) => rule(['UPDATE'], group, [plural, `${plural}/scale`])),
      rule(['CREATE'], GROUP, [WORKLOADS.plural]),
    ],
  },
  matchConditions: [
    {
      name: 'adds-work',
      expression: `${IS_WORKLOAD} ? ${FROM_MANAGER} : object.?spec.?replicas.orValue(0) > oldObject.?spec.?replicas.orValue(0)`,
    },
    {
      name: 'not-a-rollout',
      // A Deployment at zero has no Workload, so CLOSED_SERVICES omits it. Its scale-up is caught on its ReplicaSet.
      expression: `request.resource.resource != 'replicasets' || !${CONTROLLED}) || oldObject.metadata.?annotations[?'deployment.kubernetes.io/desired-replicas'].orValue('') == '0'`,
    },
  ],
  inQueue: `${IS_SCALE} ? (request.resource.resource + '/' + request.name) in ${annotation(CLOSED_SERVICES)}.split(',') : (${IS_WORKLOAD} ? object.spec.?queueName.orValue('') : ${label('object')}) == params.metadata.name`,
};

function binding(name: string, policyName: string, mark: ClosedMark): AddOn {
  return {
    resource: BINDINGS,
    object: {
      apiVersion: apiVersionOf(ADMISSION),
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name, labels: PART_LABEL },
      spec: {
        policyName,
        validationActions: ['Deny'],
        // With no namespace, the parameters are the marked LocalQueues of the request's own.
        paramRef: { selector: { matchLabels: { [mark.label]: 'true' } }, parameterNotFoundAction: 'Allow' },
      },
    },
  };
}

export function closePolicyObjects(localQueues: Version): AddOn[] {
  return Object.entries({ [SUBMISSION_POLICY]: SUBMISSIONS, [GROWTH_POLICY]: GROWTH }).flatMap(
    ([name, rules]) => [
      policy(name, localQueues, rules),
      ...Object.entries(bindingsOf(name)).map(([bindingName, mark]) => binding(bindingName, name, mark)),
    ],
  );
}
