import type { ControlPlane } from '@/sandbox/control-plane';

/** One kubeconfig with the administrator of each, under the names given, and the flags that show them all. */
export function contextsOf(planes: Record<string, ControlPlane>) {
  const entries = Object.entries(planes);
  const config = {
    contexts: entries.map(([name]) => ({ name, context: { cluster: name, user: name } })),
    users: entries.map(([name, plane]) => ({ name, user: { token: plane.user('admin').token } })),
    clusters: entries.map(([name, { apiServer, certificate }]) => ({
      name,
      cluster: { server: apiServer.url, 'certificate-authority-data': certificate.caBundle },
    })),
  };
  return {
    kubeconfig: entries.at(-1)![1].workspace.write('several.kubeconfig', JSON.stringify(config)),
    args: entries.flatMap(([name]) => ['--context', name]),
  };
}
