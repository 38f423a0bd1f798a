import { stringify } from 'yaml';
import { maskEnvironment } from './mask';
import type { KubeObject } from './types';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export function toYaml(object: object): string {
  // Kubernetes reads YAML 1.1, where a bare `on` or `no` is a boolean.
  return stringify(object, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false });
}

/** As `kubectl get -o yaml` shows it, with literal environment values masked. */
export function showAsYaml({ metadata: { managedFields, ...metadata }, ...object }: KubeObject): string {
  const { apiVersion, kind, ...rest } = object;
  return toYaml(maskEnvironment({ apiVersion, kind, metadata, ...rest }));
}

function withoutMarks(entries: Record<string, string> = {}): Record<string, string> | undefined {
  const kept = Object.entries(entries).filter(
    ([key]) => key !== LAST_APPLIED && !key.startsWith('sluice.dev/'),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Without all that the cluster or Sluice added, so that `kubectl apply` makes the object again. */
export function reappliableYaml({ apiVersion, kind, metadata, spec }: KubeObject): string {
  const { name, namespace, labels, annotations } = metadata;
  return toYaml({
    apiVersion,
    kind,
    metadata: { name, namespace, labels: withoutMarks(labels), annotations: withoutMarks(annotations) },
    spec,
  });
}

export function yamlDocuments(objects: object[]): string {
  return objects.map(toYaml).join('---\n');
}
