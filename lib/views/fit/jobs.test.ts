import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { LIMITS } from '@/lib/model/common/limits';
import { OWNER_ADAPTERS } from '@/lib/schedulers/shared/owners';
import { requestsOf } from '@/lib/schedulers/shared/owners/pod-sets';
import { JOB_KINDS, type JobKind, manifestsOf } from '@/sandbox/owners';
import { volcanoJob } from '@/sandbox/volcano/objects';
import { readDocuments } from './documents';
import { podsAskedFor, podsIn, submissionsIn } from './jobs';

const OUTLINE = { namespace: 'team', name: 'train', replicas: 3, requests: { cpu: '2' } };

async function read(manifest: string | object[]) {
  const text = typeof manifest === 'string' ? manifest : manifest.map((one) => stringify(one)).join('---\n');
  const documents = await readDocuments(text);
  const [submission] = submissionsIn(documents).submissions;
  return podsIn(
    submission!.documents,
    async ({ kind }) => documents.find((one) => one.at('kind').value === kind) ?? 'missing',
  );
}

/** Such as "3 × (leader 1×2, worker 1×2)": replicas, and each set's pods and cores. */
async function summary(manifest: string | object[]) {
  const { sets, replicas } = await read(manifest);
  const text = sets.map((set) => `${set.name} ${set.count}×${requestsOf(set).cpu}`).join(', ');
  return replicas === undefined ? text : `${replicas} × (${text})`;
}

function withSpec(kind: JobKind, spec: object) {
  const all = manifestsOf(kind, OUTLINE);
  return [...all.slice(0, -1), { ...all.at(-1), spec: { ...all.at(-1)!.spec, ...spec } }];
}

const specOf = (kind: JobKind) => manifestsOf(kind, OUTLINE)[0]!.spec;
const object = (apiVersion: string, kind: string, spec: object) => [
  { apiVersion, kind, metadata: { name: 'a' }, spec },
];

const PODS: Record<JobKind, string> = {
  Job: 'main 3×2',
  CronJob: 'main 3×2',
  JobSet: 'leader 1×2, workers 3×2',
  PyTorchJob: 'master 1×2, worker 3×2',
  TFJob: 'chief 1×2, worker 3×2',
  XGBoostJob: 'master 1×2, worker 3×2',
  PaddleJob: 'master 1×2, worker 3×2',
  JAXJob: 'worker 3×2',
  MPIJob: 'launcher 1×2, worker 3×2',
  TrainJob: 'node 3×2',
  RayJob: 'head 1×2, workers 3×2, submitter 1×2',
  RayCluster: 'head 1×2, workers 3×2',
  RayService: 'head 1×2, workers 3×2',
  AppWrapper: 'component-0 3×2',
  SparkApplication: 'driver 1×2, executor 3×2',
  LeaderWorkerSet: '3 × (leader 1×2, worker 1×2)',
  Deployment: '3 × (main 1×2)',
  StatefulSet: 'main 3×2',
  Pod: 'main 1×2',
  'pod group': 'role-0 3×2',
};

const JOB = `apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  template:
    spec:
      containers:
        - name: main
          resources:
            requests:
              cpu: 2
`;

describe('the pods of a manifest', () => {
  it.each(JOB_KINDS)('%s', async (kind) => {
    expect(await summary(manifestsOf(kind, OUTLINE))).toBe(PODS[kind]);
  });

  it('can be read for every kind but two that only stand for other objects', () => {
    const unread = OWNER_ADAPTERS.filter(({ pods, launches }) => !pods && !launches);
    expect(unread.map(({ kind }) => kind)).toEqual(['PodGroup', 'JobFlow']);
  });

  const vcjob = volcanoJob({ ...OUTLINE, queue: 'a' });
  it.each<[string, object[], string]>([
    ['a Job with fewer completions', withSpec('Job', { parallelism: 9, completions: 2 }), 'main 2×2'],
    ["Volcano's Job", [vcjob], 'worker 3×2'],
    [
      "Volcano's CronJob",
      object('batch.volcano.sh/v1alpha1', 'CronJob', { jobTemplate: vcjob }),
      'worker 3×2',
    ],
    ['a ScaledJob', object('keda.sh/v1alpha1', 'ScaledJob', { jobTargetRef: specOf('Job') }), 'main 3×2'],
    ['a RayCronJob', object('ray.io/v1', 'RayCronJob', { jobTemplate: specOf('RayJob') }), PODS.RayJob],
    [
      'a ScheduledSparkApplication',
      object('sparkoperator.k8s.io/v1beta2', 'ScheduledSparkApplication', {
        template: specOf('SparkApplication'),
      }),
      PODS.SparkApplication,
    ],
    [
      "Ray's default submitter",
      withSpec('RayJob', { submitterPodTemplate: null }),
      'head 1×2, workers 3×2, submitter 1×0.5',
    ],
    [
      "Ray's submitter as a sidecar",
      withSpec('RayJob', { submissionMode: 'SidecarMode' }),
      'head 1×2.5, workers 3×2',
    ],
    [
      "Ray's autoscaler",
      withSpec('RayCluster', { enableInTreeAutoscaling: true }),
      'head 1×2.5, workers 3×2',
    ],
    [
      "a trainer's own resources",
      withSpec('TrainJob', { trainer: { numNodes: 4, resourcesPerNode: { limits: { cpu: 5 } } } }),
      'node 4×5',
    ],
    [
      'an AppWrapper that declares no pod sets',
      withSpec('AppWrapper', {
        components: manifestsOf('Deployment', OUTLINE).map((template) => ({ template })),
      }),
      'component-0 3×2',
    ],
  ])('%s', async (_name, manifest, expected) => {
    expect(await summary(manifest)).toBe(expected);
  });

  it("reads Spark's memory as Java does", async () => {
    const { sets } = await read(withSpec('SparkApplication', { driver: { memory: '512m' } }));
    expect(requestsOf(sets[0]!)).toEqual({ memory: 512 * 2 ** 20 });
  });

  it('takes limits for requests, and counts sidecars and the largest init container', async () => {
    const asking = (cpu: number, rest = {}) => ({ resources: { limits: { cpu } }, ...rest });
    const spec = {
      containers: [asking(1)],
      initContainers: [asking(2, { restartPolicy: 'Always' }), asking(4)],
    };
    expect(await summary(object('v1', 'Pod', spec))).toBe('main 1×6');
  });
});

describe('the text of a manifest', () => {
  const json = { apiVersion: 'v1', kind: 'List', items: manifestsOf('Job', { ...OUTLINE, replicas: 1 }) };
  it.each([
    ['a byte order mark and CRLF', `\ufeff${JOB.replaceAll('\n', '\r\n')}`],
    [
      'empty documents and other kinds',
      `---\n# note\n---\napiVersion: v1\nkind: ConfigMap\n---\n${JOB}---\n`,
    ],
    ['a List in JSON with tabs', JSON.stringify(json, null, '\t')],
    ['CR alone', JOB.replaceAll('\n', '\r')],
    ['a merge key', JOB.replace('cpu: 2', '<<: { cpu: 2 }')],
  ])('may have %s', async (_name, text) => {
    expect(await summary(text)).toBe('main 1×2');
  });

  it('has the values that kubectl reads', async () => {
    const [document] = await readDocuments(`${JOB}values: [yes, 0644, 2027-01-01, 1:30, ., e2]`);
    expect(document!.at('values').value).toEqual([true, 420, '2027-01-01', '1:30', '.', 'e2']);
  });

  it.each(
    [
      ['# nothing', 'The manifest is empty'],
      ['train.yaml', 'Document 1 is not a Kubernetes object'],
      [JOB.replace('  name: train', '\tname: train'), 'at line 4: Tabs are not allowed'],
      [JOB + JOB, 'at line 13: the key "apiVersion" is repeated'],
      [`\`\`\`yaml\n${JOB}\`\`\``, 'at line 1: remove the Markdown fence'],
      [JOB.replace('kind: ', 'kind:\u00a0'), 'at line 2: replace the no-break spaces'],
      ['&a [*a]', 'not valid YAML or JSON'],
      [JOB.replace('kind: Job\n', ''), 'Document 1: kind is missing'],
      [
        'apiVersion: argoproj.io/v1alpha1\nkind: Workflow',
        'which pods Workflow (argoproj.io/v1alpha1) would have',
      ],
      [
        JOB.replace('cpu: 2', 'memory: 4GB'),
        'Job train: spec.template.spec.containers[0].resources.requests.memory must be a quantity such as 2, 500m or 4Gi, not "4GB"',
      ],
      [JOB.replace('cpu: 2', 'cpu: -2'), 'cpu must not be negative'],
      [JOB.replace('cpu: 2', 'gpu: 2'), '"gpu", which is no resource'],
      [JOB.replace('requests', 'request'), 'has no field "request"'],
      [`${JOB}  parallelism: "3"`, 'spec.parallelism must be a whole number'],
      [`${JOB}  parallelism: 0`, 'Job train has no pods'],
      [JOB.replace('containers', 'container'), 'spec.template.spec.containers is missing'],
      [stringify(manifestsOf('TrainJob', OUTLINE)[1]), 'the TrainingRuntime train, which does not exist'],
      [`${JOB}---\n`.repeat(LIMITS.fitJobs + 1), 'at most 10 jobs'],
      [`${JOB}#${'x'.repeat(LIMITS.fitManifestBytes)}`, 'at most 128 KiB'],
    ].map(([text, cause]) => [cause!, text!]),
  )('is refused with: %s', async (cause, text) => {
    await expect(read(text)).rejects.toThrow(cause);
  });
});

describe('plain requests', () => {
  const asked = (requests: string | Record<string, string | number>) =>
    requestsOf(podsAskedFor({ requests, compare: true }).sets[0]!);

  it.each([
    'cpu=500m,memory=1Gi',
    ' cpu = 0.5  memory=1024Mi,',
    'cpu: "500m"\nmemory: 1Gi',
    { cpu: 0.5, memory: '1Gi' },
  ])('%j', (requests) => {
    expect(asked(requests)).toEqual({ cpu: 0.5, memory: 2 ** 30 });
  });

  it.each([
    ['cpu=1,5', '"5" is not RESOURCE=QUANTITY'],
    ['cpu=1,cpu=2', 'given twice'],
    ['CPU=1', 'which is no resource'],
    ['memory=lots', 'requests.memory must be a quantity'],
    [' ', 'requests is empty'],
  ])('refuses %j', (requests, cause) => {
    expect(() => asked(requests)).toThrow(cause);
  });
});
