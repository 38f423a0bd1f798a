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
      uid: 2ba53bec-0bd8-4e76-bd24-1b7715d28664
      resourceVersion: "2091"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:33Z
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
      creationTimestamp: 2026-12-29T03:38:36Z
      generation: 2
      name: marker34
      resourceVersion: "2262"
      uid: 1f094d8b-7dcf-4575-905c-f6619b018660
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "3"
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
      creationTimestamp: 2026-12-29T03:38:34Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "2114"
      uid: 0241e18a-cf94-4fcc-a5a7-204cad531a8e
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "3"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "3"
        memory: "0"
        pods: "3"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:38:33Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "2177"
      uid: 7c7eb303-7150-4216-ac59-8c4836c5f621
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
      queue: marker34
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:38Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 514a888c-df64-470c-951e-749c10a2855b
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:37Z
      generation: 4
      name: marker34-e3347dd9-2bee-444f-bab8-819e15b2ab92
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker34
          uid: e3347dd9-2bee-444f-bab8-819e15b2ab92
      resourceVersion: "2251"
      uid: 009cf8be-07f3-4167-a1d0-772ea0278f4d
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
        - lastTransitionTime: 2026-12-29T03:38:36Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: e958d730-7def-4c93-b7b1-687a70c5f49f
          type: Scheduled
      phase: Running
      running: 3
    metadata:
      creationTimestamp: 2026-12-29T03:38:34Z
      generation: 3
      name: podgroup-fbf06a31-dc0b-467e-8376-54d535da0182
      namespace: sluice-test
      ownerReferences:
        - apiVersion: apps/v1
          blockOwnerDeletion: true
          controller: true
          kind: ReplicaSet
          name: subject-6c4975b466
          uid: fbf06a31-dc0b-467e-8376-54d535da0182
      resourceVersion: "2187"
      uid: 0d334713-7922-4c3f-b6e0-b02fe49a9763
  - apiVersion: apps/v1
    kind: Deployment
    spec:
      replicas: 4
      selector:
        matchLabels:
          app: subject
      template:
        metadata:
          labels:
            app: subject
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
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
    status:
      observedGeneration: 1
      replicas: 4
      updatedReplicas: 4
      readyReplicas: 3
      availableReplicas: 3
      unavailableReplicas: 1
      conditions:
        - type: Available
          status: "True"
          lastUpdateTime: 2026-12-29T03:38:36Z
          lastTransitionTime: 2026-12-29T03:38:36Z
          reason: MinimumReplicasAvailable
          message: Deployment has minimum availability.
        - type: Progressing
          status: "True"
          lastUpdateTime: 2026-12-29T03:38:36Z
          lastTransitionTime: 2026-12-29T03:38:34Z
          reason: ReplicaSetUpdated
          message: ReplicaSet "subject-6c4975b466" is progressing.
    metadata:
      name: subject
      namespace: sluice-test
      uid: 0f42465f-f717-4307-bfde-e2b9ee65076b
      resourceVersion: "2185"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:34Z
      annotations:
        deployment.kubernetes.io/revision: "1"
        scheduling.volcano.sh/queue-name: sluice-test-team
  - apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      replicas: 4
      selector:
        matchLabels:
          app: subject
          pod-template-hash: 6c4975b466
      template:
        metadata:
          labels:
            app: subject
            pod-template-hash: 6c4975b466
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
      replicas: 4
      fullyLabeledReplicas: 4
      readyReplicas: 3
      availableReplicas: 3
      observedGeneration: 1
    metadata:
      name: subject-6c4975b466
      namespace: sluice-test
      uid: fbf06a31-dc0b-467e-8376-54d535da0182
      resourceVersion: "2182"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:34Z
      labels:
        app: subject
        pod-template-hash: 6c4975b466
      annotations:
        deployment.kubernetes.io/desired-replicas: "4"
        deployment.kubernetes.io/max-replicas: "5"
        deployment.kubernetes.io/revision: "1"
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: apps/v1
          kind: Deployment
          name: subject
          uid: 0f42465f-f717-4307-bfde-e2b9ee65076b
          controller: true
          blockOwnerDeletion: true
