# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:sluice-test-team:
    pending: 0
    reserved: 0
    admitted: 1
    suspended: 0
objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    value: 100
    preemptionPolicy: PreemptLowerPriority
    metadata:
      name: sluice-test-high
      uid: 3d4f4782-aafe-47f8-9336-0b5946059550
      resourceVersion: "4478"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:49Z
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: 10m
        memory: 16Mi
        pods: "1"
      reservation: {}
      state: Closing
    metadata:
      creationTimestamp: 2026-12-29T03:39:52Z
      generation: 2
      name: marker79
      resourceVersion: "4691"
      uid: 228425a5-a487-432c-8e56-76eff5d5178a
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "2"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "0"
        memory: "0"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:49Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "4564"
      uid: 4d9117c5-9146-4d61-86f4-45b1a19c7cfe
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "2"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "2"
        memory: "0"
        pods: "2"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:49Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "4551"
      uid: 642d3ebf-c995-45ee-9a6f-5e06ee22d737
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 1
      minResources:
        count/pods: "1"
        cpu: 10m
        limits.cpu: 10m
        limits.memory: 16Mi
        memory: 16Mi
        pods: "1"
        requests.cpu: 10m
        requests.memory: 16Mi
      minTaskMember:
        worker: 1
      queue: marker79
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:54Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 31ba5447-d367-4178-b0af-ab15d5722c33
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:52Z
      generation: 4
      name: marker79-30cf724e-9780-4a5c-9ca7-0a0dfd5cec9c
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker79
          uid: 30cf724e-9780-4a5c-9ca7-0a0dfd5cec9c
      resourceVersion: "4675"
      uid: 0faead4a-02e4-45e9-bc2a-2179645217c4
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:51Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 276f1d28-a210-4406-9b4d-f0ef4dd99308
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:39:50Z
      generation: 3
      name: subject
      namespace: sluice-test
      resourceVersion: "4582"
      uid: ec2d7b80-c03c-4f69-b242-34e45dd55873
