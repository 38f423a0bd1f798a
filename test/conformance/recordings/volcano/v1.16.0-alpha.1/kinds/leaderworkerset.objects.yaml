# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:sluice-test-team:
    pending: 1
    reserved: 0
    admitted: 2
    suspended: 0
objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    value: 100
    preemptionPolicy: PreemptLowerPriority
    metadata:
      name: sluice-test-high
      uid: 5e3e904a-dd83-4d64-b920-5d4089c570ec
      resourceVersion: "2689"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:52Z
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
      creationTimestamp: 2026-12-29T03:38:58Z
      generation: 2
      name: marker44
      resourceVersion: "2878"
      uid: 136d31f4-905a-4aa3-9df7-5c216e6665ae
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "4"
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
      creationTimestamp: 2026-12-29T03:38:53Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "2719"
      uid: 6c3896d3-2433-4842-94ac-c56b5fec7c7b
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "4"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "4"
        memory: "0"
        pods: "4"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:38:53Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "2799"
      uid: 15e467a2-3b52-4d6f-a063-6cef85498d88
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
      queue: marker44
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:59Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 7a91e36c-7ce4-4227-bac1-5acbf0780818
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:58Z
      generation: 4
      name: marker44-d090c041-185a-4973-b2bc-287fa5257556
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker44
          uid: d090c041-185a-4973-b2bc-287fa5257556
      resourceVersion: "2870"
      uid: c510753b-845e-4234-8848-3e09da4f214d
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:55Z
          message: "2/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 4a7614af-2359-498a-9f27-dc8bd995f89f
          type: Unschedulable
        - lastTransitionTime: 2026-12-29T03:38:57Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 3aab42dc-5086-4903-bc8c-027620afa355
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:54Z
      generation: 4
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "0"
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      name: subject-0-f9577678d
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-0
          uid: 2213752f-92bc-4f37-9ea8-823312be6945
      resourceVersion: "2796"
      uid: 893b9de8-dd40-41be-bb36-e48d9406b85c
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:56Z
          message: "2/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 16a35a4b-7a35-452f-8ae4-517d65798d6e
          type: Unschedulable
        - lastTransitionTime: 2026-12-29T03:38:57Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 25a2be3c-829c-46a8-9bbd-5b28000015ff
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:55Z
      generation: 4
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "1"
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      name: subject-1-f9577678d
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-1
          uid: 904234f9-c54c-4183-bcb3-7d74a395b22a
      resourceVersion: "2815"
      uid: f0069b6e-ee5b-4847-95fb-791499d673fb
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:56Z
          message: "2/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 2 minAvailable; Pending: 2 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 16a35a4b-7a35-452f-8ae4-517d65798d6e
          type: Unschedulable
      phase: Pending
    metadata:
      creationTimestamp: 2026-12-29T03:38:55Z
      generation: 2
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "2"
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      name: subject-2-f9577678d
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-2
          uid: 3ec3d9aa-1232-4b0c-a6f0-e746b486011f
      resourceVersion: "2761"
      uid: 9ba100a6-6e26-4ea3-b3ae-3836953314dc
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    spec:
      leaderWorkerTemplate:
        leaderTemplate:
          metadata:
            annotations:
              scheduling.volcano.sh/queue-name: sluice-test-team
            labels:
              app: subject
          spec:
            containers:
              - image: registry.k8s.io/pause:3.10
                name: main
                resources:
                  limits:
                    cpu: "1"
                  requests:
                    cpu: "1"
            restartPolicy: Always
            schedulerName: volcano
        restartPolicy: RecreateGroupOnPodRestart
        size: 2
        workerTemplate:
          metadata:
            annotations:
              scheduling.volcano.sh/queue-name: sluice-test-team
            labels:
              app: subject
          spec:
            containers:
              - image: registry.k8s.io/pause:3.10
                name: main
                resources:
                  limits:
                    cpu: "1"
                  requests:
                    cpu: "1"
            restartPolicy: Always
            schedulerName: volcano
      networkConfig:
        subdomainPolicy: Shared
      replicas: 3
      rolloutStrategy:
        rollingUpdateConfiguration:
          maxSurge: 0
          maxUnavailable: 1
          partition: 0
        type: RollingUpdate
      startupPolicy: LeaderCreated
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:54Z
          message: Replicas are progressing
          observedGeneration: 1
          reason: GroupsProgressing
          status: "True"
          type: Progressing
      hpaPodSelector: leaderworkerset.sigs.k8s.io/name=subject,leaderworkerset.sigs.k8s.io/worker-index=0
      observedGeneration: 1
      readyReplicas: 2
      replicas: 3
      updatedReplicas: 3
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:38:53Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "2808"
      uid: 38eca5a8-0ab4-431e-9f0a-b27852c762fc
  - apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 3
      selector:
        matchLabels:
          leaderworkerset.sigs.k8s.io/name: subject
          leaderworkerset.sigs.k8s.io/worker-index: "0"
      template:
        metadata:
          labels:
            app: subject
            leaderworkerset.sigs.k8s.io/name: subject
            leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
            leaderworkerset.sigs.k8s.io/worker-index: "0"
          annotations:
            leaderworkerset.sigs.k8s.io/size: "2"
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
      serviceName: subject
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
      replicas: 3
      readyReplicas: 2
      currentReplicas: 3
      updatedReplicas: 3
      currentRevision: subject-55b6c56678
      updateRevision: subject-55b6c56678
      collisionCount: 0
      availableReplicas: 2
    metadata:
      name: subject
      namespace: sluice-test
      uid: be3181de-eb8b-489f-b762-25739d38a0aa
      resourceVersion: "2803"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:54Z
      labels:
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      annotations:
        leaderworkerset.sigs.k8s.io/replicas: "3"
      ownerReferences:
        - apiVersion: leaderworkerset.x-k8s.io/v1
          kind: LeaderWorkerSet
          name: subject
          uid: 38eca5a8-0ab4-431e-9f0a-b27852c762fc
          controller: true
          blockOwnerDeletion: true
  - apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 1
      selector:
        matchLabels:
          leaderworkerset.sigs.k8s.io/group-index: "0"
          leaderworkerset.sigs.k8s.io/group-key: 1130e8a75f6b5bf3d21a338ca39c86c06641eea1
          leaderworkerset.sigs.k8s.io/name: subject
      template:
        metadata:
          labels:
            app: subject
            leaderworkerset.sigs.k8s.io/group-index: "0"
            leaderworkerset.sigs.k8s.io/group-key: 1130e8a75f6b5bf3d21a338ca39c86c06641eea1
            leaderworkerset.sigs.k8s.io/name: subject
            leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
          annotations:
            leaderworkerset.sigs.k8s.io/leader-name: subject-0
            leaderworkerset.sigs.k8s.io/size: "2"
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
      serviceName: subject
      podManagementPolicy: Parallel
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
      ordinals:
        start: 1
    status:
      observedGeneration: 1
      replicas: 1
      readyReplicas: 1
      currentReplicas: 1
      updatedReplicas: 1
      currentRevision: subject-0-74fb465ff8
      updateRevision: subject-0-74fb465ff8
      collisionCount: 0
      availableReplicas: 1
    metadata:
      name: subject-0
      namespace: sluice-test
      uid: abeb5a12-f084-4e78-8778-e663331af8f2
      resourceVersion: "2779"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:54Z
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "0"
        leaderworkerset.sigs.k8s.io/group-key: 1130e8a75f6b5bf3d21a338ca39c86c06641eea1
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      ownerReferences:
        - apiVersion: v1
          kind: Pod
          name: subject-0
          uid: 2213752f-92bc-4f37-9ea8-823312be6945
          controller: true
          blockOwnerDeletion: true
  - apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 1
      selector:
        matchLabels:
          leaderworkerset.sigs.k8s.io/group-index: "1"
          leaderworkerset.sigs.k8s.io/group-key: 0911f38a3a5c2f7d8ea6f519469770fe1505d6f2
          leaderworkerset.sigs.k8s.io/name: subject
      template:
        metadata:
          labels:
            app: subject
            leaderworkerset.sigs.k8s.io/group-index: "1"
            leaderworkerset.sigs.k8s.io/group-key: 0911f38a3a5c2f7d8ea6f519469770fe1505d6f2
            leaderworkerset.sigs.k8s.io/name: subject
            leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
          annotations:
            leaderworkerset.sigs.k8s.io/leader-name: subject-1
            leaderworkerset.sigs.k8s.io/size: "2"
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
      serviceName: subject
      podManagementPolicy: Parallel
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
      ordinals:
        start: 1
    status:
      observedGeneration: 1
      replicas: 1
      readyReplicas: 1
      currentReplicas: 1
      updatedReplicas: 1
      currentRevision: subject-1-7545fcfb66
      updateRevision: subject-1-7545fcfb66
      collisionCount: 0
      availableReplicas: 1
    metadata:
      name: subject-1
      namespace: sluice-test
      uid: b1f6465e-7219-4f8e-9d97-829914609210
      resourceVersion: "2804"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:55Z
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "1"
        leaderworkerset.sigs.k8s.io/group-key: 0911f38a3a5c2f7d8ea6f519469770fe1505d6f2
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      ownerReferences:
        - apiVersion: v1
          kind: Pod
          name: subject-1
          uid: 904234f9-c54c-4183-bcb3-7d74a395b22a
          controller: true
          blockOwnerDeletion: true
  - apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 1
      selector:
        matchLabels:
          leaderworkerset.sigs.k8s.io/group-index: "2"
          leaderworkerset.sigs.k8s.io/group-key: 1f11a5f5c75178c9d652b1108a9b8845d86b402e
          leaderworkerset.sigs.k8s.io/name: subject
      template:
        metadata:
          labels:
            app: subject
            leaderworkerset.sigs.k8s.io/group-index: "2"
            leaderworkerset.sigs.k8s.io/group-key: 1f11a5f5c75178c9d652b1108a9b8845d86b402e
            leaderworkerset.sigs.k8s.io/name: subject
            leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
          annotations:
            leaderworkerset.sigs.k8s.io/leader-name: subject-2
            leaderworkerset.sigs.k8s.io/size: "2"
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
      serviceName: subject
      podManagementPolicy: Parallel
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
      ordinals:
        start: 1
    status:
      observedGeneration: 1
      replicas: 1
      currentReplicas: 1
      updatedReplicas: 1
      currentRevision: subject-2-7bb6b5cc58
      updateRevision: subject-2-7bb6b5cc58
      collisionCount: 0
      availableReplicas: 0
    metadata:
      name: subject-2
      namespace: sluice-test
      uid: a34bdff1-112c-463a-bbe7-2775fe3ffda4
      resourceVersion: "2777"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:55Z
      labels:
        leaderworkerset.sigs.k8s.io/group-index: "2"
        leaderworkerset.sigs.k8s.io/group-key: 1f11a5f5c75178c9d652b1108a9b8845d86b402e
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
      ownerReferences:
        - apiVersion: v1
          kind: Pod
          name: subject-2
          uid: 3ec3d9aa-1232-4b0c-a6f0-e746b486011f
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: busybox:1.37
          command:
            - sleep
            - "3600"
          resources:
            limits:
              cpu: 10m
              memory: 16Mi
            requests:
              cpu: 10m
              memory: 16Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      dnsPolicy: ClusterFirst
      nodeName: node-02
      securityContext: {}
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:59Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:59Z
      startTime: 2026-12-29T03:38:59Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:38:59Z
          lastState: {}
          ready: true
          restartCount: 0
          image: busybox:1.37
          imageID: ""
      qosClass: Guaranteed
    metadata:
      name: marker44-worker-0
      namespace: sluice-test
      uid: d04e832c-eae3-4ea5-8b2a-c3dcef758bed
      resourceVersion: "2861"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:58Z
      labels:
        volcano.sh/job-name: marker44
        volcano.sh/job-namespace: sluice-test
        volcano.sh/queue-name: marker44
        volcano.sh/task-index: "0"
        volcano.sh/task-spec: worker
      annotations:
        scheduling.k8s.io/group-name: marker44-d090c041-185a-4973-b2bc-287fa5257556
        volcano.sh/job-name: marker44
        volcano.sh/job-retry-count: "0"
        volcano.sh/job-version: "0"
        volcano.sh/queue-name: marker44
        volcano.sh/task-index: "0"
        volcano.sh/task-spec: worker
        volcano.sh/template-uid: marker44-worker
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          name: marker44
          uid: d090c041-185a-4973-b2bc-287fa5257556
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-0.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "0"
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
      nodeName: node-02
      securityContext: {}
      hostname: subject-0
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
      startTime: 2026-12-29T03:38:56Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:38:56Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-0
      generateName: subject-
      namespace: sluice-test
      uid: 2213752f-92bc-4f37-9ea8-823312be6945
      resourceVersion: "2771"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:54Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "0"
        controller-revision-hash: subject-55b6c56678
        leaderworkerset.sigs.k8s.io/group-index: "0"
        leaderworkerset.sigs.k8s.io/group-key: 1130e8a75f6b5bf3d21a338ca39c86c06641eea1
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "0"
        statefulset.kubernetes.io/pod-name: subject-0
      annotations:
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-0-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject
          uid: be3181de-eb8b-489f-b762-25739d38a0aa
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-0.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "1"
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
      nodeName: node-01
      securityContext: {}
      hostname: subject-0-1
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
      startTime: 2026-12-29T03:38:56Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:38:56Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-0-1
      generateName: subject-0-
      namespace: sluice-test
      uid: ea7b0557-72dc-49c1-9e35-9479bf5cc35e
      resourceVersion: "2773"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:55Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "1"
        controller-revision-hash: subject-0-74fb465ff8
        leaderworkerset.sigs.k8s.io/group-index: "0"
        leaderworkerset.sigs.k8s.io/group-key: 1130e8a75f6b5bf3d21a338ca39c86c06641eea1
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "1"
        statefulset.kubernetes.io/pod-name: subject-0-1
      annotations:
        leaderworkerset.sigs.k8s.io/leader-name: subject-0
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-0-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject-0
          uid: abeb5a12-f084-4e78-8778-e663331af8f2
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-1.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "0"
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
      nodeName: node-01
      securityContext: {}
      hostname: subject-1
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:57Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:57Z
      startTime: 2026-12-29T03:38:57Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:38:57Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-1
      generateName: subject-
      namespace: sluice-test
      uid: 904234f9-c54c-4183-bcb3-7d74a395b22a
      resourceVersion: "2798"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:54Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "1"
        controller-revision-hash: subject-55b6c56678
        leaderworkerset.sigs.k8s.io/group-index: "1"
        leaderworkerset.sigs.k8s.io/group-key: 0911f38a3a5c2f7d8ea6f519469770fe1505d6f2
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "0"
        statefulset.kubernetes.io/pod-name: subject-1
      annotations:
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-1-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject
          uid: be3181de-eb8b-489f-b762-25739d38a0aa
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-1.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "1"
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
      nodeName: node-02
      securityContext: {}
      hostname: subject-1-1
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:57Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:57Z
      startTime: 2026-12-29T03:38:57Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:38:57Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-1-1
      generateName: subject-1-
      namespace: sluice-test
      uid: aa78145d-14fc-4578-a43a-aecec0035b4e
      resourceVersion: "2801"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:55Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "1"
        controller-revision-hash: subject-1-7545fcfb66
        leaderworkerset.sigs.k8s.io/group-index: "1"
        leaderworkerset.sigs.k8s.io/group-key: 0911f38a3a5c2f7d8ea6f519469770fe1505d6f2
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "1"
        statefulset.kubernetes.io/pod-name: subject-1-1
      annotations:
        leaderworkerset.sigs.k8s.io/leader-name: subject-1
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-1-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject-1
          uid: b1f6465e-7219-4f8e-9d97-829914609210
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-2.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "0"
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
      hostname: subject-2
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: "False"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
          reason: Unschedulable
          message: "pod group is not ready, 2 Pending, 2 minAvailable; Pending: 2 Unschedulable"
      qosClass: Burstable
    metadata:
      name: subject-2
      generateName: subject-
      namespace: sluice-test
      uid: 3ec3d9aa-1232-4b0c-a6f0-e746b486011f
      resourceVersion: "2769"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:54Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "2"
        controller-revision-hash: subject-55b6c56678
        leaderworkerset.sigs.k8s.io/group-index: "2"
        leaderworkerset.sigs.k8s.io/group-key: 1f11a5f5c75178c9d652b1108a9b8845d86b402e
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "0"
        statefulset.kubernetes.io/pod-name: subject-2
      annotations:
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-2-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject
          uid: be3181de-eb8b-489f-b762-25739d38a0aa
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: registry.k8s.io/pause:3.10
          env:
            - name: LWS_LEADER_ADDRESS
              value: subject-2.subject.sluice-test
            - name: LWS_GROUP_SIZE
              value: "2"
            - name: LWS_WORKER_INDEX
              value: "1"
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
      hostname: subject-2-1
      subdomain: subject
      schedulerName: volcano
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: "False"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:38:56Z
          reason: Unschedulable
          message: "pod group is not ready, 2 Pending, 2 minAvailable; Pending: 2 Unschedulable"
      qosClass: Burstable
    metadata:
      name: subject-2-1
      generateName: subject-2-
      namespace: sluice-test
      uid: 2ceda3f3-9334-4e5b-b6be-3ca522cfe2e0
      resourceVersion: "2774"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:55Z
      labels:
        app: subject
        apps.kubernetes.io/pod-index: "1"
        controller-revision-hash: subject-2-7bb6b5cc58
        leaderworkerset.sigs.k8s.io/group-index: "2"
        leaderworkerset.sigs.k8s.io/group-key: 1f11a5f5c75178c9d652b1108a9b8845d86b402e
        leaderworkerset.sigs.k8s.io/name: subject
        leaderworkerset.sigs.k8s.io/template-revision-hash: f9577678d
        leaderworkerset.sigs.k8s.io/worker-index: "1"
        statefulset.kubernetes.io/pod-name: subject-2-1
      annotations:
        leaderworkerset.sigs.k8s.io/leader-name: subject-2
        leaderworkerset.sigs.k8s.io/size: "2"
        scheduling.k8s.io/group-name: subject-2-f9577678d
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: StatefulSet
          name: subject-2
          uid: a34bdff1-112c-463a-bbe7-2775fe3ffda4
          controller: true
          blockOwnerDeletion: true
