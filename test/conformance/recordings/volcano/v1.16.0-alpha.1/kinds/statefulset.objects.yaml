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
      uid: 08bf98e6-4541-4018-b35c-cc929cf50428
      resourceVersion: "2655"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:51Z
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
      creationTimestamp: 2026-12-29T03:38:54Z
      generation: 2
      name: marker43
      resourceVersion: "2837"
      uid: 780da92e-5cc9-4458-be8a-6f70d426a9f0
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
      creationTimestamp: 2026-12-29T03:38:52Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "2686"
      uid: 21279ecf-4431-4899-b174-fa25843c7dcc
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
      creationTimestamp: 2026-12-29T03:38:51Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "2706"
      uid: 9012e0d1-613d-4634-bb4d-d92f716a931f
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
      queue: marker43
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:58Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 3b3278b0-08fd-4a7e-bfec-5d28f0c153bc
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:56Z
      generation: 4
      name: marker43-b67682dd-d7a6-4131-9380-3fccdaac1ce1
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker43
          uid: b67682dd-d7a6-4131-9380-3fccdaac1ce1
      resourceVersion: "2830"
      uid: 28f974b1-abdb-464f-9a5c-47390cf9aad7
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
        - lastTransitionTime: 2026-12-29T03:38:54Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 5d8b5224-dbdb-4828-adb6-4697706156f9
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:52Z
      generation: 4
      name: podgroup-982ff418-14c7-4967-a52f-313dd24170ce
      namespace: sluice-test
      ownerReferences:
        - apiVersion: apps/v1
          blockOwnerDeletion: true
          controller: true
          kind: StatefulSet
          name: subject
          uid: 982ff418-14c7-4967-a52f-313dd24170ce
      resourceVersion: "2716"
      uid: 0487fbeb-01e0-42c1-993d-1dfa0c848501
  - apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: subject
      template:
        metadata:
          labels:
            app: subject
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
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: volcano
      serviceName: ""
      podManagementPolicy: Parallel
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
    status:
      observedGeneration: 1
      replicas: 2
      readyReplicas: 2
      currentReplicas: 2
      updatedReplicas: 2
      currentRevision: subject-db68966b
      updateRevision: subject-db68966b
      collisionCount: 0
      availableReplicas: 2
    metadata:
      name: subject
      namespace: sluice-test
      uid: 982ff418-14c7-4967-a52f-313dd24170ce
      resourceVersion: "2709"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:52Z
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
