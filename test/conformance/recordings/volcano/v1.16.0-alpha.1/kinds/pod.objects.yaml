# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:sluice-test-team:
    pending: 0
    reserved: 0
    admitted: 1
    suspended: 0
objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    value: 100
    preemptionPolicy: PreemptLowerPriority
    metadata:
      name: sluice-test-high
      uid: 7c963900-d572-4a83-a03f-7ffea594ce80
      resourceVersion: "4288"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:44Z
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: 10m
        memory: 16Mi
        pods: "1"
      reservation: {}
      state: Closing
    metadata:
      creationTimestamp: 2026-12-29T03:39:47Z
      generation: 2
      name: marker74
      resourceVersion: "4507"
      uid: 6f31776b-88d8-4553-a39e-08755e7deeb4
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "1"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "0"
        memory: "0"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:44Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "4327"
      uid: e0acd0a0-4e4b-4b80-bf1f-e5c25239b6a6
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "1"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "1"
        memory: "0"
        pods: "1"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:44Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "4363"
      uid: 3f049c64-2f46-4490-b1a9-4109c1aeeae1
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 1
      minResources:
        count/pods: "1"
        cpu: 10m
        limits.cpu: 10m
        limits.memory: 16Mi
        memory: 16Mi
        pods: "1"
        requests.cpu: 10m
        requests.memory: 16Mi
      minTaskMember:
        worker: 1
      queue: marker74
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:49Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: d52121f0-9ff9-4cfa-b11c-78c7a9ab80d9
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:47Z
      generation: 4
      name: marker74-481ec75d-adc8-4b27-83ab-3548638c6118
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker74
          uid: 481ec75d-adc8-4b27-83ab-3548638c6118
      resourceVersion: "4483"
      uid: e3247546-24f7-49f7-b72c-91a9ec506cf1
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 1
      minResources:
        count/pods: "1"
        cpu: "1"
        limits.cpu: "1"
        pods: "1"
        requests.cpu: "1"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:46Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 2b95d283-2bea-463f-923a-ced8599d6245
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:45Z
      generation: 3
      name: podgroup-227bd186-2c9d-4cb5-b51e-c03a4a020282
      namespace: sluice-test
      ownerReferences:
        - apiVersion: v1
          blockOwnerDeletion: true
          controller: true
          kind: Pod
          name: subject
          uid: 227bd186-2c9d-4cb5-b51e-c03a4a020282
      resourceVersion: "4387"
      uid: c944cbef-a34b-41ab-83b9-4cde954229b7
  - apiVersion: v1
    kind: Pod
    spec:
      containers:
        - name: main
          image: busybox:1.37
          command:
            - sleep
            - "3600"
          resources:
            limits:
              cpu: 10m
              memory: 16Mi
            requests:
              cpu: 10m
              memory: 16Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      dnsPolicy: ClusterFirst
      nodeName: node-02
      securityContext: {}
      schedulerName: volcano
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
          lastTransitionTime: 2026-12-29T03:39:48Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:39:48Z
      startTime: 2026-12-29T03:39:48Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:39:48Z
          lastState: {}
          ready: true
          restartCount: 0
          image: busybox:1.37
          imageID: ""
      qosClass: Guaranteed
    metadata:
      name: marker74-worker-0
      namespace: sluice-test
      uid: d882090d-12a7-4f6b-a6fc-5b1b4b48c179
      resourceVersion: "4453"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:48Z
      labels:
        volcano.sh/job-name: marker74
        volcano.sh/job-namespace: sluice-test
        volcano.sh/queue-name: marker74
        volcano.sh/task-index: "0"
        volcano.sh/task-spec: worker
      annotations:
        scheduling.k8s.io/group-name: marker74-481ec75d-adc8-4b27-83ab-3548638c6118
        volcano.sh/job-name: marker74
        volcano.sh/job-retry-count: "0"
        volcano.sh/job-version: "0"
        volcano.sh/queue-name: marker74
        volcano.sh/task-index: "0"
        volcano.sh/task-spec: worker
        volcano.sh/template-uid: marker74-worker
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          name: marker74
          uid: 481ec75d-adc8-4b27-83ab-3548638c6118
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
      restartPolicy: Never
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      nodeName: node-02
      securityContext: {}
      schedulerName: volcano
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
          lastTransitionTime: 2026-12-29T03:39:46Z
        - type: Ready
          status: "True"
          lastProbeTime: null
          lastTransitionTime: 2026-12-29T03:39:46Z
      startTime: 2026-12-29T03:39:46Z
      containerStatuses:
        - name: main
          state:
            running:
              startedAt: 2026-12-29T03:39:46Z
          lastState: {}
          ready: true
          restartCount: 0
          image: registry.k8s.io/pause:3.10
          imageID: ""
      qosClass: Burstable
    metadata:
      name: subject
      namespace: sluice-test
      uid: 227bd186-2c9d-4cb5-b51e-c03a4a020282
      resourceVersion: "4355"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:45Z
      annotations:
        scheduling.k8s.io/group-name: podgroup-227bd186-2c9d-4cb5-b51e-c03a4a020282
        scheduling.volcano.sh/queue-name: sluice-test-team
