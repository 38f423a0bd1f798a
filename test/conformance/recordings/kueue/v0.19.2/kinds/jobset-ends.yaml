# Written by `npm run test:real -- --record`. Do not edit.
matched: 418b97453a84
checkpoints:
  subject-succeeded runs:
    podSets:
      - 1 leader
      - 2 workers
    marks:
      - labels:
          - kueue.x-k8s.io/cluster-queue-name
          - kueue.x-k8s.io/local-queue-name
          - kueue.x-k8s.io/podset
        annotations:
          - kueue.x-k8s.io/workload
        finalizers: []
        owners:
          - Job, controller
      - labels:
          - kueue.x-k8s.io/job-uid
        annotations: []
        finalizers:
          - kueue.x-k8s.io/resource-in-use
        owners:
          - JobSet, controller
  subject-succeeded has ended:
    JobSet: Completed
    Workload: Succeeded
  subject-failed runs:
    podSets:
      - 1 leader
      - 2 workers
    marks:
      - labels:
          - kueue.x-k8s.io/cluster-queue-name
          - kueue.x-k8s.io/local-queue-name
          - kueue.x-k8s.io/podset
        annotations:
          - kueue.x-k8s.io/workload
        finalizers: []
        owners:
          - Job, controller
      - labels:
          - kueue.x-k8s.io/job-uid
        annotations: []
        finalizers:
          - kueue.x-k8s.io/resource-in-use
        owners:
          - JobSet, controller
  subject-failed has ended:
    JobSet: Failed
    Workload: Failed
