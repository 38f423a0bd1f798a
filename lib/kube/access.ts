import type { KubeClient } from './client';
import type { Resource } from './types';

const SELF_REVIEWS: Resource = {
  group: 'authorization.k8s.io',
  version: 'v1',
  plural: 'selfsubjectaccessreviews',
};

/** One permission, as RBAC names it. */
export interface Right {
  verb: string;
  group: string;
  resource: string;
  namespace?: string | undefined;
  name?: string | undefined;
}

/** Someone, as the API server's authorizers know them. */
export interface Subject {
  user: string;
  groups: string[];
  uid?: string | undefined;
  extra?: Record<string, string[]> | undefined;
}

export function rightsOn({ group, plural }: Pick<Resource, 'group' | 'plural'>, ...verbs: string[]): Right[] {
  return verbs.map((verb) => ({ verb, group, resource: plural }));
}

/** Asks the API server whether the client's own identity has `right`. */
export async function hasRight(client: KubeClient, right: Right): Promise<boolean> {
  const review = await client.create<{ status?: { allowed?: boolean } }>(SELF_REVIEWS, {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes: right },
  });
  return review.status?.allowed === true;
}

export async function canWatch(
  client: KubeClient,
  { group, plural }: Pick<Resource, 'group' | 'plural'>,
  namespace?: string,
  name?: string,
): Promise<boolean> {
  const verbs = ['list', 'watch'];
  const answers = await Promise.all(
    verbs.map((verb) => hasRight(client, { verb, group, resource: plural, namespace, name })),
  );
  return answers.every(Boolean);
}

/** As RBAC messages put it: "patch on clusterqueues", "create on commands in default". */
export function describeRight({ verb, resource, namespace }: Right): string {
  return `${verb} on ${resource}${namespace ? ` in ${namespace}` : ''}`;
}

export async function ownSubject(client: KubeClient): Promise<Subject | undefined> {
  const review = await client.create<{ status?: { userInfo?: Partial<Subject> & { username?: string } } }>(
    { group: 'authentication.k8s.io', version: 'v1', plural: 'selfsubjectreviews' },
    { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' },
  );
  const { username, groups = [], uid, extra } = review.status?.userInfo ?? {};
  return username ? { user: username, groups, uid, extra } : undefined;
}

/** The name under which the API server knows the client. */
export async function whoAmI(client: KubeClient): Promise<string | undefined> {
  return (await ownSubject(client))?.user;
}
