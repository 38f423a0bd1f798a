# Written by `npm run test:real -- --record`. Do not edit.
counts:
  clusterqueue:team:
    pending: 2
    reserved: 0
    admitted: 2
    suspended: 1
  localqueue:sluice-test:team:
    pending: 1
    reserved: 0
    admitted: 1
    suspended: 1
  localqueue:sluice-test:drained:
    pending: 1
    reserved: 0
    admitted: 0
    suspended: 0
  clusterqueue:checked:
    pending: 0
    reserved: 1
    admitted: 0
    suspended: 0
  localqueue:sluice-test:checked:
    pending: 0
    reserved: 1
    admitted: 0
    suspended: 0
objects:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-25T07:41:48Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: flavor
      resourceVersion: "3438"
      uid: e3af1611-6472-48db-b39e-6267c62e1cbf
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-25T07:41:55Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3757"
      uid: 854aa793-5046-4cbf-8bac-d82cf79716f4
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    spec:
      admissionChecksStrategy:
        admissionChecks:
          - name: check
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
            - name: flavor
              resources:
                - name: cpu
                  nominalQuota: "1"
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:49Z
          message: Can admit new workloads
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "1"
      flavorsUsage:
        - name: flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-25T07:41:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: checked
      resourceVersion: "3779"
      uid: f1d0149d-2cd1-40da-b330-66b97d67a46d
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
        - lastTransitionTime: 2026-12-25T07:41:56Z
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
      creationTimestamp: 2026-12-25T07:41:55Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3795"
      uid: c2e3195a-c1f8-4284-8cf8-a2ba4464092e
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    spec:
      cohortName: cohort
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
            - name: flavor
              resources:
                - name: cpu
                  nominalQuota: "2"
      stopPolicy: None
    status:
      admittedWorkloads: 2
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:48Z
          message: Can admit new workloads
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "2"
      flavorsUsage:
        - name: flavor
          resources:
            - borrowed: "0"
              name: cpu
              total: "2"
      pendingWorkloads: 1
      reservingWorkloads: 2
    metadata:
      creationTimestamp: 2026-12-25T07:41:48Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: team
      resourceVersion: "3754"
      uid: aa5e8dd6-f220-45de-b479-db20f127ad3b
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: checked
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:49Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      flavorsUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-25T07:41:49Z
      generation: 1
      name: checked
      namespace: sluice-test
      resourceVersion: "3778"
      uid: b498d895-d3ca-461e-8596-465dceec1f56
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: team
      stopPolicy: HoldAndDrain
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:51Z
          message: LocalQueue is stopped
          observedGeneration: 2
          reason: Stopped
          status: "False"
          type: Active
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      flavorsUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-25T07:41:49Z
      generation: 2
      name: drained
      namespace: sluice-test
      resourceVersion: "3653"
      uid: 2422a9b4-133e-414a-909a-0c24e78fcedd
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:56Z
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
      creationTimestamp: 2026-12-25T07:41:55Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "3794"
      uid: ce291724-bef2-4c6a-9ab3-f86d935daccf
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: team
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:48Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      flavorsUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      pendingWorkloads: 1
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-25T07:41:48Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "3771"
      uid: ec9749d8-a295-4def-98b2-8bf47fd24ddd
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: admitted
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
      priority: 0
      queueName: team
    status:
      admission:
        clusterQueue: team
        podSetAssignments:
          - count: 1
            flavors:
              cpu: flavor
            name: main
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:55Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
    metadata:
      creationTimestamp: 2026-12-25T07:41:54Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: b7fb5610-2cb6-4304-9cb0-a2e50be27115
      name: job-admitted-5f9a7
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: admitted
          uid: b7fb5610-2cb6-4304-9cb0-a2e50be27115
      resourceVersion: "3773"
      uid: 161b9386-814d-4745-8dbb-ce98fc219e91
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: false
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: deactivated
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
      priority: 0
      queueName: team
    status:
      accumulatedPastExecutionTimeSeconds: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Pending
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Deactivated
          status: "True"
          type: Evicted
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: The workload has no reservation
          observedGeneration: 2
          reason: NoReservation
          status: "False"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Deactivated
          status: "False"
          type: Requeued
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
      schedulingStats:
        evictions:
          - count: 1
            reason: Deactivated
            underlyingCause: ""
    metadata:
      creationTimestamp: 2026-12-25T07:41:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 2
      labels:
        kueue.x-k8s.io/job-uid: ec8572ad-050d-4bbb-9749-ab77e978ea2d
      name: job-deactivated-510f9
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: deactivated
          uid: ec8572ad-050d-4bbb-9749-ab77e978ea2d
      resourceVersion: "3694"
      uid: d0ed0997-f69d-4068-8486-6691758881e2
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: evicted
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
      priority: 0
      queueName: drained
    status:
      accumulatedPastExecutionTimeSeconds: 2
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:52Z
          message: LocalQueue drained is inactive
          observedGeneration: 1
          reason: Inadmissible
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:51Z
          message: The LocalQueue is stopped
          observedGeneration: 1
          reason: LocalQueueStopped
          status: "True"
          type: Evicted
        - lastTransitionTime: 2026-12-25T07:41:52Z
          message: The workload has no reservation
          observedGeneration: 1
          reason: NoReservation
          status: "False"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:41:52Z
          message: The LocalQueue is stopped
          observedGeneration: 1
          reason: LocalQueueStopped
          status: "False"
          type: Requeued
        - lastTransitionTime: 2026-12-25T07:41:52Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
      schedulingStats:
        evictions:
          - count: 1
            reason: LocalQueueStopped
            underlyingCause: ""
    metadata:
      creationTimestamp: 2026-12-25T07:41:50Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 8d0e8b7b-7442-42c3-9a1d-4d764d09c269
      name: job-evicted-fe16f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: evicted
          uid: 8d0e8b7b-7442-42c3-9a1d-4d764d09c269
      resourceVersion: "3650"
      uid: b1bda324-3bab-4f98-826b-44a0ec3e274e
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: orphaned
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
      priority: 0
      queueName: gone
    status:
      admission:
        clusterQueue: team
        podSetAssignments:
          - count: 1
            flavors:
              cpu: flavor
            name: main
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:53Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:41:55Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-25T07:41:53Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 89cffe1e-ac8f-4457-99a2-bb84e3f390c6
      name: job-orphaned-4139f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: orphaned
          uid: 89cffe1e-ac8f-4457-99a2-bb84e3f390c6
      resourceVersion: "3750"
      uid: cbde6c79-d31b-476b-9582-7490c723bfb3
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: pending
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
      priority: 0
      queueName: team
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
          observedGeneration: 1
          reason: Pending
          status: "False"
          type: QuotaReserved
      resourceRequests:
        - name: main
          resources:
            cpu: "1"
    metadata:
      creationTimestamp: 2026-12-25T07:41:54Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 79c01e64-0b39-4c7a-abe2-8c29cec02d5e
      name: job-pending-799d6
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: pending
          uid: 79c01e64-0b39-4c7a-abe2-8c29cec02d5e
      resourceVersion: "3739"
      uid: cdde3a2b-8642-4b01-b36a-2fad48a5e60c
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: reserved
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
      priority: 0
      queueName: checked
    status:
      admission:
        clusterQueue: checked
        podSetAssignments:
          - count: 1
            flavors:
              cpu: flavor
            name: main
            resourceUsage:
              cpu: "1"
      admissionChecks:
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: ""
          name: check
          state: Pending
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:54Z
          message: Quota reserved in ClusterQueue checked
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:55Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-25T07:41:54Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 9cb2a812-4374-4d07-852f-77cd40c64fe9
      name: job-reserved-3cb69
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: reserved
          uid: 9cb2a812-4374-4d07-852f-77cd40c64fe9
      resourceVersion: "3753"
      uid: 159e281e-35d6-4b8c-9cec-9b3c083f8e74
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata:
              labels:
                batch.kubernetes.io/job-name: succeeded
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
      priority: 0
      queueName: team
    status:
      admission:
        clusterQueue: team
        podSetAssignments:
          - count: 1
            flavors:
              cpu: flavor
            name: main
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-25T07:41:50Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:41:50Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:41:51Z
          message: Reached expected number of succeeded pods
          observedGeneration: 1
          reason: Succeeded
          status: "True"
          type: Finished
        - lastTransitionTime: 2026-12-25T07:41:50Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-25T07:41:50Z
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 78787d04-b07d-4a51-bb6b-a6ffa8d993a1
      name: job-succeeded-8cc2f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: succeeded
          uid: 78787d04-b07d-4a51-bb6b-a6ffa8d993a1
      resourceVersion: "3601"
      uid: 41b8a60b-1ffd-40d8-99ba-a0fae52289f4
