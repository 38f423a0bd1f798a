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
      uid: 9d353257-7570-4464-a8e0-07b163abc898
      resourceVersion: "3623"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:26Z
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
      creationTimestamp: 2026-12-29T03:39:32Z
      generation: 2
      name: marker62
      resourceVersion: "3972"
      uid: d142efd6-8002-4837-b63d-7e2077270113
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
      creationTimestamp: 2026-12-29T03:39:27Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "3665"
      uid: d53653bc-3a6c-47ef-bd3f-220e31850f4d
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
      creationTimestamp: 2026-12-29T03:39:27Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "3817"
      uid: d9a44bec-bc33-4951-95c2-6e0077fb4e3e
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
      queue: marker62
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:35Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 2d3e96d6-3f58-4255-9446-29928b6dd1e5
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:33Z
      generation: 4
      name: marker62-066427ef-02a0-4a4a-a87d-8d6dee383993
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker62
          uid: 066427ef-02a0-4a4a-a87d-8d6dee383993
      resourceVersion: "3956"
      uid: 85198cdc-fc27-4a77-a680-92a3e8d41d05
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 3
      minResources:
        cpu: "3"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:30Z
          message: "3/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 45ca5528-1759-4817-925f-4991bbccf192
          type: Unschedulable
        - lastTransitionTime: 2026-12-29T03:39:32Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 8478123f-d8b2-4ea3-b19a-a7cd6f24feba
          type: Scheduled
      phase: Running
      running: 3
    metadata:
      annotations:
        ray.io/hash-without-replicas-and-workers-to-delete: HIUI7OTLR3M06U35LH585VTPTSROCI6F
        ray.io/kuberay-version: v1.6.2
        ray.io/num-worker-groups: "1"
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:30Z
      generation: 4
      name: ray-subject-bs7gn-pg
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayCluster
          name: subject-bs7gn
          uid: 6e4a9f24-f67d-4622-b594-81438ed1207d
      resourceVersion: "3825"
      uid: 4604fec5-bba6-497b-9c91-7f86acd40271
  - apiVersion: ray.io/v1
    kind: RayService
    spec:
      rayClusterConfig:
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
            scaleStrategy: {}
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
      serveConfigV2: 'applications: [{ name: model, import_path: "model:app" }]'
    status:
      activeServiceStatus:
        rayClusterStatus:
          desiredCPU: "0"
          desiredGPU: "0"
          desiredMemory: "0"
          desiredTPU: "0"
          head: {}
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:28Z
          message: RayService is initializing
          observedGeneration: 2
          reason: Initializing
          status: "False"
          type: Ready
        - lastTransitionTime: 2026-12-29T03:39:28Z
          message: RayService is initializing
          observedGeneration: 2
          reason: Initializing
          status: "False"
          type: UpgradeInProgress
      lastUpdateTime: 2026-12-29T03:39:28Z
      observedGeneration: 2
      pendingServiceStatus:
        rayClusterName: subject-bs7gn
        rayClusterStatus:
          desiredCPU: "0"
          desiredGPU: "0"
          desiredMemory: "0"
          desiredTPU: "0"
          head: {}
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:27Z
      finalizers:
        - ray.io/rayservice-finalizer
      generation: 2
      labels:
        volcano.sh/queue-name: sluice-test-team
      name: subject
      namespace: sluice-test
      resourceVersion: "3660"
      uid: 5a058492-baeb-4861-a12e-c2c119127257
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
          scaleStrategy: {}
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
        - lastTransitionTime: 2026-12-29T03:39:31Z
          message: ""
          reason: HeadPodRunningAndReady
          status: "True"
          type: HeadPodReady
        - lastTransitionTime: 2026-12-29T03:39:31Z
          message: All Ray Pods are ready for the first time
          reason: AllPodRunningAndReadyFirstTime
          status: "True"
          type: RayClusterProvisioned
        - lastTransitionTime: 2026-12-29T03:39:30Z
          message: ""
          reason: RayClusterSuspended
          status: "False"
          type: RayClusterSuspended
        - lastTransitionTime: 2026-12-29T03:39:30Z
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
        podName: subject-bs7gn-head-496t4
        serviceName: subject-bs7gn-head-svc
      lastUpdateTime: 2026-12-29T03:39:31Z
      maxWorkerReplicas: 100
      observedGeneration: 1
      readyWorkerReplicas: 2
      state: ready
      stateTransitionTimes:
        ready: 2026-12-29T03:39:31Z
    metadata:
      annotations:
        ray.io/hash-without-replicas-and-workers-to-delete: HIUI7OTLR3M06U35LH585VTPTSROCI6F
        ray.io/kuberay-version: v1.6.2
        ray.io/num-worker-groups: "1"
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:30Z
      generation: 1
      labels:
        ray.io/originated-from-cr-name: subject
        ray.io/originated-from-crd: RayService
        volcano.sh/queue-name: sluice-test-team
      name: subject-bs7gn
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayService
          name: subject
          uid: 5a058492-baeb-4861-a12e-c2c119127257
      resourceVersion: "3816"
      uid: 6e4a9f24-f67d-4622-b594-81438ed1207d
