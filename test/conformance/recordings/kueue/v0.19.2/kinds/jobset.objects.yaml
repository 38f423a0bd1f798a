# Written by `npm run test:real -- --record`. Do not edit.
counts:
  localqueue:sluice-test:team:
    pending: 0
    reserved: 0
    admitted: 1
    suspended: 0
objects:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:37:54Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "532"
      uid: 077a3b52-7018-45fb-97e7-e149325571aa
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "334"
      uid: d8973ceb-aacc-4de1-95df-947eecbaf449
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "340"
      uid: c4a5a2e1-26f6-4275-976c-14fc2a2d4281
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "336"
      uid: f24564a4-9549-4911-bcff-c2e4655c7fe8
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
        - lastTransitionTime: 2026-12-29T03:37:55Z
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
      creationTimestamp: 2026-12-29T03:37:53Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "646"
      uid: 42f3015a-2574-4e79-bd12-08589c129694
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
                  nominalQuota: "3"
                - name: memory
                  nominalQuota: 1Ti
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:49Z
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
              total: "3"
            - borrowed: "0"
              name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "3"
            - borrowed: "0"
              name: memory
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "443"
      uid: cbf7de1d-7e40-4c30-8168-dcc5d0dfc18a
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:55Z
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
      creationTimestamp: 2026-12-29T03:37:53Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "645"
      uid: 6237dc34-9af1-4bb2-aecc-c1cf54ec8191
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:50Z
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
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "374"
      uid: 6f724339-d6d1-4a87-b137-8ddabe7a8606
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:49Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "3"
            - name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "3"
            - name: memory
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "442"
      uid: 99cd92b5-7c02-4dd9-9849-a1793fa13169
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: leader
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: main
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
          topologyRequest:
            podIndexLabel: batch.kubernetes.io/job-completion-index
            subGroupCount: 1
            subGroupIndexLabel: jobset.sigs.k8s.io/job-index
        - count: 2
          name: workers
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: main
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
          topologyRequest:
            podIndexLabel: batch.kubernetes.io/job-completion-index
            subGroupCount: 1
            subGroupIndexLabel: jobset.sigs.k8s.io/job-index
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
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: workers
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:51Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:37:51Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:37:54Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:37:51Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 47bb54d9-5d34-4f36-a204-7a1137c2e41b
      name: jobset-subject-0cbff
      namespace: sluice-test
      ownerReferences:
        - apiVersion: jobset.x-k8s.io/v1alpha2
          blockOwnerDeletion: true
          controller: true
          kind: JobSet
          name: subject
          uid: 47bb54d9-5d34-4f36-a204-7a1137c2e41b
      resourceVersion: "535"
      uid: f2d65cbd-67f7-497e-abf7-8094bb439410
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    spec:
      network:
        enableDNSHostnames: true
        publishNotReadyAddresses: true
      replicatedJobs:
        - groupName: default
          name: leader
          replicas: 1
          template:
            metadata: {}
            spec:
              backoffLimit: 0
              completionMode: Indexed
              completions: 1
              parallelism: 1
              template:
                metadata:
                  annotations:
                    kueue.x-k8s.io/workload: jobset-subject-0cbff
                  labels:
                    kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                    kueue.x-k8s.io/local-queue-name: team
                    kueue.x-k8s.io/podset: leader
                spec:
                  containers:
                    - image: registry.k8s.io/pause:3.10
                      name: main
                      resources:
                        limits:
                          cpu: "1"
                        requests:
                          cpu: "1"
                  restartPolicy: Never
        - groupName: default
          name: workers
          replicas: 1
          template:
            metadata: {}
            spec:
              backoffLimit: 0
              completionMode: Indexed
              completions: 2
              parallelism: 2
              template:
                metadata:
                  annotations:
                    kueue.x-k8s.io/workload: jobset-subject-0cbff
                  labels:
                    kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                    kueue.x-k8s.io/local-queue-name: team
                    kueue.x-k8s.io/podset: workers
                spec:
                  containers:
                    - image: registry.k8s.io/pause:3.10
                      name: main
                      resources:
                        limits:
                          cpu: "1"
                        requests:
                          cpu: "1"
                  restartPolicy: Never
      startupPolicy:
        startupPolicyOrder: AnyOrder
      successPolicy:
        operator: All
      suspend: false
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:52Z
          message: jobset is resumed
          reason: ResumeJobs
          status: "False"
          type: Suspended
      replicatedJobsStatus:
        - active: 1
          failed: 0
          name: workers
          ready: 1
          succeeded: 0
          suspended: 0
        - active: 1
          failed: 0
          name: leader
          ready: 1
          succeeded: 0
          suspended: 0
      restarts: 0
    metadata:
      creationTimestamp: 2026-12-29T03:37:51Z
      generation: 2
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "527"
      uid: 47bb54d9-5d34-4f36-a204-7a1137c2e41b
