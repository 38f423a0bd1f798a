import type { Cluster } from '@/lib/cluster/cluster';
import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { remembered } from '@/lib/model/common/intern';
import { Problem } from '@/lib/model/common/problem';
import type { Authorizer } from './rbac/authorizer';
import type { Focus } from './rbac/focus';
import { rbacAccess } from './rbac/rbac-access';
import { firstDenied, type Subject } from './rbac/reviews';
import type { Access, Viewer } from './viewer';

/** Someone who has proved who they are in one cluster. */
export interface Principal {
  subject: Subject;
  client: KubeClient;
  authorizer: Authorizer;
}

/** The viewer of one request. For a cluster that did not authenticate them, a Problem says why. */
export class SignedInViewer implements Viewer {
  private readonly accesses = new Map<Cluster, Promise<Access>>();

  constructor(
    private readonly principals: ReadonlyMap<Cluster, Principal | Problem>,
    private readonly focus: Focus,
  ) {}

  async nameIn(cluster: Cluster): Promise<string> {
    return this.principalIn(cluster).subject.user;
  }

  async subjectIn(cluster: Cluster): Promise<Subject> {
    return this.principalIn(cluster).subject;
  }

  accessTo(cluster: Cluster): Promise<Access> {
    return remembered(this.accesses, cluster, () => this.findAccess(cluster));
  }

  clientFor(cluster: Cluster): KubeClient {
    return this.principalIn(cluster).client;
  }

  async firstLacking(cluster: Cluster, rights: Right[]): Promise<Right | undefined> {
    const { subject, authorizer } = this.principalIn(cluster);
    return firstDenied(rights, (right) => authorizer.allows(subject, right));
  }

  async mayGet(cluster: Cluster, path: string): Promise<boolean> {
    const principal = this.lookUp(cluster);
    return !(principal instanceof Problem) && principal.authorizer.allows(principal.subject, { path });
  }

  private async findAccess(cluster: Cluster): Promise<Access> {
    const principal = this.lookUp(cluster);
    if (!(principal instanceof Problem)) return principal.authorizer.accessOf(principal.subject, this.focus);
    const status = principal.code === 'forbidden' ? 'forbidden' : 'connecting';
    const fault = { status, message: principal.message } as const;
    return rbacAccess(cluster, { held: [], settling: false, discloses: false, fault });
  }

  private lookUp(cluster: Cluster): Principal | Problem {
    const principal = this.principals.get(cluster);
    // Not a 401, which would send the browser to sign in although other clusters accept the viewer.
    return !principal || (principal instanceof Problem && principal.code === 'unauthenticated')
      ? new Problem('forbidden', `You are not signed in to ${cluster.name}.`)
      : principal;
  }

  private principalIn(cluster: Cluster): Principal {
    const principal = this.lookUp(cluster);
    if (principal instanceof Problem) throw principal;
    return principal;
  }
}
