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
      creationTimestamp: 2026-12-29T03:42:02Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "8054"
      uid: e3769274-f370-4a89-aa5c-f16cc9319a63
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec: {}
    metadata:
      creationTimestamp: 2026-12-29T03:41:57Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-flavor
      resourceVersion: "7877"
      uid: 4993295c-bb4f-42a7-8f68-3852e5186bf6
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 100
    metadata:
      creationTimestamp: 2026-12-29T03:41:57Z
      generation: 1
      name: sluice-test-high
      resourceVersion: "7882"
      uid: cb0adee7-6ee3-4bb4-9993-d02e26338471
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
    value: 10
    metadata:
      creationTimestamp: 2026-12-29T03:41:57Z
      generation: 1
      name: sluice-test-low
      resourceVersion: "7881"
      uid: b2d9b04f-18f9-48dc-97a4-a037eca4b7da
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
        - lastTransitionTime: 2026-12-29T03:42:04Z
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
      creationTimestamp: 2026-12-29T03:42:02Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: marker
      resourceVersion: "8172"
      uid: fb22073f-4589-4cd3-b5f9-928c44f21658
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
        - lastTransitionTime: 2026-12-29T03:41:57Z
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
      creationTimestamp: 2026-12-29T03:41:57Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: sluice-test-pool
      resourceVersion: "7975"
      uid: c31299b7-8493-4c05-b344-2a773e496d1d
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: marker
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:42:04Z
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
      creationTimestamp: 2026-12-29T03:42:02Z
      generation: 1
      name: marker
      namespace: sluice-test
      resourceVersion: "8170"
      uid: b0dc76c5-7991-43c5-9060-b0f5dfa85ea7
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 0
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:57Z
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
      creationTimestamp: 2026-12-29T03:41:57Z
      generation: 1
      name: other
      namespace: sluice-test
      resourceVersion: "7912"
      uid: 283a81d2-75bd-4a75-94b0-fc338bd86b1c
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    spec:
      clusterQueue: sluice-test-pool
      stopPolicy: None
    status:
      admittedWorkloads: 1
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:57Z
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
      creationTimestamp: 2026-12-29T03:41:57Z
      generation: 1
      name: team
      namespace: sluice-test
      resourceVersion: "7974"
      uid: 86a61974-6d2b-4f4e-b34a-3b4b878390b2
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      active: true
      podSets:
        - count: 2
          name: 4b0469f7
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
              restartPolicy: Never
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
          - count: 2
            flavors:
              cpu: sluice-test-flavor
            name: 4b0469f7
            resourceUsage:
              cpu: "2"
      conditions:
        - lastTransitionTime: 2026-12-29T03:41:59Z
          message: Quota reserved in ClusterQueue sluice-test-pool
          observedGeneration: 1
          reason: QuotaReserved
          status: "True"
          type: QuotaReserved
        - lastTransitionTime: 2026-12-29T03:41:59Z
          message: The workload is admitted
          observedGeneration: 1
          reason: Admitted
          status: "True"
          type: Admitted
        - lastTransitionTime: 2026-12-29T03:42:01Z
          message: All pods reached readiness and the workload is running
          observedGeneration: 1
          reason: Started
          status: "True"
          type: PodsReady
    metadata:
      annotations:
        kueue.x-k8s.io/is-group-workload: "true"
      creationTimestamp: 2026-12-29T03:41:59Z
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      generation: 1
      name: subject
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          kind: Pod
          name: subject-0
          uid: 9102ff20-7d52-4f6f-89ed-527438faf1f3
        - apiVersion: v1
          kind: Pod
          name: subject-1
          uid: 3dfb7acd-767b-41f6-9852-63de711d417a
      resourceVersion: "8000"
      uid: 48cd13a4-d69f-4025-9430-fb9abf48bafb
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
      restartPolicy: Never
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
          lastTransitionTime: 2026-12-29T03:42:01Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:01Z
      startTime: 2026-12-29T03:42:01Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:42:01Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-0
      namespace: sluice-test
      uid: 9102ff20-7d52-4f6f-89ed-527438faf1f3
      resourceVersion: "7991"
      generation: 2
      creationTimestamp: 2026-12-29T03:41:58Z
      labels:
        kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
        kueue.x-k8s.io/local-queue-name: team
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/pod-group-name: subject
        kueue.x-k8s.io/podset: 4b0469f7
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      annotations:
        kueue.x-k8s.io/pod-group-total-count: "2"
        kueue.x-k8s.io/role-hash: 4b0469f7
        kueue.x-k8s.io/workload: subject
      finalizers:
        - kueue.x-k8s.io/managed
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
      restartPolicy: Never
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
          lastTransitionTime: 2026-12-29T03:42:01Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:42:01Z
      startTime: 2026-12-29T03:42:01Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:42:01Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject-1
      namespace: sluice-test
      uid: 3dfb7acd-767b-41f6-9852-63de711d417a
      resourceVersion: "7990"
      generation: 2
      creationTimestamp: 2026-12-29T03:41:58Z
      labels:
        kueue.x-k8s.io/cluster-queue-name: sluice-test-pool
        kueue.x-k8s.io/local-queue-name: team
        kueue.x-k8s.io/managed: "true"
        kueue.x-k8s.io/pod-group-name: subject
        kueue.x-k8s.io/podset: 4b0469f7
        kueue.x-k8s.io/priority-class: sluice-test-low
        kueue.x-k8s.io/queue-name: team
      annotations:
        kueue.x-k8s.io/pod-group-total-count: "2"
        kueue.x-k8s.io/role-hash: 4b0469f7
        kueue.x-k8s.io/workload: subject
      finalizers:
        - kueue.x-k8s.io/managed
