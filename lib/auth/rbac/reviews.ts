// TokenReview and SubjectAccessReview, which Sluice's own account sends to ask about other users.

import PQueue from 'p-queue';
import type { Right, Subject } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { isKubeError } from '@/lib/kube/errors';
import { Problem } from '@/lib/model/common/problem';

export type { Subject };

/** A right, or the `get` of a non-resource URL. */
export type Question = Right | { path: string };

// An open stream waits for these, and must stop within a minute of losing its right.
const SILENCE_MS = 8_000;
const CONCURRENT_REVIEWS = 8;

async function review<Status>(
  client: KubeClient,
  group: string,
  kind: string,
  spec: object,
): Promise<Status> {
  const plural = `${kind.toLowerCase()}s`;
  try {
    const answer = await client.json<{ status: Status }>({
      method: 'POST',
      path: `/apis/${group}/v1/${plural}`,
      body: { apiVersion: `${group}/v1`, kind, spec },
      silenceMs: SILENCE_MS,
    });
    return answer.status;
  } catch (error) {
    // If Sluice's own account is refused, that must not look like a denial of the user.
    if (!isKubeError(error, 'forbidden', 'unauthorized')) throw error;
    throw new Problem(
      'clusterFailed',
      `Sluice's own account needs valid credentials, and create on ${plural}.`,
    );
  }
}

/** Undefined when the cluster does not accept the token. */
export async function reviewToken(client: KubeClient, token: string): Promise<Subject | undefined> {
  const { authenticated, user } = await review<{
    authenticated?: boolean;
    user?: Partial<Subject> & { username?: string };
  }>(client, 'authentication.k8s.io', 'TokenReview', { token });
  if (!authenticated || !user?.username) return undefined;
  return { user: user.username, groups: user.groups ?? [], uid: user.uid, extra: user.extra };
}

export async function reviewAccess(
  client: KubeClient,
  subject: Subject,
  question: Question,
): Promise<boolean> {
  let attributes: object;
  if ('path' in question) attributes = { nonResourceAttributes: { verb: 'get', path: question.path } };
  else {
    const { verb, group, namespace, name } = question;
    const [resource, subresource] = question.resource.split('/');
    attributes = { resourceAttributes: { verb, group, resource, subresource, namespace, name } };
  }
  const { allowed } = await review<{ allowed?: boolean }>(
    client,
    'authorization.k8s.io',
    'SubjectAccessReview',
    { ...subject, ...attributes },
  );
  return allowed === true;
}

export function keyOf(question: Question): string {
  if ('path' in question) return question.path;
  const { verb, group, resource, namespace = '', name = '' } = question;
  return `${verb} ${group} ${resource} ${namespace} ${name}`;
}

/** The same verb on the same resource, wherever that is. */
export function isAlike(one: Right, other: Right): boolean {
  return one.resource === other.resource && one.verb === other.verb && one.group === other.group;
}

/** Whether `wider` is among the rights `covering` it. */
export function implies(wider: Right, right: Right): boolean {
  if (!isAlike(wider, right)) return false;
  return wider.name
    ? wider.name === right.name && wider.namespace === right.namespace
    : !wider.namespace || wider.namespace === right.namespace;
}

/** The rights that each imply `right`, widest first. */
export function covering({ verb, group, resource, namespace, name }: Right): Right[] {
  const everywhere = { verb, group, resource };
  return [
    everywhere,
    ...(namespace ? [{ ...everywhere, namespace }] : []),
    ...(name ? [{ ...everywhere, namespace, name }] : []),
  ];
}

/** Reviews the widest rights first and none twice, so an operator's thousand rights cost a few reviews. */
export async function firstDenied(
  rights: Right[],
  ask: (right: Right) => Promise<boolean>,
): Promise<Right | undefined> {
  const answers = new Map<string, Promise<boolean>>();
  let denied = rights.length;
  const check = async (right: Right, index: number): Promise<void> => {
    if (index > denied) return;
    for (const question of covering(right)) {
      const answer = answers.get(keyOf(question)) ?? ask(question);
      answers.set(keyOf(question), answer);
      if (await answer) return;
    }
    denied = Math.min(denied, index);
  };
  const reviews = new PQueue({ concurrency: CONCURRENT_REVIEWS });
  await reviews.addAll(rights.map((right, index) => () => check(right, index)));
  return rights[denied];
}
