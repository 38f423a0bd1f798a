import { describeRight, type Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { KubeError } from '@/lib/kube/errors';

/** The right that the API server would demand for a GET of `path`. Discovery needs none. */
function rightToRead(path: string): Right | undefined {
  const [root, ...parts] = path.split('/').slice(1).map(decodeURIComponent);
  const unusual = parts.some((part) => ['', '.', '..'].includes(part) || part.includes('/'));
  if ((root !== 'api' && root !== 'apis') || unusual)
    throw new KubeError('forbidden', 'Sluice reads only resources for you');
  const group = root === 'apis' ? (parts.shift() ?? '') : '';
  const rest = parts.slice(1);
  const namespace = rest[0] === 'namespaces' && rest.length > 2 ? rest.splice(0, 2)[1] : undefined;
  const [resource, name, subresource] = rest;
  if (!resource) return undefined;
  return {
    verb: name ? 'get' : 'list',
    group,
    resource: subresource ? `${resource}/${subresource}` : resource,
    namespace,
    name,
  };
}

/** For a user whom Sluice cannot impersonate: it checks their right to each read, then reads as itself. */
export function reviewedReads(own: KubeClient, allows: (right: Right) => Promise<boolean>): KubeClient {
  return own.guardedBy(async ({ method = 'GET', path }) => {
    if (method !== 'GET') throw new KubeError('forbidden', 'Sluice cannot write in your name');
    const right = rightToRead(path);
    if (right && !(await allows(right)))
      throw new KubeError('forbidden', `You lack ${describeRight(right)}.`, { status: 403 });
  });
}
