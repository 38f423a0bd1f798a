import type { Viewer } from '@/lib/auth/viewer';
import { describeRight } from '@/lib/kube/access';
import { isKubeError } from '@/lib/kube/errors';
import { parseApiVersion } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import { sentence } from '@/lib/model/common/words';
import type { Field } from '@/lib/schedulers/shared/owners/field';
import type { ViewerContext } from '@/lib/viewer/context';
import { adapterOf } from './jobs';

export type DryRun =
  { outcome: 'passed'; result: Field } | { outcome: 'refused' | 'skipped'; notice: Notice };

export function skipped(cause: string): DryRun {
  const message = `The cluster's own checks were not run: ${cause}`;
  return { outcome: 'skipped', notice: { code: 'dryRunSkipped', message: sentence(message) } };
}

function refused(message: string): DryRun {
  return { outcome: 'refused', notice: { code: 'clusterRefused', message: sentence(message) } };
}

/** Has the API server validate the object as the viewer, with its webhooks and policies, and store nothing. */
export async function dryRun(
  { cluster, readOnly }: ViewerContext,
  viewer: Viewer,
  document: Field,
  namespace: string,
): Promise<DryRun> {
  if (readOnly) return skipped('Sluice runs read-only, and so sends no dry run');
  const { group, versions, plural, kind } = adapterOf(document);
  const apiVersion = document.at('apiVersion').text() ?? '';
  // The version goes into the request's path, so only a known one may.
  const version = versions.find((one) => one === parseApiVersion(apiVersion).version);
  if (!version)
    return refused(`Sluice knows the kind ${kind} only in ${versions.join(' and ')}, not as ${apiVersion}`);
  // As kubectl does, so that an object that was read from a cluster can be sent.
  const metadata = { ...document.at('metadata').object(), namespace, resourceVersion: undefined };
  try {
    // Asked first, because RBAC and an admission policy both refuse with a 403.
    const lacking = await viewer.firstLacking(cluster, [
      { verb: 'create', group, resource: plural, namespace },
    ]);
    if (lacking) return skipped(`you lack ${describeRight(lacking)}`);
    const object = { ...document.object(), metadata };
    const result = await viewer
      .clientFor(cluster)
      .create({ group, version, plural }, object, { dryRun: true });
    return { outcome: 'passed', result: document.holding(result) };
  } catch (error) {
    if (!isKubeError(error) || error.kind === 'unauthorized') throw error;
    if (error.kind === 'notFound' && !error.answer.reason)
      return refused(`The cluster does not serve ${kind} in ${apiVersion}`);
    // A webhook with side effects refuses every dry run, which says nothing of the job.
    const isAnswer =
      isKubeError(error, 'rejected', 'forbidden', 'conflict', 'notFound') &&
      !error.message.includes('does not support dry run');
    return isAnswer ? refused(`The cluster refuses it: ${error.message}`) : skipped(error.message);
  }
}
