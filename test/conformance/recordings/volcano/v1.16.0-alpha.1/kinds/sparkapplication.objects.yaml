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
      uid: 74011db9-9089-4963-bf4d-fda31e24fbbf
      resourceVersion: "3871"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:33Z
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
      creationTimestamp: 2026-12-29T03:39:35Z
      generation: 2
      name: marker64
      resourceVersion: "4068"
      uid: 60d919f6-a51c-4cc7-9769-67c105c3275d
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
      creationTimestamp: 2026-12-29T03:39:33Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "3911"
      uid: b1e54c90-81a1-4a84-9b7e-990f3f3abed1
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
      creationTimestamp: 2026-12-29T03:39:33Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "3918"
      uid: b8d3bd18-065a-4ad7-a6dc-ecf05830965f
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
      queue: marker64
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:37Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: b06926cb-9dbe-4bba-a237-d8d1a65473a0
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:35Z
      generation: 4
      name: marker64-b489dce6-0def-4f09-9fe1-03f48b61ecb1
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker64
          uid: b489dce6-0def-4f09-9fe1-03f48b61ecb1
      resourceVersion: "4043"
      uid: 970111d5-94f2-4a2d-bb52-1b4b496969ea
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:34Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 8dcf3510-d5a6-4eb0-95ae-d5863d5e0f1f
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:39:33Z
      generation: 3
      name: subject
      namespace: sluice-test
      ownerReferences:
        - apiVersion: sparkoperator.k8s.io/v1beta2
          blockOwnerDeletion: true
          controller: true
          kind: SparkApplication
          name: subject
          uid: f73fd9eb-0c02-45ab-8c6d-715aa3fec339
      resourceVersion: "3929"
      uid: 651f35c0-6c07-4762-a7e9-e2252ea48d3d
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    spec:
      batchScheduler: volcano
      batchSchedulerOptions:
        queue: sluice-test-team
      driver:
        coreRequest: "1"
      executor:
        coreRequest: "1"
        instances: 2
      image: registry.k8s.io/pause:3.10
      mainApplicationFile: local:///app/main.py
      mode: cluster
      sparkVersion: 4.0.0
      type: Python
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:33Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "3898"
      uid: f73fd9eb-0c02-45ab-8c6d-715aa3fec339
