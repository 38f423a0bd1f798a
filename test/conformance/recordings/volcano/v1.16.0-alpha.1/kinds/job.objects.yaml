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
      uid: eba00af6-cdfd-483d-968e-2e3a5b910685
      resourceVersion: "1293"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:05Z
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
      creationTimestamp: 2026-12-29T03:38:08Z
      generation: 2
      name: marker19
      resourceVersion: "1478"
      uid: ada89300-7de3-4274-ae58-4326c4e0d6aa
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
      creationTimestamp: 2026-12-29T03:38:05Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "1317"
      uid: 75c37537-7383-4cf6-922c-720a61dcfd90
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
      creationTimestamp: 2026-12-29T03:38:05Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "1351"
      uid: d89e4a84-9702-4137-9f6e-d015fac5eb72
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
      queue: marker19
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:10Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: b4de89cb-d752-4bd7-9602-5cc7c9ad6d93
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:09Z
      generation: 4
      name: marker19-d645f55b-b84a-4a4b-8a36-c5a867af616c
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker19
          uid: d645f55b-b84a-4a4b-8a36-c5a867af616c
      resourceVersion: "1462"
      uid: d9fa2b56-4eda-4310-9a27-fef752eef2e0
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 1
      minResources:
        count/pods: "1"
        cpu: "1"
        limits.cpu: "1"
        pods: "1"
        requests.cpu: "1"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:08Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: fae54ff7-8591-4580-9c5d-27e0a3a4afb3
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:06Z
      generation: 4
      name: podgroup-6890dca9-e8f4-48ab-b04b-c46aa6ee1600
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject
          uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
      resourceVersion: "1369"
      uid: 9a289176-0a37-4882-98db-09e3da34a693
  - apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 2
      completions: 2
      backoffLimit: 0
      selector:
        matchLabels:
          batch.kubernetes.io/controller-uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
      manualSelector: false
      template:
        metadata:
          labels:
            batch.kubernetes.io/controller-uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
            batch.kubernetes.io/job-name: subject
            controller-uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
            job-name: subject
          annotations:
            scheduling.volcano.sh/queue-name: sluice-test-team
        spec:
          containers:
            - name: main
              image: registry.k8s.io/pause:3.10
              resources:
                limits:
                  cpu: "1"
                requests:
                  cpu: "1"
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
              imagePullPolicy: IfNotPresent
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: volcano
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
    status:
      startTime: 2026-12-29T03:38:06Z
      active: 2
      terminating: 0
      uncountedTerminatedPods: {}
      ready: 2
    metadata:
      name: subject
      namespace: sluice-test
      uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
      resourceVersion: "1396"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:06Z
      labels:
        batch.kubernetes.io/controller-uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
        batch.kubernetes.io/job-name: subject
        controller-uid: 6890dca9-e8f4-48ab-b04b-c46aa6ee1600
        job-name: subject
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
