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
      uid: 626e411e-c442-4978-8a99-007b1f50499d
      resourceVersion: "3134"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:09Z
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
      creationTimestamp: 2026-12-29T03:39:14Z
      generation: 2
      name: marker52
      resourceVersion: "3393"
      uid: 6ddda68c-d1e9-4672-aab0-2af7d48cae05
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
      creationTimestamp: 2026-12-29T03:39:10Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "3181"
      uid: 202434e0-bf42-48d3-b34a-92217d88bbd6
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
        memory: 512Mi
        pods: "3"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:09Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "3204"
      uid: a8e99eb3-13f1-486d-b6fe-8b1d9292d929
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
      queue: marker52
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:17Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: afa9308c-8e1d-40b9-a82b-f6f684c2b74d
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:15Z
      generation: 4
      name: marker52-b4d6b400-0d26-4191-90f9-28c801fd7ffd
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker52
          uid: b4d6b400-0d26-4191-90f9-28c801fd7ffd
      resourceVersion: "3381"
      uid: 61b82cfc-f689-4354-8665-ce1335e8c4c5
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 3
      minResources:
        cpu: "3"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:13Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: d1691e3c-1c43-43db-845c-68721822294d
          type: Scheduled
      phase: Running
      running: 3
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:11Z
      generation: 4
      name: ray-subject-pg
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayCluster
          name: subject
          uid: c5ed9171-3e5a-4c52-9cd5-ec21a79b3313
      resourceVersion: "3226"
      uid: 3545cbd5-487b-4739-a9ac-782f44f93f22
  - apiVersion: ray.io/v1
    kind: RayCluster
    spec:
      headGroupSpec:
        rayStartParams: {}
        template:
          metadata:
            annotations:
              scheduling.volcano.sh/queue-name: sluice-test-team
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
            schedulerName: volcano
      workerGroupSpecs:
        - groupName: workers
          maxReplicas: 100
          minReplicas: 0
          numOfHosts: 1
          rayStartParams: {}
          replicas: 2
          template:
            metadata:
              annotations:
                scheduling.volcano.sh/queue-name: sluice-test-team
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
              schedulerName: volcano
    status:
      availableWorkerReplicas: 2
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:13Z
          message: ""
          reason: HeadPodRunningAndReady
          status: "True"
          type: HeadPodReady
        - lastTransitionTime: 2026-12-29T03:39:13Z
          message: All Ray Pods are ready for the first time
          reason: AllPodRunningAndReadyFirstTime
          status: "True"
          type: RayClusterProvisioned
        - lastTransitionTime: 2026-12-29T03:39:12Z
          message: ""
          reason: RayClusterSuspended
          status: "False"
          type: RayClusterSuspended
        - lastTransitionTime: 2026-12-29T03:39:12Z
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
        podName: subject-head-qwwfp
        serviceName: subject-head-svc
      lastUpdateTime: 2026-12-29T03:39:13Z
      maxWorkerReplicas: 100
      observedGeneration: 1
      readyWorkerReplicas: 2
      state: ready
      stateTransitionTimes:
        ready: 2026-12-29T03:39:13Z
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:11Z
      generation: 1
      labels:
        volcano.sh/queue-name: sluice-test-team
      name: subject
      namespace: sluice-test
      resourceVersion: "3236"
      uid: c5ed9171-3e5a-4c52-9cd5-ec21a79b3313
