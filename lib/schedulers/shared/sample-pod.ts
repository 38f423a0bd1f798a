export const SAMPLE_JOB = 'sample-';

/** The pod of a job that shows that a new queue admits work. */
export function samplePod(requests: Record<string, string>): object {
  return {
    spec: {
      restartPolicy: 'Never',
      containers: [
        { name: 'main', image: 'busybox', command: ['sleep', '10'], resources: { limits: requests } },
      ],
    },
  };
}
