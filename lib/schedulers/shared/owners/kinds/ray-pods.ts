import type { Field } from '../field';
import { checkResources, type JobPods, type PodSet, podSet } from '../pod-sets';

// KubeRay's defaults for the containers that it adds.
const AUTOSCALER = { requests: { cpu: '500m', memory: '512Mi' } };
const SUBMITTER = { resources: { requests: { cpu: '500m', memory: '200Mi' } } };

export function rayClusterPods(spec: Field, besideHead: object[] = []): JobPods {
  const head = podSet('head', 1, spec.at('headGroupSpec', 'template'));
  head.template.spec.containers.push(...besideHead);
  if (spec.at('enableInTreeAutoscaling').value === true) {
    const resources = spec.at('autoscalerOptions', 'resources');
    checkResources(resources);
    head.template.spec.containers.push({ resources: resources.value ?? AUTOSCALER });
  }
  const workers = spec
    .at('workerGroupSpecs')
    .items()
    .map((group, index): PodSet => {
      // The CRD defaults `replicas` to 0.
      const count = (group.at('replicas').count() ?? 0) * (group.at('numOfHosts').count() || 1);
      return podSet(group.at('groupName').text() ?? `workers-${index}`, count, group.at('template'));
    });
  return { sets: [head, ...workers], gang: 'all' };
}

export function rayJobPods(job: Field): JobPods {
  const spec = job.at('spec');
  if (Object.keys(spec.at('clusterSelector').object()).length > 0)
    throw spec
      .at('clusterSelector')
      .fault('names a RayCluster that exists already, so it asks no queue for quota');
  const mode = spec.at('submissionMode').text() ?? 'K8sJobMode';
  const cluster = rayClusterPods(spec.at('rayClusterSpec'), mode === 'SidecarMode' ? [SUBMITTER] : []);
  if (mode !== 'K8sJobMode') return cluster;
  const own = spec.at('submitterPodTemplate');
  const submitter = podSet(
    'submitter',
    1,
    own.isSet ? own : own.holding({ spec: { containers: [SUBMITTER] } }),
  );
  return { ...cluster, sets: [...cluster.sets, submitter] };
}
