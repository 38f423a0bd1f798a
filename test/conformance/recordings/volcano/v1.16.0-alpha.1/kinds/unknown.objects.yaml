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
      uid: b46d8a6b-0ae5-4ce4-bc43-cfb033c1887c
      resourceVersion: "336"
      generation: 1
      creationTimestamp: 2026-12-29T03:44:14Z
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
      creationTimestamp: 2026-12-29T03:44:58Z
      generation: 2
      name: marker10
      resourceVersion: "1008"
      uid: befcca78-6d22-4315-9787-c1ba02f27259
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
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "361"
      uid: 125269ee-b65e-4e31-90f8-c5533535c237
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
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "976"
      uid: 968adef3-cbb1-4f5f-9303-9b304a47a0ce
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
      queue: marker10
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:44:59Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: b42bea92-06cc-4053-823c-009da12b5469
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:44:58Z
      generation: 4
      name: marker10-2ebd4203-7d89-4419-a2e6-d9757e58df30
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker10
          uid: 2ebd4203-7d89-4419-a2e6-d9757e58df30
      resourceVersion: "1004"
      uid: 6d78b0c2-510f-4e98-b9cf-340cb6c036bb
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:44:58Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 95d73953-cc7d-47e9-a3c8-c6803d753598
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:44:58Z
      generation: 3
      name: subject
      namespace: sluice-test
      ownerReferences:
        - apiVersion: example.com/v1
          blockOwnerDeletion: true
          controller: true
          kind: Widget
          name: subject
          uid: e96d88d1-631a-45da-8266-4cba151b3287
      resourceVersion: "983"
      uid: 381e4801-c956-4250-b142-22fdf008632c
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      creationTimestamp: 2026-12-29T03:44:58Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "969"
      uid: e96d88d1-631a-45da-8266-4cba151b3287
