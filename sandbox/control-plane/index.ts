import { KubeClient } from '@/lib/kube/client';
import { NAMESPACES } from '@/lib/kube/types';
import { type Binaries, findBinaries } from '../binaries';
import { freePort, LOOPBACK } from '../support/ports';
import { type Program, Workspace } from '../support/workspace';
import { type Certificate, createCertificate } from './certificate';
import { startEtcd } from './etcd';
import { type Account, createAccount, tokenFile, type User } from './users';

export interface ControlPlaneOptions {
  /** The kubeconfig's context. */
  name?: string;
  users?: User[];
  /** Added after ours, so they win. A function can first write the files that they name. */
  apiServerFlags?: string[] | ((workspace: Workspace, certificate: Certificate) => string[]);
  etcdFlags?: string[];
  /** Settings of Go's runtime, such as GOGC, for both programs. */
  goEnvironment?: Record<string, string>;
  /** Told of each slow step, such as a download. */
  progress?: (message: string) => void;
}

export interface ApiServer {
  url: string;
  /** Throws while it is stopped. */
  readonly pid: number;
  stop(): Promise<void>;
  /** On the same port and data. Resolves once it is ready. */
  start(): Promise<void>;
  restart(): Promise<void>;
}

/** A real etcd and kube-apiserver on loopback, with RBAC on. */
export interface ControlPlane {
  /** The path of the administrator's kubeconfig. */
  kubeconfig: string;
  /** Acts as the administrator. */
  kube: KubeClient;
  /** `admin`, or one of the `users` option. */
  user(name: string): Account;
  apiServer: ApiServer;
  etcdUrl: string;
  certificate: Certificate;
  workspace: Workspace;
  binaries: Binaries;
  stop(): Promise<void>;
}

const ADMIN: User = { name: 'admin', groups: ['system:masters'] };

export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const binaries = await findBinaries({ progress: options.progress });
  options.progress?.('Starting etcd and kube-apiserver');
  const workspace = new Workspace();
  try {
    return await launch(workspace, binaries, options);
  } catch (error) {
    await workspace.close();
    throw error;
  }
}

async function launch(
  workspace: Workspace,
  binaries: Binaries,
  { name = 'sandbox', users = [], apiServerFlags = [], etcdFlags, goEnvironment }: ControlPlaneOptions,
): Promise<ControlPlane> {
  const [etcd, certificate, port] = await Promise.all([
    startEtcd(workspace, binaries.etcd, etcdFlags, goEnvironment),
    createCertificate(workspace),
    freePort(),
  ]);
  const cluster = { name, server: `https://${LOOPBACK}:${port}`, caBundle: certificate.caBundle };
  const accounts = [ADMIN, ...users].map((each) => createAccount(workspace, cluster, each));
  const user = (wanted: string): Account => {
    const account = accounts.find((each) => each.name === wanted);
    if (!account) throw new Error(`The sandbox was started without a user "${wanted}"`);
    return account;
  };
  const flags = [
    `--etcd-servers=${etcd.url}`,
    `--secure-port=${port}`,
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.96.0.0/24',
    `--tls-cert-file=${certificate.certFile}`,
    `--tls-private-key-file=${certificate.keyFile}`,
    `--service-account-key-file=${certificate.certFile}`,
    `--service-account-signing-key-file=${certificate.keyFile}`,
    `--service-account-issuer=${cluster.server}`,
    `--token-auth-file=${workspace.write('tokens.csv', tokenFile(accounts))}`,
    '--authorization-mode=RBAC',
    // These wait for a token controller and a kubelet.
    '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
    ...(etcd.reportsProgress ? [] : ['--feature-gates=WatchList=false']),
    ...(Array.isArray(apiServerFlags) ? apiServerFlags : apiServerFlags(workspace, certificate)),
  ];

  const { kubeconfig } = user(ADMIN.name);
  const kube = KubeClient.fromFile(kubeconfig);
  let program: Program | undefined;
  const apiServer: ApiServer = {
    url: cluster.server,
    get pid(): number {
      if (!program) throw new Error('The API server is stopped');
      return program.pid;
    },
    async start() {
      program ??= await workspace.run('kube-apiserver', binaries.apiServer, flags, goEnvironment);
      await program.waitUntil('kube-apiserver to be ready', async () => {
        await kube.text({ path: '/readyz' });
        return kube.get(NAMESPACES, { name: 'default' });
      });
    },
    async stop() {
      await program?.stop();
      program = undefined;
    },
    async restart() {
      await apiServer.stop();
      await apiServer.start();
    },
  };
  await apiServer.start();

  const stop = async (): Promise<void> => {
    kube.close();
    await workspace.close();
  };
  return { kubeconfig, kube, user, apiServer, etcdUrl: etcd.url, certificate, workspace, binaries, stop };
}
