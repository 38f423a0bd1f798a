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
      creationTimestamp: 2026-12-29T03:37:56Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "594"
      uid: 4a7c19d6-a40e-4fd2-8e7f-faf594b603bc
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "333"
      uid: a81278f7-8c84-48b7-9d6d-344b767f10e9
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "342"
      uid: 284b5529-307f-4df8-95b0-fe05cf3730d6
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "337"
      uid: 65dfb5bd-e8b7-4f1e-9a4a-bf6fb9d53088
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
        - lastTransitionTime: 2026-12-29T03:37:57Z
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
      creationTimestamp: 2026-12-29T03:37:55Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "719"
      uid: d83096e2-175c-4e3c-b1bc-a8b2899d7457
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
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "470"
      uid: 136406f5-cad0-4710-aa0d-26e759095a0f
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:37:57Z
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
      creationTimestamp: 2026-12-29T03:37:55Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "718"
      uid: 5d4d1c11-be21-4b32-9a27-f8466402cf16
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
      resourceVersion: "375"
      uid: eb6b61fe-97c6-4e47-9c4f-84b052cad484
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
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "469"
      uid: d5a6d771-3901-4f6b-9336-450f4792f118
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
        - count: 1
          name: submitter
          template:
            metadata: {}
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: submitter
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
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
          - count: 1
            flavors:
              cpu: sluice-test-flavor
            name: submitter
            resourceUsage:
              cpu: "1"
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
        - lastTransitionTime: 2026-12-29T03:37:52Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:37:51Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 70d66d88-7cfb-47e4-93a2-a43bdb8ed6a2
      name: rayjob-subject-cb3ed
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayJob
          name: subject
          uid: 70d66d88-7cfb-47e4-93a2-a43bdb8ed6a2
      resourceVersion: "428"
      uid: 3af80ef5-5bdf-447e-967c-382d27065a65
  - apiVersion: ray.io/v1
    kind: RayJob
    spec:
      backoffLimit: 0
      entrypoint: python train.py
      rayClusterSpec:
        headGroupSpec:
          rayStartParams: {}
          template:
            metadata:
              annotations:
                kueue.x-k8s.io/workload: rayjob-subject-cb3ed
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
                  kueue.x-k8s.io/workload: rayjob-subject-cb3ed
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
      shutdownAfterJobFinishes: true
      submissionMode: K8sJobMode
      submitterPodTemplate:
        metadata:
          annotations:
            kueue.x-k8s.io/workload: rayjob-subject-cb3ed
          labels:
            kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
            kueue.x-k8s.io/local-queue-name: team
            kueue.x-k8s.io/podset: submitter
        spec:
          containers:
            - image: registry.k8s.io/pause:3.10
              name: submitter
              resources:
                limits:
                  cpu: "1"
                requests:
                  cpu: "1"
          restartPolicy: Never
      ttlSecondsAfterFinished: 0
    status:
      dashboardURL: subject-lv65n-head-svc.sluice-test.svc.cluster.local:8265
      failed: 0
      jobDeploymentStatus: Running
      jobId: subject-22bpk
      rayClusterName: subject-lv65n
      rayClusterStatus:
        availableWorkerReplicas: 1
        conditions:
          - lastTransitionTime: 2026-12-29T03:37:53Z
            message: ""
            reason: HeadPodRunningAndReady
            status: "True"
            type: HeadPodReady
          - lastTransitionTime: 2026-12-29T03:37:53Z
            message: RayCluster Pods are being provisioned for first time
            reason: RayClusterPodsProvisioning
            status: "False"
            type: RayClusterProvisioned
          - lastTransitionTime: 2026-12-29T03:37:53Z
            message: ""
            reason: RayClusterSuspended
            status: "False"
            type: RayClusterSuspended
          - lastTransitionTime: 2026-12-29T03:37:53Z
            message: ""
            reason: RayClusterSuspending
            status: "False"
            type: RayClusterSuspending
        desiredCPU: "3"
        desiredGPU: "0"
        desiredMemory: "0"
        desiredTPU: "0"
        desiredWorkerReplicas: 2
        endpoints:
          client: "10001"
          dashboard: "8265"
          gcs-server: "6379"
          metrics: "8080"
          serve: "8000"
        head:
          podName: subject-lv65n-head-tbfnz
          serviceName: subject-lv65n-head-svc
        lastUpdateTime: 2026-12-29T03:37:53Z
        maxWorkerReplicas: 100
        observedGeneration: 1
        readyWorkerReplicas: 1
      rayJobInfo: {}
      startTime: 2026-12-29T03:37:52Z
      succeeded: 0
    metadata:
      creationTimestamp: 2026-12-29T03:37:51Z
      finalizers:
        - ray.io/rayjob-finalizer
      generation: 3
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      name: subject
      namespace: sluice-test
      resourceVersion: "536"
      uid: 70d66d88-7cfb-47e4-93a2-a43bdb8ed6a2
