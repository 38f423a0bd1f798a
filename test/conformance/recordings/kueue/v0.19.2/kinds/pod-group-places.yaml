# Written by `npm run test:real -- --record`. Do not edit.
matched: 00de1f57c8df
checkpoints:
  incomplete:
    pods:
      - subject-0 Pending
    held: 0
    workloads: 0
  complete:
    pods:
      - subject-0 Running
      - subject-1 Running
    held: 2
    workloads: 1
  marks:
    - labels:
        - kueue.x-k8s.io/cluster-queue-name
        - kueue.x-k8s.io/local-queue-name
        - kueue.x-k8s.io/managed
        - kueue.x-k8s.io/pod-group-name
        - kueue.x-k8s.io/podset
        - kueue.x-k8s.io/priority-class
        - kueue.x-k8s.io/queue-name
      annotations:
        - kueue.x-k8s.io/pod-group-total-count
        - kueue.x-k8s.io/role-hash
        - kueue.x-k8s.io/workload
      finalizers:
        - kueue.x-k8s.io/managed
    - labels: []
      annotations:
        - kueue.x-k8s.io/is-group-workload
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      owners:
        - Pod
        - Pod
  one deleted:
    pods:
      - subject-0 Running
      - subject-1 Failed
    replacing: PodsFailed
    held: 2
    workloads: 1
  replaced:
    pods:
      - subject-0 Running
      - subject-2 Running
    replacing: PodsReady
    held: 2
    workloads: 1
  all deleted:
    pods:
      - subject-0 Failed
      - subject-2 Failed
    replacing: PodsFailed
    held: 2
    workloads: 1
  its Workload deleted:
    pods: []
    held: 0
    workloads: 0
