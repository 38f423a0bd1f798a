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
      creationTimestamp: 2026-12-29T03:41:40Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "7341"
      uid: a4b93f4f-df29-40e6-8083-aa44b81b06ea
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:41:37Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "7230"
      uid: e393ab06-ffc9-4803-b2e5-1ccb91376df3
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:41:37Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "7239"
      uid: efa82c87-1a75-4c13-90d2-539d93ba19c9
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:41:37Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "7233"
      uid: 3c34d90e-d59c-4d67-a3b7-7e141ab68117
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
        - lastTransitionTime: 2026-12-29T03:41:41Z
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
      creationTimestamp: 2026-12-29T03:41:40Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "7474"
      uid: 44f97cfd-ef6c-48c1-8de2-472b4e96ab20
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
        - lastTransitionTime: 2026-12-29T03:41:38Z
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
      creationTimestamp: 2026-12-29T03:41:37Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "7311"
      uid: 41633bd7-c503-4254-a91c-c24be9c24e53
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:41Z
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
      creationTimestamp: 2026-12-29T03:41:40Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "7472"
      uid: b9006597-7520-4557-828f-cad8906388b3
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:38Z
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
      creationTimestamp: 2026-12-29T03:41:37Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "7260"
      uid: ac87cc4d-15ac-42c1-a24c-54d7b7d01d2f
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:38Z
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
      creationTimestamp: 2026-12-29T03:41:37Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "7312"
      uid: 6a95743b-3c08-4b45-af54-2cbcaa1d576d
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: driver
          template:
            metadata: {}
            spec:
              containers:
                - name: spark-kubernetes-driver
                  resources:
                    requests:
                      cpu: "1"
        - count: 2
          name: executor
          template:
            metadata: {}
            spec:
              containers:
                - name: spark-kubernetes-executor
                  resources:
                    requests:
                      cpu: "1"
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
            name: driver
            resourceUsage:
              cpu: "1"
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: executor
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:38Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
        - lastTransitionTime: 2026-12-29T03:41:38Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:41:38Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
    metadata:
      creationTimestamp: 2026-12-29T03:41:38Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: f9dad021-b726-473f-a29c-36fee46daa52
      name: sparkapplication-subject-fd710
      namespace: sluice-test
      ownerReferences:
        - apiVersion: sparkoperator.k8s.io/v1beta2
          blockOwnerDeletion: true
          controller: true
          kind: SparkApplication
          name: subject
          uid: f9dad021-b726-473f-a29c-36fee46daa52
      resourceVersion: "7283"
      uid: 30558b9e-f364-4662-8d0e-9ca9ba9a9925
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    spec:
      deps: {}
      driver:
        annotations:
          kueue.x-k8s.io/workload: sparkapplication-subject-fd710
        coreRequest: "1"
        labels:
          kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
          kueue.x-k8s.io/local-queue-name: team
          kueue.x-k8s.io/podset: driver
        template:
          metadata: {}
          spec:
            containers:
              - name: spark-kubernetes-driver
                resources: {}
      executor:
        annotations:
          kueue.x-k8s.io/workload: sparkapplication-subject-fd710
        coreRequest: "1"
        instances: 2
        labels:
          kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
          kueue.x-k8s.io/local-queue-name: team
          kueue.x-k8s.io/podset: executor
        template:
          metadata: {}
          spec:
            containers:
              - name: spark-kubernetes-executor
                resources: {}
      image: registry.k8s.io/pause:3.10
      mainApplicationFile: local:///app/main.py
      mode: cluster
      restartPolicy: {}
      sparkVersion: 4.0.0
      suspend: false
      type: Python
    metadata:
      creationTimestamp: 2026-12-29T03:41:38Z
      generation: 2
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "7291"
      uid: f9dad021-b726-473f-a29c-36fee46daa52
