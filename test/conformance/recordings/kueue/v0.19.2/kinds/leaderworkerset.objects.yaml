# Written by `npm run test:real -- --record`. Do not edit.
counts:
  localqueue:sluice-test:team:
    pending: 1
    reserved: 0
    admitted: 2
    suspended: 0
objects:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:42:58Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "9789"
      uid: b983925a-3187-4112-b164-42737529fd7c
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "9499"
      uid: 946d9704-6e3a-43e1-b9a4-56c24b5e4313
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "9510"
      uid: 77c35d0d-7f59-4aed-a372-9a77e0457f00
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "9507"
      uid: 3f9558c8-1088-4994-b5ca-6b6b79db98b8
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    spec:
      flavorFungibility:
        whenCanBorrow: MayStopSearch
        whenCanPreempt: TryNextFlavor
      namespaceSelector: {}
      preemption:
        borrowWithinCohort:
          policy: Never
        reclaimWithinCohort: Never
        withinClusterQueue: Never
      queueingStrategy: BestEffortFIFO
      resourceGroups:
        - coveredResources:
            - cpu
          flavors:
            - name: marker
              resources:
                - name: cpu
                  nominalQuota: "1"
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:59Z
          message: Can admit new workloads
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: marker
          resources:
            - borrowed: "0"
              name: cpu
              total: "0"
      flavorsUsage:
        - name: marker
          resources:
            - borrowed: "0"
              name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-29T03:42:58Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "9951"
      uid: e2cd14f0-4f75-44fb-9ce8-c4db2ae4e69e
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    spec:
      flavorFungibility:
        whenCanBorrow: MayStopSearch
        whenCanPreempt: TryNextFlavor
      namespaceSelector: {}
      preemption:
        borrowWithinCohort:
          policy: Never
        reclaimWithinCohort: Never
        withinClusterQueue: Never
      queueingStrategy: BestEffortFIFO
      resourceGroups:
        - coveredResources:
            - cpu
            - memory
          flavors:
            - name: sluice-test-flavor
              resources:
                - name: cpu
                  nominalQuota: "4"
                - name: memory
                  nominalQuota: 1Ti
      stopPolicy: None
    status:
      admittedWorkloads: 2
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:52Z
          message: Can admit new workloads
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: sluice-test-flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "4"
            - borrowed: "0"
              name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "4"
            - borrowed: "0"
              name: memory
              total: "0"
      pendingWorkloads: 1
      reservingWorkloads: 2
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "9609"
      uid: 3777d535-7515-424a-bb4a-335e1ada9912
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:43:00Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: marker
          resources:
            - name: cpu
              total: "0"
      flavorsUsage:
        - name: marker
          resources:
            - name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-29T03:42:58Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "9950"
      uid: 3c1924fc-8492-41c0-926b-58d2860cba5c
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:52Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "0"
            - name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "0"
            - name: memory
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "9524"
      uid: 0235507d-0600-4cb6-9c3b-1d57937fa0f2
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 2
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:52Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "4"
            - name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "4"
            - name: memory
              total: "0"
      pendingWorkloads: 1
      reservingWorkloads: 2
    metadata:
      creationTimestamp: 2026-12-29T03:42:52Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "9608"
      uid: 66c7961c-0558-4773-81f1-711f49cd4115
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: leader
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
        - count: 1
          name: worker
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-index-offset: "1"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
          topologyRequest:
            podIndexLabel: leaderworkerset.sigs.k8s.io/worker-index
      priority: 10
      priorityClassRef:
        group: kueue.x-k8s.io
        kind: WorkloadPriorityClass
        name: sluice-test-low
      queueName: team
    status:
      admission:
        clusterQueue: sluice-test-pool
        podSetAssignments:
          - count: 1
            flavors:
              cpu: sluice-test-flavor
            name: leader
            resourceUsage:
              cpu: "1"
          - count: 1
            flavors:
              cpu: sluice-test-flavor
            name: worker
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:53Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:53Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:42:56Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      annotations:
        kueue.x-k8s.io/component-workload-index: "0"
        kueue.x-k8s.io/is-group-workload: "true"
        kueue.x-k8s.io/job-owner-gvk: leaderworkerset.x-k8s.io/v1, Kind=LeaderWorkerSet
        kueue.x-k8s.io/job-owner-name: subject
      creationTimestamp: 2026-12-29T03:42:53Z
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
      name: leaderworkerset-subject-0-2d377
      namespace: sluice-test
      ownerReferences:
        - apiVersion: leaderworkerset.x-k8s.io/v1
          kind: LeaderWorkerSet
          name: subject
          uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
        - apiVersion: v1
          kind: Pod
          name: subject-0
          uid: 2259a927-dd97-47bc-9448-e9d0a9fe3ab9
        - apiVersion: v1
          kind: Pod
          name: subject-0-1
          uid: 76a9164e-26f2-4a3f-a266-dc02c5279e86
      resourceVersion: "9730"
      uid: fb6c63e5-f75e-48ee-909a-d06361ecf0f0
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: leader
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
        - count: 1
          name: worker
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-index-offset: "1"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
          topologyRequest:
            podIndexLabel: leaderworkerset.sigs.k8s.io/worker-index
      priority: 10
      priorityClassRef:
        group: kueue.x-k8s.io
        kind: WorkloadPriorityClass
        name: sluice-test-low
      queueName: team
    status:
      admission:
        clusterQueue: sluice-test-pool
        podSetAssignments:
          - count: 1
            flavors:
              cpu: sluice-test-flavor
            name: leader
            resourceUsage:
              cpu: "1"
          - count: 1
            flavors:
              cpu: sluice-test-flavor
            name: worker
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:53Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:53Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:42:58Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      annotations:
        kueue.x-k8s.io/component-workload-index: "1"
        kueue.x-k8s.io/is-group-workload: "true"
        kueue.x-k8s.io/job-owner-gvk: leaderworkerset.x-k8s.io/v1, Kind=LeaderWorkerSet
        kueue.x-k8s.io/job-owner-name: subject
      creationTimestamp: 2026-12-29T03:42:53Z
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
      name: leaderworkerset-subject-1-1f05f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: leaderworkerset.x-k8s.io/v1
          kind: LeaderWorkerSet
          name: subject
          uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
        - apiVersion: v1
          kind: Pod
          name: subject-1
          uid: 54c7fc10-8f31-4d71-9a37-ccc2fcacb6b2
        - apiVersion: v1
          kind: Pod
          name: subject-1-1
          uid: 33ca60a5-335e-40b0-9f98-21f574a23956
      resourceVersion: "9791"
      uid: bf35e64f-c583-4c08-9f44-37b8db5b2bc3
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: leader
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
        - count: 1
          name: worker
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/pod-group-serving: "true"
                kueue.x-k8s.io/pod-index-offset: "1"
                kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
              labels:
                app: subject
                kueue.x-k8s.io/priority-class: sluice-test-low
                kueue.x-k8s.io/queue-name: team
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
          topologyRequest:
            podIndexLabel: leaderworkerset.sigs.k8s.io/worker-index
      priority: 10
      priorityClassRef:
        group: kueue.x-k8s.io
        kind: WorkloadPriorityClass
        name: sluice-test-low
      queueName: team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:53Z
          message: "couldn't assign flavors to pod set leader: insufficient unused quota for cpu in flavor sluice-test-flavor, 1 more needed; couldn't assign flavors to pod set worker: insufficient unused quota for cpu in flavor sluice-test-flavor, 2 more needed"
          observedGeneration: 1
          reason: Pending
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:54Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
      resourceRequests:
        - name: leader
          resources:
            cpu: "1"
        - name: worker
          resources:
            cpu: "1"
    metadata:
      annotations:
        kueue.x-k8s.io/component-workload-index: "2"
        kueue.x-k8s.io/is-group-workload: "true"
        kueue.x-k8s.io/job-owner-gvk: leaderworkerset.x-k8s.io/v1, Kind=LeaderWorkerSet
        kueue.x-k8s.io/job-owner-name: subject
      creationTimestamp: 2026-12-29T03:42:53Z
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
      name: leaderworkerset-subject-2-b27b3
      namespace: sluice-test
      ownerReferences:
        - apiVersion: leaderworkerset.x-k8s.io/v1
          kind: LeaderWorkerSet
          name: subject
          uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
        - apiVersion: v1
          kind: Pod
          name: subject-2
          uid: c3171d02-7e37-4dc6-8f9c-3b36080d5a4b
        - apiVersion: v1
          kind: Pod
          name: subject-2-1
          uid: 69f04337-db99-41c4-a28b-0483189c9dde
      resourceVersion: "9676"
      uid: 3d44903e-2644-43b2-be0c-572e8c7dabf0
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    spec:
      leaderWorkerTemplate:
        leaderTemplate:
          metadata:
            annotations:
              kueue.x-k8s.io/pod-group-serving: "true"
              kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            labels:
              app: subject
              kueue.x-k8s.io/priority-class: sluice-test-low
              kueue.x-k8s.io/queue-name: team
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
        restartPolicy: RecreateGroupOnPodRestart
        size: 2
        workerTemplate:
          metadata:
            annotations:
              kueue.x-k8s.io/pod-group-serving: "true"
              kueue.x-k8s.io/pod-index-offset: "1"
              kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset
            labels:
              app: subject
              kueue.x-k8s.io/priority-class: sluice-test-low
              kueue.x-k8s.io/queue-name: team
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
        - lastTransitionTime: 2026-12-29T03:42:53Z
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
      creationTimestamp: 2026-12-29T03:42:53Z
      generation: 1
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "9763"
      uid: 4867cf67-4d0e-4ef8-9619-ee43cf032d24
