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
      creationTimestamp: 2026-12-29T03:40:48Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "5834"
      uid: fea15f3b-4da5-4398-925b-844f9c88ce01
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:40:41Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "5692"
      uid: 67171b55-297f-42fb-b7df-c048e13cf8da
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:40:41Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "5698"
      uid: 800267ac-0ae6-4fda-8492-e7c188f6a19e
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:40:41Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "5695"
      uid: 56741c57-d055-4e45-bb8c-213e499a45fe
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
        - lastTransitionTime: 2026-12-29T03:40:49Z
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
      creationTimestamp: 2026-12-29T03:40:45Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "6003"
      uid: a4770255-6bd4-434c-85fd-730abf061c60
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
        - lastTransitionTime: 2026-12-29T03:40:41Z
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
      creationTimestamp: 2026-12-29T03:40:41Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "5767"
      uid: f31e75c4-3190-4324-98b4-f0bca93fa95d
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:49Z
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
      creationTimestamp: 2026-12-29T03:40:46Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "6002"
      uid: dd01b786-98bc-477f-b971-da1762a915de
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:42Z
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
      creationTimestamp: 2026-12-29T03:40:41Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "5720"
      uid: 7f02726d-c82f-4083-9e0e-fc24d32bbace
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:42Z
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
      creationTimestamp: 2026-12-29T03:40:41Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "5770"
      uid: 0fa4ffbd-e24c-46e6-9fe5-35c952149f54
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: launcher
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: mpi
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
          topologyRequest:
            podIndexLabel: training.kubeflow.org/replica-index
        - count: 2
          name: worker
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: mpi
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
          topologyRequest:
            podIndexLabel: training.kubeflow.org/replica-index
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
            name: launcher
            resourceUsage:
              cpu: "1"
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: worker
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:43Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:40:43Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:40:44Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:40:43Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 1e72aa10-993d-4412-bffb-1ad1e4948dc1
      name: mpijob-subject-ce401
      namespace: sluice-test
      ownerReferences:
        - apiVersion: kubeflow.org/v2beta1
          blockOwnerDeletion: true
          controller: true
          kind: MPIJob
          name: subject
          uid: 1e72aa10-993d-4412-bffb-1ad1e4948dc1
      resourceVersion: "5766"
      uid: 31071953-2f41-4a29-80ee-9a84735fe41e
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    spec:
      launcherCreationPolicy: AtStartup
      mpiImplementation: OpenMPI
      mpiReplicaSpecs:
        Launcher:
          replicas: 1
          restartPolicy: Never
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/workload: mpijob-subject-ce401
              labels:
                kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                kueue.x-k8s.io/local-queue-name: team
                kueue.x-k8s.io/podset: launcher
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: mpi
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
        Worker:
          replicas: 2
          restartPolicy: Never
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/workload: mpijob-subject-ce401
              labels:
                kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                kueue.x-k8s.io/local-queue-name: team
                kueue.x-k8s.io/podset: worker
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: mpi
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
      runLauncherAsWorker: false
      runPolicy:
        suspend: false
      slotsPerWorker: 1
      sshAuthMountPath: /root/.ssh
    metadata:
      creationTimestamp: 2026-12-29T03:40:43Z
      generation: 2
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "5779"
      uid: 1e72aa10-993d-4412-bffb-1ad1e4948dc1
