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
      creationTimestamp: 2026-12-29T03:40:24Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "5156"
      uid: 80fdb826-1fe8-4427-8be1-26bf7cdf00ff
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:40:20Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "5012"
      uid: 08768506-11ab-41c3-a793-080f55567636
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:40:20Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "5024"
      uid: e529905b-f49f-4184-837e-ef25bb37707b
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:40:20Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "5016"
      uid: adb6995f-5bcf-481d-8418-df6b5ace229d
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
        - lastTransitionTime: 2026-12-29T03:40:25Z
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
      creationTimestamp: 2026-12-29T03:40:23Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "5284"
      uid: 70b3a797-e3b6-425c-9f49-70b37d77dad9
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
        - lastTransitionTime: 2026-12-29T03:40:21Z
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
      creationTimestamp: 2026-12-29T03:40:21Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "5112"
      uid: f1390444-40cf-41aa-8d99-772f74c4b0a6
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:26Z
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
      creationTimestamp: 2026-12-29T03:40:23Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "5303"
      uid: 7c7bf625-6d83-4053-aff7-35c842845335
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:21Z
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
      creationTimestamp: 2026-12-29T03:40:21Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "5046"
      uid: 9695bbe5-44dd-4fb7-8420-0470f603f0df
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:21Z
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
      creationTimestamp: 2026-12-29T03:40:21Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "5118"
      uid: ed963a47-a95c-46f1-9e89-4281e0d68663
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: master
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: paddle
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
                  name: paddle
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
            name: master
            resourceUsage:
              cpu: "1"
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: worker
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:40:22Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:40:22Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:40:22Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:40:22Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 5cde9944-dcd2-4e6d-87fd-3f66e3fc20ba
      name: paddlejob-subject-a0007
      namespace: sluice-test
      ownerReferences:
        - apiVersion: kubeflow.org/v1
          blockOwnerDeletion: true
          controller: true
          kind: PaddleJob
          name: subject
          uid: 5cde9944-dcd2-4e6d-87fd-3f66e3fc20ba
      resourceVersion: "5074"
      uid: 1c149074-079d-497a-852e-64f665843714
  - apiVersion: kubeflow.org/v1
    kind: PaddleJob
    spec:
      paddleReplicaSpecs:
        Master:
          replicas: 1
          restartPolicy: Never
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/workload: paddlejob-subject-a0007
              labels:
                kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                kueue.x-k8s.io/local-queue-name: team
                kueue.x-k8s.io/podset: master
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: paddle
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
                kueue.x-k8s.io/workload: paddlejob-subject-a0007
              labels:
                kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
                kueue.x-k8s.io/local-queue-name: team
                kueue.x-k8s.io/podset: worker
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: paddle
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
      runPolicy:
        suspend: false
    metadata:
      creationTimestamp: 2026-12-29T03:40:21Z
      generation: 2
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "5089"
      uid: 5cde9944-dcd2-4e6d-87fd-3f66e3fc20ba
