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
      creationTimestamp: 2026-12-29T03:42:11Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "8251"
      uid: a246c5c1-1ced-4f1d-ab53-58fa784b46cf
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:42:01Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "7992"
      uid: 45898a9e-396d-49fb-97dc-f870dfd64426
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:42:01Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "8003"
      uid: 11f7df87-0998-483d-81b3-6bc4cfa24916
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:42:01Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "7996"
      uid: 10224344-b905-4e57-86ef-bfda3dd250cc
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
        - lastTransitionTime: 2026-12-29T03:42:12Z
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
      creationTimestamp: 2026-12-29T03:42:10Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "8353"
      uid: 7875926b-8e8d-4314-9bb2-c871acf46c20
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
      admittedWorkloads: 2
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:02Z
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
      pendingWorkloads: 1
      reservingWorkloads: 2
    metadata:
      creationTimestamp: 2026-12-29T03:42:01Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "8106"
      uid: bc98f01a-417f-41fc-9cc5-9030d126db48
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:12Z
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
      creationTimestamp: 2026-12-29T03:42:10Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "8350"
      uid: 12e6d361-2bb2-454d-8606-333907d41c2e
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:02Z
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
      creationTimestamp: 2026-12-29T03:42:02Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "8024"
      uid: 3c6e778c-2661-473b-be48-d37d15bc21e7
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 2
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:02Z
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
      pendingWorkloads: 1
      reservingWorkloads: 2
    metadata:
      creationTimestamp: 2026-12-29T03:42:02Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "8109"
      uid: 1c683c4d-e8ec-490b-954e-c7df4766c115
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata: {}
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
              enableServiceLinks: true
              preemptionPolicy: PreemptLowerPriority
              priority: 0
              restartPolicy: Always
              schedulerName: default-scheduler
              schedulingGates:
                - name: kueue.x-k8s.io/admission
                - name: kueue.x-k8s.io/topology
              securityContext: {}
              terminationGracePeriodSeconds: 30
              tolerations:
                - effect: NoExecute
                  key: node.kubernetes.io/not-ready
                  operator: Exists
                  tolerationSeconds: 300
                - effect: NoExecute
                  key: node.kubernetes.io/unreachable
                  operator: Exists
                  tolerationSeconds: 300
          topologyRequest:
            podIndexLabel: kueue.x-k8s.io/pod-group-pod-index
      priority: 10
      priorityClassRef:
        group: kueue.x-k8s.io
        kind: WorkloadPriorityClass
        name: sluice-test-low
      queueName: team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:04Z
          message: "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor sluice-test-flavor, 1 more needed"
          observedGeneration: 1
          reason: Pending
          status: "False"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:07Z
          message: Not all pods are ready or succeeded
          observedGeneration: 1
          reason: WaitForStart
          status: "False"
          type: PodsReady
      resourceRequests:
        - name: main
          resources:
            cpu: "1"
    metadata:
      creationTimestamp: 2026-12-29T03:42:04Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: eec7ef76-b915-44f2-9ebf-9c9cf179958e
      name: pod-subject-744d88846-fr8vb-88f1d
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-744d88846-fr8vb
          uid: eec7ef76-b915-44f2-9ebf-9c9cf179958e
      resourceVersion: "8142"
      uid: ce36cc4c-9ae0-4bca-8962-f21d92db7a6b
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata: {}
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
              enableServiceLinks: true
              preemptionPolicy: PreemptLowerPriority
              priority: 0
              restartPolicy: Always
              schedulerName: default-scheduler
              schedulingGates:
                - name: kueue.x-k8s.io/admission
                - name: kueue.x-k8s.io/topology
              securityContext: {}
              terminationGracePeriodSeconds: 30
              tolerations:
                - effect: NoExecute
                  key: node.kubernetes.io/not-ready
                  operator: Exists
                  tolerationSeconds: 300
                - effect: NoExecute
                  key: node.kubernetes.io/unreachable
                  operator: Exists
                  tolerationSeconds: 300
          topologyRequest:
            podIndexLabel: kueue.x-k8s.io/pod-group-pod-index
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
            name: main
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:03Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:03Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:42:09Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:42:03Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: b14f6faf-8dad-4294-8259-fbbdae3e59c2
      name: pod-subject-744d88846-kw4wv-94f9f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-744d88846-kw4wv
          uid: b14f6faf-8dad-4294-8259-fbbdae3e59c2
      resourceVersion: "8188"
      uid: 5939afba-90db-4491-9327-d01458726e67
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 1
          name: main
          template:
            metadata: {}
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
              enableServiceLinks: true
              preemptionPolicy: PreemptLowerPriority
              priority: 0
              restartPolicy: Always
              schedulerName: default-scheduler
              schedulingGates:
                - name: kueue.x-k8s.io/admission
                - name: kueue.x-k8s.io/topology
              securityContext: {}
              terminationGracePeriodSeconds: 30
              tolerations:
                - effect: NoExecute
                  key: node.kubernetes.io/not-ready
                  operator: Exists
                  tolerationSeconds: 300
                - effect: NoExecute
                  key: node.kubernetes.io/unreachable
                  operator: Exists
                  tolerationSeconds: 300
          topologyRequest:
            podIndexLabel: kueue.x-k8s.io/pod-group-pod-index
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
            name: main
            resourceUsage:
              cpu: "1"
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:03Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:42:03Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:42:09Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      creationTimestamp: 2026-12-29T03:42:03Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      labels:
        kueue.x-k8s.io/job-uid: 7b2bb5e4-e086-481f-aa85-e2fb983e3050
      name: pod-subject-744d88846-ndcvb-5bbfb
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject-744d88846-ndcvb
          uid: 7b2bb5e4-e086-481f-aa85-e2fb983e3050
      resourceVersion: "8199"
      uid: 88cd6377-c287-4a74-a414-0dcefe367a82
  - apiVersion: apps/v1
    kind: Deployment
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: subject
      template:
        metadata:
          labels:
            app: subject
            kueue.x-k8s.io/managed: "true"
            kueue.x-k8s.io/priority-class: sluice-test-low
            kueue.x-k8s.io/queue-name: team
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: deployment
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
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
    status:
      observedGeneration: 1
      replicas: 3
      updatedReplicas: 3
      readyReplicas: 2
      availableReplicas: 2
      unavailableReplicas: 1
      conditions:
        - type: Available
          status: "False"
          lastUpdateTime: 2026-12-29T03:42:02Z
          lastTransitionTime: 2026-12-29T03:42:02Z
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
        - type: Progressing
          status: "True"
          lastUpdateTime: 2026-12-29T03:42:09Z
          lastTransitionTime: 2026-12-29T03:42:02Z
          reason: ReplicaSetUpdated
          message: ReplicaSet "subject-744d88846" is progressing.
    metadata:
      name: subject
      namespace: sluice-test
      uid: 3ce5ce4c-ad20-4134-9cbf-69310800cee7
      resourceVersion: "8201"
      generation: 1
      creationTimestamp: 2026-12-29T03:42:02Z
      labels:
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      annotations:
        deployment.kubernetes.io/revision: "1"
  - apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: subject
          pod-template-hash: 744d88846
      template:
        metadata:
          labels:
            app: subject
            kueue.x-k8s.io/managed: "true"
            kueue.x-k8s.io/priority-class: sluice-test-low
            kueue.x-k8s.io/queue-name: team
            pod-template-hash: 744d88846
          annotations:
            kueue.x-k8s.io/pod-suspending-parent: deployment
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
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
    status:
      replicas: 3
      fullyLabeledReplicas: 3
      readyReplicas: 2
      availableReplicas: 2
      observedGeneration: 1
    metadata:
      name: subject-744d88846
      namespace: sluice-test
      uid: 6d1cacf8-d4fb-4eea-8d0e-6f8a6520c2a2
      resourceVersion: "8194"
      generation: 1
      creationTimestamp: 2026-12-29T03:42:02Z
      labels:
        app: subject
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
        pod-template-hash: 744d88846
      annotations:
        deployment.kubernetes.io/desired-replicas: "3"
        deployment.kubernetes.io/max-replicas: "4"
        deployment.kubernetes.io/revision: "1"
      ownerReferences:
        - apiVersion: apps/v1
          kind: Deployment
          name: subject
          uid: 3ce5ce4c-ad20-4134-9cbf-69310800cee7
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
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
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
      schedulingGates:
        - name: kueue.x-k8s.io/admission
        - name: kueue.x-k8s.io/topology
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: "False"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:03Z
          reason: SchedulingGated
          message: Scheduling is blocked due to non-empty scheduling gates
      qosClass: Burstable
    metadata:
      name: subject-744d88846-fr8vb
      generateName: subject-744d88846-
      namespace: sluice-test
      uid: eec7ef76-b915-44f2-9ebf-9c9cf179958e
      resourceVersion: "8061"
      generation: 1
      creationTimestamp: 2026-12-29T03:42:03Z
      labels:
        app: subject
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
        pod-template-hash: 744d88846
      annotations:
        kueue.x-k8s.io/pod-suspending-parent: deployment
        kueue.x-k8s.io/role-hash: 4b0469f7
      ownerReferences:
        - apiVersion: apps/v1
          kind: ReplicaSet
          name: subject-744d88846
          uid: 6d1cacf8-d4fb-4eea-8d0e-6f8a6520c2a2
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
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
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      nodeName: node-02
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:08Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:08Z
      startTime: 2026-12-29T03:42:08Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:42:08Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-744d88846-kw4wv
      generateName: subject-744d88846-
      namespace: sluice-test
      uid: b14f6faf-8dad-4294-8259-fbbdae3e59c2
      resourceVersion: "8163"
      generation: 2
      creationTimestamp: 2026-12-29T03:42:02Z
      labels:
        app: subject
        kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
        kueue.x-k8s.io/local-queue-name: team
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/podset: main
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
        pod-template-hash: 744d88846
      annotations:
        kueue.x-k8s.io/pod-suspending-parent: deployment
        kueue.x-k8s.io/role-hash: 4b0469f7
        kueue.x-k8s.io/workload: pod-subject-744d88846-kw4wv-94f9f
      ownerReferences:
        - apiVersion: apps/v1
          kind: ReplicaSet
          name: subject-744d88846
          uid: 6d1cacf8-d4fb-4eea-8d0e-6f8a6520c2a2
          controller: true
          blockOwnerDeletion: true
  - apiVersion: v1
    kind: Pod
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
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      nodeName: node-01
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
        - key: node.kubernetes.io/not-ready
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
        - key: node.kubernetes.io/unreachable
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
    status:
      phase: Running
      conditions:
        - type: PodScheduled
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:09Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:09Z
      startTime: 2026-12-29T03:42:09Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:42:09Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-744d88846-ndcvb
      generateName: subject-744d88846-
      namespace: sluice-test
      uid: 7b2bb5e4-e086-481f-aa85-e2fb983e3050
      resourceVersion: "8192"
      generation: 2
      creationTimestamp: 2026-12-29T03:42:03Z
      labels:
        app: subject
        kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
        kueue.x-k8s.io/local-queue-name: team
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/podset: main
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
        pod-template-hash: 744d88846
      annotations:
        kueue.x-k8s.io/pod-suspending-parent: deployment
        kueue.x-k8s.io/role-hash: 4b0469f7
        kueue.x-k8s.io/workload: pod-subject-744d88846-ndcvb-5bbfb
      ownerReferences:
        - apiVersion: apps/v1
          kind: ReplicaSet
          name: subject-744d88846
          uid: 6d1cacf8-d4fb-4eea-8d0e-6f8a6520c2a2
          controller: true
          blockOwnerDeletion: true
