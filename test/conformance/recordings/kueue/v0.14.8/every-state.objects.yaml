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
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-25T07:43:46Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: flavor
      resourceVersion: "3407"
      uid: 67412e66-4de8-4a37-8ed9-9528c2bb1fe9
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-25T07:43:53Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3706"
      uid: f664f6b2-012f-4dd9-8752-f4f716feb897
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    spec:
      admissionChecksStrategy:
        admissionChecks:
          - name: check
      flavorFungibility:
        whenCanBorrow: Borrow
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
        - lastTransitionTime: 2026-12-25T07:43:47Z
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
      creationTimestamp: 2026-12-25T07:43:47Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: checked
      resourceVersion: "3726"
      uid: 5f7a3247-1075-49eb-a4a6-94196b29d38c
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    spec:
      flavorFungibility:
        whenCanBorrow: Borrow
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
        - lastTransitionTime: 2026-12-25T07:43:54Z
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
      creationTimestamp: 2026-12-25T07:43:53Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "3738"
      uid: 3c479850-aa7d-4e24-abd0-74711f82ea7a
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    spec:
      cohort: cohort
      flavorFungibility:
        whenCanBorrow: Borrow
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
        - lastTransitionTime: 2026-12-25T07:43:46Z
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
      creationTimestamp: 2026-12-25T07:43:46Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: team
      resourceVersion: "3701"
      uid: 937fef9b-739b-408d-ad87-ac12ba540fc9
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
    spec:
      clusterQueue: checked
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:47Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      flavors:
        - name: flavor
          resources:
            - cpu
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      pendingWorkloads: 0
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-25T07:43:47Z
      generation: 1
      name: checked
      namespace: sluice-test
      resourceVersion: "3725"
      uid: e98ed1aa-34b9-4dda-b608-79885e11de22
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
    spec:
      clusterQueue: team
      stopPolicy: HoldAndDrain
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:50Z
          message: LocalQueue is stopped
          observedGeneration: 2
          reason: Stopped
          status: "False"
          type: Active
      flavorUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      flavors:
        - name: flavor
          resources:
            - cpu
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-25T07:43:47Z
      generation: 2
      name: drained
      namespace: sluice-test
      resourceVersion: "3650"
      uid: 65bd9244-fe65-48c1-9c45-c46f9ae0efa0
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:54Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorUsage:
        - name: marker
          resources:
            - name: cpu
              total: "0"
      flavors:
        - name: marker
          resources:
            - cpu
      flavorsReservation:
        - name: marker
          resources:
            - name: cpu
              total: "0"
      pendingWorkloads: 0
      reservingWorkloads: 0
    metadata:
      creationTimestamp: 2026-12-25T07:43:53Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "3739"
      uid: 4525a768-f2ea-4731-b61e-3e6ec2ea7efc
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
    spec:
      clusterQueue: team
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:47Z
          message: Can submit new workloads to localQueue
          observedGeneration: 1
          reason: Ready
          status: "True"
          type: Active
      flavorUsage:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      flavors:
        - name: flavor
          resources:
            - cpu
      flavorsReservation:
        - name: flavor
          resources:
            - name: cpu
              total: "1"
      pendingWorkloads: 1
      reservingWorkloads: 1
    metadata:
      creationTimestamp: 2026-12-25T07:43:47Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "3708"
      uid: aa7a726d-bf79-4eaa-ac06-2d19cb0435d4
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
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
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
    metadata:
      creationTimestamp: 2026-12-25T07:43:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 0c879246-90bc-429b-951f-bfe63d117986
      name: job-admitted-addb8
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: admitted
          uid: 0c879246-90bc-429b-951f-bfe63d117986
      resourceVersion: "3673"
      uid: 237f6e7f-0c66-42a9-bce5-687f90399a44
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
      queueName: team
    status:
      accumulatedPastExexcutionTimeSeconds: 1
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Pending
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:43:51Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Deactivated
          status: "True"
          type: Evicted
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: The workload has no reservation
          observedGeneration: 2
          reason: NoReservation
          status: "False"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: The workload is deactivated
          observedGeneration: 2
          reason: Deactivated
          status: "False"
          type: Requeued
      schedulingStats:
        evictions:
          - count: 1
            reason: Deactivated
            underlyingCause: ""
    metadata:
      creationTimestamp: 2026-12-25T07:43:51Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 2
      labels:
        kueue.x-k8s.io/job-uid: d9d1997c-a0d9-4725-91e9-2c8bda5fc363
      name: job-deactivated-828f3
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: deactivated
          uid: d9d1997c-a0d9-4725-91e9-2c8bda5fc363
      resourceVersion: "3639"
      uid: fa62bbb8-5afd-48f8-8f26-77b7382f8f21
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
      queueName: drained
    status:
      accumulatedPastExexcutionTimeSeconds: 1
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:51Z
          message: LocalQueue drained is inactive
          observedGeneration: 1
          reason: Inadmissible
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:43:50Z
          message: The LocalQueue is stopped
          observedGeneration: 1
          reason: LocalQueueStopped
          status: "True"
          type: Evicted
        - lastTransitionTime: 2026-12-25T07:43:51Z
          message: The workload has no reservation
          observedGeneration: 1
          reason: NoReservation
          status: "False"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:43:51Z
          message: The LocalQueue is stopped
          observedGeneration: 1
          reason: LocalQueueStopped
          status: "False"
          type: Requeued
      schedulingStats:
        evictions:
          - count: 1
            reason: LocalQueueStopped
            underlyingCause: ""
    metadata:
      creationTimestamp: 2026-12-25T07:43:49Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 97bb4074-f352-4710-a7e4-b2a920cc27d9
      name: job-evicted-d6f90
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: evicted
          uid: 97bb4074-f352-4710-a7e4-b2a920cc27d9
      resourceVersion: "3587"
      uid: ba44ff6b-7663-4270-afcc-259ca05b08c1
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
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
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:43:52Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
    metadata:
      creationTimestamp: 2026-12-25T07:43:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: e30c1fae-5ce8-42ec-a31b-f10c344bde35
      name: job-orphaned-7b484
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: orphaned
          uid: e30c1fae-5ce8-42ec-a31b-f10c344bde35
      resourceVersion: "3656"
      uid: 1fee7748-c148-4b37-8de6-17f1eb4e37eb
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
      queueName: team
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:52Z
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
      creationTimestamp: 2026-12-25T07:43:52Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: a4bd54e7-d11d-4d9a-b223-f135bd7b9147
      name: job-pending-3c432
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: pending
          uid: a4bd54e7-d11d-4d9a-b223-f135bd7b9147
      resourceVersion: "3689"
      uid: 8fd925eb-45fb-47b9-b3e3-2ec87d09dba2
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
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
        - lastTransitionTime: 2026-12-25T07:43:53Z
          message: ""
          name: check
          state: Pending
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:53Z
          message: Quota reserved in ClusterQueue checked
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
    metadata:
      creationTimestamp: 2026-12-25T07:43:53Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 9e77d3dc-b3f4-42da-9560-009852d00921
      name: job-reserved-9e29c
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: reserved
          uid: 9e77d3dc-b3f4-42da-9560-009852d00921
      resourceVersion: "3697"
      uid: 8d8aabc1-4410-40db-b7f7-d60bb329f972
  - apiVersion: kueue.x-k8s.io/v1beta1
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
      priorityClassSource: ""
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
        - lastTransitionTime: 2026-12-25T07:43:49Z
          message: Quota reserved in ClusterQueue team
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-25T07:43:49Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-25T07:43:51Z
          message: Reached expected number of succeeded pods
          observedGeneration: 1
          reason: Succeeded
          status: "True"
          type: Finished
    metadata:
      creationTimestamp: 2026-12-25T07:43:48Z
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: be4d486e-a116-4604-944e-8e88e4aafaa2
      name: job-succeeded-15bc1
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: succeeded
          uid: be4d486e-a116-4604-944e-8e88e4aafaa2
      resourceVersion: "3590"
      uid: 1e2821b4-9db0-4f61-a909-06a2939c3d35
