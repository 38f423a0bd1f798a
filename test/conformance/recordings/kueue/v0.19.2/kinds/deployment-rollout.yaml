# Written by `npm run test:real -- --record`. Do not edit.
matched: ab2178b2c36b
checkpoints:
  running:
    exists: true
    workloads: 2
    held: 2
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
    current: true
    ready: 2
    pods: 2
  marks:
    - labels:
        - kueue.x-k8s.io/cluster-queue-name
        - kueue.x-k8s.io/local-queue-name
        - kueue.x-k8s.io/managed
        - kueue.x-k8s.io/podset
        - kueue.x-k8s.io/priority-class
        - kueue.x-k8s.io/queue-name
      annotations:
        - kueue.x-k8s.io/pod-suspending-parent
        - kueue.x-k8s.io/role-hash
        - kueue.x-k8s.io/workload
      finalizers: []
      owners:
        - ReplicaSet, controller
    - labels:
        - kueue.x-k8s.io/job-uid
      annotations: []
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      owners:
        - Pod, controller
  refusals:
    move:
      status: 403
      message: 'admission webhook "vdeployment.kb.io" denied the request: metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "other": field is immutable'
    noClass:
      status: 403
      message: 'admission webhook "vdeployment.kb.io" denied the request: metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": WorkloadPriorityClass cannot be removed from a workload'
  another class:
    exists: true
    workloads: 2
    held: 2
    priorities:
      - 100
    queues:
      - localqueue:sluice-test:team
    current: true
    ready: 2
    pods: 2
  its ReplicaSets:
    - 0
    - 2
  a move with no replicas: accepted
  moved:
    exists: true
    workloads: 1
    held: 1
    priorities:
      - 100
    queues:
      - localqueue:sluice-test:other
    current: true
    ready: 1
    pods: 1
