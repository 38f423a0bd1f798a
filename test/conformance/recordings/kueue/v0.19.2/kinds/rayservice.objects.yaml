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
      creationTimestamp: 2026-12-29T03:39:19Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3390"
      uid: 22ab58b4-c198-4f7f-87b0-239b0e8968ec
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:39:14Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "3239"
      uid: c3e885e4-5968-4647-b051-737f652c4420
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:39:14Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "3244"
      uid: df87204c-c5d1-467e-9e2f-8ccfb7e02cd1
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:39:14Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "3241"
      uid: 80b42df6-2619-420b-94a3-50b1c55be94f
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
        - lastTransitionTime: 2026-12-29T03:39:20Z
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
      creationTimestamp: 2026-12-29T03:39:18Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3507"
      uid: e72750b3-07e5-4996-a5c5-90f8fe5196c0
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
        - lastTransitionTime: 2026-12-29T03:39:14Z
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
      creationTimestamp: 2026-12-29T03:39:14Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "3326"
      uid: 27332720-337e-4c9e-af17-4b2e4557a3e7
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:20Z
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
      creationTimestamp: 2026-12-29T03:39:18Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "3508"
      uid: 1b580383-5080-4742-83f5-b36bd6a55469
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:15Z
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
      creationTimestamp: 2026-12-29T03:39:14Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "3266"
      uid: 30525faf-dcf3-4bfa-99e7-d33b26a017e8
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:15Z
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
      creationTimestamp: 2026-12-29T03:39:14Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "3333"
      uid: b37d230f-5f41-4084-9c69-d218bf0a6cbc
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: head
          template:
            metadata:
              labels:
                app: subject
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: ray
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Always
        - count: 2
          name: workers
          template:
            metadata:
              labels:
                app: subject
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: ray
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Always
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
            name: head
            resourceUsage:
              cpu: "1"
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: workers
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
    metadata:
      creationTimestamp: 2026-12-29T03:39:15Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: de97078a-91cd-47d1-8794-19a21ccb4fc7
      name: rayservice-subject-aeff7
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayService
          name: subject
          uid: de97078a-91cd-47d1-8794-19a21ccb4fc7
      resourceVersion: "3298"
      uid: e6385a36-5acf-45da-bf12-5093e010f035
  - apiVersion: ray.io/v1
    kind: RayService
    spec:
      rayClusterConfig:
        headGroupSpec:
          rayStartParams: {}
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/workload: rayservice-subject-aeff7
              labels:
                app: subject
                kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                kueue.x-k8s.io/local-queue-name: team
                kueue.x-k8s.io/podset: head
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: ray
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Always
        suspend: false
        workerGroupSpecs:
          - groupName: workers
            maxReplicas: 100
            minReplicas: 0
            numOfHosts: 1
            rayStartParams: {}
            replicas: 2
            scaleStrategy: {}
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/workload: rayservice-subject-aeff7
                labels:
                  app: subject
                  kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                  kueue.x-k8s.io/local-queue-name: team
                  kueue.x-k8s.io/podset: workers
              spec:
                containers:
                  - image: registry.k8s.io/pause:3.10
                    name: ray
                    resources:
                      limits:
                        cpu: "1"
                      requests:
                        cpu: "1"
                restartPolicy: Always
      serveConfigV2: 'applications: [{ name: model, import_path: "model:app" }]'
    status:
      activeServiceStatus:
        rayClusterStatus:
          desiredCPU: "0"
          desiredGPU: "0"
          desiredMemory: "0"
          desiredTPU: "0"
          head: {}
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: RayService is initializing
          observedGeneration: 2
          reason: Initializing
          status: "False"
          type: Ready
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: RayService is initializing
          observedGeneration: 2
          reason: Initializing
          status: "False"
          type: UpgradeInProgress
      lastUpdateTime: 2026-12-29T03:39:15Z
      observedGeneration: 2
      pendingServiceStatus:
        rayClusterName: subject-7dp9k
        rayClusterStatus:
          desiredCPU: "0"
          desiredGPU: "0"
          desiredMemory: "0"
          desiredTPU: "0"
          head: {}
    metadata:
      creationTimestamp: 2026-12-29T03:39:15Z
      finalizers:
        - ray.io/rayservice-finalizer
      generation: 3
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "3307"
      uid: de97078a-91cd-47d1-8794-19a21ccb4fc7
