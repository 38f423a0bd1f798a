# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:sluice-test-team:
    pending: 0
    reserved: 0
    admitted: 2
    suspended: 0
objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    value: 100
    preemptionPolicy: PreemptLowerPriority
    metadata:
      name: sluice-test-high
      uid: 57a6b2cf-f73f-4015-85ae-4c318abf5d91
      resourceVersion: "339"
      generation: 1
      creationTimestamp: 2026-12-29T03:44:14Z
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
      creationTimestamp: 2026-12-29T03:44:16Z
      generation: 2
      name: marker0
      resourceVersion: "500"
      uid: bdc222f3-85bc-4fc6-90b8-4230f3630470
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "2"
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
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "392"
      uid: 1fcbdcb0-0123-42ff-a188-2496eb908d3a
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "2"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "2"
        memory: "0"
        pods: "2"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "410"
      uid: 57b6ca9f-915c-4c00-9a11-c125a6b5055d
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
      queue: marker0
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:44:17Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 4500ac87-1bd3-43f2-bb17-7ef7df403516
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:44:16Z
      generation: 4
      name: marker0-2c49412d-3dbe-4861-bafc-b0f5f9d1d8dd
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker0
          uid: 2c49412d-3dbe-4861-bafc-b0f5f9d1d8dd
      resourceVersion: "493"
      uid: f1406b5b-6e4c-4206-96c8-a270896cea31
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
        - lastTransitionTime: 2026-12-29T03:44:15Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: dc4d6e6f-fbd1-40c1-b8b4-4e4271235c53
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 4
      name: podgroup-8d74c3ad-1107-470e-b451-10175881aa8e
      namespace: sluice-test
      ownerReferences:
        - apiVersion: apps/v1
          blockOwnerDeletion: true
          controller: true
          kind: ReplicaSet
          name: subject-74c97689b5
          uid: 8d74c3ad-1107-470e-b451-10175881aa8e
      resourceVersion: "416"
      uid: 45773320-e9f8-422d-88a6-f85fc3ca8211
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
        - lastTransitionTime: 2026-12-29T03:44:16Z
          message: "1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 14f0487f-20fa-4b19-b5eb-69153eef2717
          type: Unschedulable
      phase: Inqueue
    metadata:
      creationTimestamp: 2026-12-29T03:44:16Z
      generation: 2
      name: podgroup-eb442fca-cddf-4951-9032-c2541dcb3a96
      namespace: sluice-test
      ownerReferences:
        - apiVersion: apps/v1
          blockOwnerDeletion: true
          controller: true
          kind: ReplicaSet
          name: subject-75bb5848c8
          uid: eb442fca-cddf-4951-9032-c2541dcb3a96
      resourceVersion: "446"
      uid: ea2d4d7e-f74f-4fb0-b321-01d6c7422d57
  - apiVersion: apps/v1
    kind: Deployment
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: subject
      template:
        metadata:
          labels:
            app: subject
          annotations:
            restarted: once
            scheduling.volcano.sh/queue-name: sluice-test-team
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
          schedulerName: volcano
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
    status:
      observedGeneration: 2
      replicas: 3
      updatedReplicas: 1
      readyReplicas: 2
      availableReplicas: 2
      unavailableReplicas: 1
      conditions:
        - type: Available
          status: "True"
          lastUpdateTime: 2026-12-29T03:44:15Z
          lastTransitionTime: 2026-12-29T03:44:15Z
          reason: MinimumReplicasAvailable
          message: Deployment has minimum availability.
        - type: Progressing
          status: "True"
          lastUpdateTime: 2026-12-29T03:44:16Z
          lastTransitionTime: 2026-12-29T03:44:14Z
          reason: ReplicaSetUpdated
          message: ReplicaSet "subject-75bb5848c8" is progressing.
    metadata:
      name: subject
      namespace: sluice-test
      uid: a18dc91f-d0a9-4b93-9f0d-7b3c442e9ee1
      resourceVersion: "443"
      generation: 2
      creationTimestamp: 2026-12-29T03:44:14Z
      annotations:
        deployment.kubernetes.io/revision: "2"
        scheduling.volcano.sh/queue-name: sluice-test-team
  - apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: subject
          pod-template-hash: 74c97689b5
      template:
        metadata:
          labels:
            app: subject
            pod-template-hash: 74c97689b5
          annotations:
            scheduling.volcano.sh/queue-name: sluice-test-team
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
          schedulerName: volcano
    status:
      replicas: 2
      fullyLabeledReplicas: 2
      readyReplicas: 2
      availableReplicas: 2
      observedGeneration: 1
    metadata:
      name: subject-74c97689b5
      namespace: sluice-test
      uid: 8d74c3ad-1107-470e-b451-10175881aa8e
      resourceVersion: "413"
      generation: 1
      creationTimestamp: 2026-12-29T03:44:14Z
      labels:
        app: subject
        pod-template-hash: 74c97689b5
      annotations:
        deployment.kubernetes.io/desired-replicas: "2"
        deployment.kubernetes.io/max-replicas: "3"
        deployment.kubernetes.io/revision: "1"
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: Deployment
          name: subject
          uid: a18dc91f-d0a9-4b93-9f0d-7b3c442e9ee1
          controller: true
          blockOwnerDeletion: true
  - apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: subject
          pod-template-hash: 75bb5848c8
      template:
        metadata:
          labels:
            app: subject
            pod-template-hash: 75bb5848c8
          annotations:
            restarted: once
            scheduling.volcano.sh/queue-name: sluice-test-team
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
          schedulerName: volcano
    status:
      replicas: 1
      fullyLabeledReplicas: 1
      observedGeneration: 1
    metadata:
      name: subject-75bb5848c8
      namespace: sluice-test
      uid: eb442fca-cddf-4951-9032-c2541dcb3a96
      resourceVersion: "442"
      generation: 1
      creationTimestamp: 2026-12-29T03:44:16Z
      labels:
        app: subject
        pod-template-hash: 75bb5848c8
      annotations:
        deployment.kubernetes.io/desired-replicas: "2"
        deployment.kubernetes.io/max-replicas: "3"
        deployment.kubernetes.io/revision: "2"
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: Deployment
          name: subject
          uid: a18dc91f-d0a9-4b93-9f0d-7b3c442e9ee1
          controller: true
          blockOwnerDeletion: true
