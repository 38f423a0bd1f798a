import type { Backend, BackendChoice, BackendContext, Operators } from './backend';
import { type ControlPlaneOptions, startControlPlane } from './control-plane';
import { startKubernetesControllers } from './kubernetes/controllers';
import { type NodePool, Nodes } from './kubernetes/nodes';
import { kueueBackend } from './kueue';
import { jobSetStandIn } from './operators/job-set';
import { type OperatorName, realOperators } from './operators/real';
import { Caches } from './support/cache';
import { removeCrds } from './support/crds';
import { volcanoBackend } from './volcano';

export type SchedulerName = 'kueue' | 'volcano';

/** `true` is the stand-in for the newest release. */
export type SchedulerChoice = true | BackendChoice;

type BackendFactory = (context: BackendContext, choice: BackendChoice | undefined) => Backend;

const BACKENDS: Partial<Record<SchedulerName, BackendFactory>> = {
  kueue: kueueBackend,

  volcano: volcanoBackend,
};

export interface SandboxOptions extends ControlPlaneOptions {
  /** Absent unless chosen. */
  kueue?: SchedulerChoice | false;
  volcano?: SchedulerChoice | false;
  /**
   * Absent unless chosen. `true` is the stand-in for JobSet. `real` is a folder of operators' source trees,
   * of which all are used, or `only` some.
   */
  operators?: boolean | { real: string; only?: OperatorName[] };
  /** By default, a few nodes that are too large to be in any test's way. */
  nodePools?: NodePool[];
}

export interface Sandbox extends BackendContext {
  /** Throws if that scheduler is absent. */
  backend(name: SchedulerName): Backend;
  /** Adds a scheduler to the running cluster. */
  install(name: SchedulerName, choice?: SchedulerChoice): Promise<void>;
  /** Removes it, with its CRDs and their objects. */
  uninstall(name: SchedulerName): Promise<void>;
}

/** A control plane with nodes, Kubernetes' controllers and the chosen schedulers, ready for work. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const controlPlane = await startControlPlane(options);
  const caches = new Caches(controlPlane.kube);
  const nodes = new Nodes(controlPlane.kube, caches);
  const backends = new Map<SchedulerName, Backend>();
  let operators: Operators | undefined;
  let controllers: { stop(): Promise<void> } | undefined;

  const sandbox: Sandbox = {
    ...controlPlane,
    caches,
    nodes,
    backend(name) {
      const backend = backends.get(name);
      if (!backend) throw new Error(`The sandbox has no ${name}`);
      return backend;
    },
    async install(name, choice = true) {
      const backend = BACKENDS[name]?.(sandbox, choice === true ? undefined : choice);
      if (!backend) throw new Error(`The sandbox has no back end for ${name}`);
      backends.set(name, backend);
      options.progress?.(`Starting ${isReal(choice) ? '' : 'a stand-in for '}${name} ${backend.release}`);
      await backend.install();
      await backend.startController();
    },
    async uninstall(name) {
      const backend = sandbox.backend(name);
      backends.delete(name);
      await backend.stop();
      await removeCrds(controlPlane.kube, backend.domain);
    },
    async stop() {
      caches.stop();
      // First, so that a frozen API server cannot hold up the others.
      await controlPlane.workspace.close();
      await Promise.allSettled(
        [nodes, operators, controllers, ...backends.values()].map((part) => part?.stop?.()),
      );
      await controlPlane.stop();
    },
  };

  try {
    await nodes.start(controlPlane.certificate, options.nodePools);
    if (typeof options.operators === 'object')
      operators = realOperators(sandbox, options.operators.real, options.operators.only);
    else if (options.operators) operators = jobSetStandIn(sandbox);
    // Kueue manages the kinds that are served when it starts.
    await operators?.install();
    const chosen = (['kueue', 'volcano'] as const).filter((name) => options[name]);
    await Promise.all(chosen.map((name) => sandbox.install(name, options[name] || undefined)));
    await operators?.start(isReal(options.volcano));
    // Last, because the real garbage collector looks for new kinds only twice a minute.
    const real = [options.operators, options.kueue, options.volcano].some(isReal);
    controllers = await startKubernetesControllers(sandbox, real);
    return sandbox;
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
}

function isReal(choice: SchedulerChoice | false | undefined): boolean {
  return typeof choice === 'object' && 'real' in choice;
}
