import { reflect } from '@/lib/kube/reflector';
import type { KubeObject, Resource } from '@/lib/kube/types';
import type { Usage } from '@/lib/model/ledger/usage';
import type { CaseContext } from '../harness';

export const secondsOf = (time: string | undefined) => Date.parse(time ?? '') / 1000;

/** Every version of the case's objects of one kind, in the order in which a watch of its own brought them. */
export async function startWatchLog<T extends KubeObject>(t: CaseContext, family: Resource) {
  const [versions, stop] = [[] as T[], new AbortController()];
  let live = false;
  void reflect<T>({
    client: t.kube,
    family,
    namespace: t.namespace,
    signal: stop.signal,
    sink: {
      upsert: (object) => versions.push(object),
      remove() {},
      status: ({ status }) => (live = status === 'live'),
    },
  });
  await t.until('the watch to start', () => live);
  return { versions, stop: () => stop.abort() };
}

export async function usageIn(t: CaseContext, resource: string) {
  return (await t.api.get<Usage>(`/api/v1/usage?resource=${resource}&namespace=${t.namespace}`)).body;
}

/** Timestamps are whole seconds, so a step that came sooner would have no length to check. */
export async function untilUsageGrows(t: CaseContext, resource: string) {
  const hours = async () => (await usageIn(t, resource)).total.hours;
  for (let steps = 0; steps < 2; steps++) {
    const before = await hours();
    await t.until('more usage', async () => (await hours()) > before);
  }
}
