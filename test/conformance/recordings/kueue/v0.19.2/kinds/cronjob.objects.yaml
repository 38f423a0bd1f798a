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
      creationTimestamp: 2026-12-29T03:38:03Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "852"
      uid: 5c353ab3-59d8-45da-a89e-b9e6be086726
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "332"
      uid: 22eba162-f7c9-4da9-910e-58f46425eab2
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "345"
      uid: bbee93c8-d7df-4d7c-b6f1-fe84d59d87b8
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "341"
      uid: 6da6a685-884c-4b67-a408-3f5580304a68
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
        - lastTransitionTime: 2026-12-29T03:38:04Z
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
      creationTimestamp: 2026-12-29T03:38:02Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "986"
      uid: f0f841e7-0e31-41f2-8cda-7838645fe70b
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
                  nominalQuota: "2"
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
              total: "2"
            - borrowed: "0"
              name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "2"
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
      resourceVersion: "781"
      uid: ef4b2ea8-f9d9-48de-92c9-03131233be19
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:04Z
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
      creationTimestamp: 2026-12-29T03:38:02Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "990"
      uid: 257248ef-33d6-45dc-b046-9e80488fe705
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
      resourceVersion: "377"
      uid: 0708f923-4baa-482a-ae78-8d895b4f28f3
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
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
              total: "2"
            - name: memory
              total: "0"
      flavorsUsage:
        - name: sluice-test-flavor
          resources:
            - name: cpu
              total: "2"
            - name: memory
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:49Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "782"
      uid: e8272c4a-2035-4e1e-a9d1-942584758745
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 2
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: subject-29975258
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  imagePullPolicy: IfNotPresent
                  name: main
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
                  terminationMessagePath: /dev/termination-log
                  terminationMessagePolicy: File
              dnsPolicy: ClusterFirst
              restartPolicy: Never
              schedulerName: default-scheduler
              securityContext: {}
              terminationGracePeriodSeconds: 30
          topologyRequest:
            podIndexLabel: batch.kubernetes.io/job-completion-index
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
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: main
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:00Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:38:00Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:38:02Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:38:00Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 91cbc651-47bd-4500-9771-94d2dafa4448
      name: job-subject-29975258-4f693
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-29975258
          uid: 91cbc651-47bd-4500-9771-94d2dafa4448
      resourceVersion: "844"
      uid: 56c60ccb-fb0b-4301-960d-e3fbe5826404
  - apiVersion: batch/v1
    kind: CronJob
    spec:
      schedule: "* * * * *"
      concurrencyPolicy: Forbid
      suspend: true
      jobTemplate:
        metadata:
          labels:
            kueue.x-k8s.io/priority-class: sluice-test-low
            kueue.x-k8s.io/queue-name: team
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            metadata: {}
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
              schedulerName: default-scheduler
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
    status:
      active:
        - kind: Job
          namespace: sluice-test
          name: subject-29975258
          uid: 91cbc651-47bd-4500-9771-94d2dafa4448
          apiVersion: batch/v1
          resourceVersion: "721"
      lastScheduleTime: 2026-12-29T03:38:00Z
    metadata:
      name: subject
      namespace: sluice-test
      uid: 9d614558-4435-49e0-b880-3f8325bd0450
      resourceVersion: "734"
      generation: 2
      creationTimestamp: 2026-12-29T03:37:51Z
  - apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 2
      completions: 2
      backoffLimit: 0
      selector:
        matchLabels:
          batch.kubernetes.io/controller-uid: 91cbc651-47bd-4500-9771-94d2dafa4448
      manualSelector: false
      template:
        metadata:
          labels:
            batch.kubernetes.io/controller-uid: 91cbc651-47bd-4500-9771-94d2dafa4448
            batch.kubernetes.io/job-name: subject-29975258
            controller-uid: 91cbc651-47bd-4500-9771-94d2dafa4448
            job-name: subject-29975258
            kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
            kueue.x-k8s.io/local-queue-name: team
            kueue.x-k8s.io/podset: main
          annotations:
            kueue.x-k8s.io/workload: job-subject-29975258-4f693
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
          schedulerName: default-scheduler
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
    status:
      conditions:
        - type: Suspended
          status: "False"
          lastProbeTime: 2026-12-29T03:38:02Z
          lastTransitionTime: 2026-12-29T03:38:02Z
          reason: JobResumed
          message: Job resumed
      startTime: 2026-12-29T03:38:02Z
      active: 2
      terminating: 0
      uncountedTerminatedPods: {}
      ready: 2
    metadata:
      name: subject-29975258
      namespace: sluice-test
      uid: 91cbc651-47bd-4500-9771-94d2dafa4448
      resourceVersion: "840"
      generation: 2
      creationTimestamp: 2026-12-29T03:38:00Z
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      annotations:
        batch.kubernetes.io/cronjob-scheduled-timestamp: 2026-12-29T03:38:00Z
      ownerReferences:
        - apiVersion: batch/v1
          kind: CronJob
          name: subject
          uid: 9d614558-4435-49e0-b880-3f8325bd0450
          controller: true
          blockOwnerDeletion: true
