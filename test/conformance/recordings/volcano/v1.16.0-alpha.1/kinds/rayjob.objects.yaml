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
      uid: 81afd6e1-6162-46b9-b2df-398b848ef1cb
      resourceVersion: "3131"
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
      creationTimestamp: 2026-12-29T03:39:17Z
      generation: 2
      name: marker54
      resourceVersion: "3466"
      uid: d475d93b-9651-40ce-ab86-8751a1553a61
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "4"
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
      resourceVersion: "3169"
      uid: 2a881ca6-d43e-4873-8222-cc72621be346
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: "4"
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: "4"
        memory: 512Mi
        pods: "4"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:39:09Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "3324"
      uid: d7895609-f812-4b23-8b1e-095b6bd67279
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
      queue: marker54
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:20Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: e2487108-2501-45b2-9f02-0be61b2a3d10
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:39:18Z
      generation: 4
      name: marker54-c6f9aadb-38b1-4390-8efe-1f055788a572
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker54
          uid: c6f9aadb-38b1-4390-8efe-1f055788a572
      resourceVersion: "3445"
      uid: 632a81f9-631c-4808-ab96-72eac86ad396
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 3
      minResources:
        cpu: "4"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:13Z
          message: "3/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable"
          reason: NotEnoughResources
          status: "True"
          transitionID: d1691e3c-1c43-43db-845c-68721822294d
          type: Unschedulable
        - lastTransitionTime: 2026-12-29T03:39:16Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 95f1516b-aae8-4802-89ab-e1c2ddbdc44c
          type: Scheduled
      phase: Running
      running: 4
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:11Z
      generation: 6
      name: ray-subject-pg
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayJob
          name: subject
          uid: aa5ddb33-7bf7-434b-9f08-474e62be7f83
      resourceVersion: "3346"
      uid: 7cf9dbb4-188d-4992-a0ac-6ced18ab3f9b
  - apiVersion: ray.io/v1
    kind: RayJob
    spec:
      backoffLimit: 0
      entrypoint: python train.py
      rayClusterSpec:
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
      shutdownAfterJobFinishes: true
      submissionMode: K8sJobMode
      submitterPodTemplate:
        metadata:
          annotations:
            scheduling.volcano.sh/queue-name: sluice-test-team
        spec:
          containers:
            - image: registry.k8s.io/pause:3.10
              name: submitter
              resources:
                limits:
                  cpu: "1"
                requests:
                  cpu: "1"
          restartPolicy: Never
          schedulerName: volcano
      ttlSecondsAfterFinished: 0
    status:
      dashboardURL: subject-k7msv-head-svc.sluice-test.svc.cluster.local:8265
      failed: 0
      jobDeploymentStatus: Running
      jobId: subject-65qnb
      rayClusterName: subject-k7msv
      rayClusterStatus:
        conditions:
          - lastTransitionTime: 2026-12-29T03:39:14Z
            message: ""
            reason: HeadPodRunningAndReady
            status: "True"
            type: HeadPodReady
          - lastTransitionTime: 2026-12-29T03:39:13Z
            message: RayCluster Pods are being provisioned for first time
            reason: RayClusterPodsProvisioning
            status: "False"
            type: RayClusterProvisioned
          - lastTransitionTime: 2026-12-29T03:39:13Z
            message: ""
            reason: RayClusterSuspended
            status: "False"
            type: RayClusterSuspended
          - lastTransitionTime: 2026-12-29T03:39:13Z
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
          podName: subject-k7msv-head-dmggx
          serviceName: subject-k7msv-head-svc
        lastUpdateTime: 2026-12-29T03:39:14Z
        maxWorkerReplicas: 100
        observedGeneration: 1
      rayJobInfo: {}
      startTime: 2026-12-29T03:39:11Z
      succeeded: 0
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:10Z
      finalizers:
        - ray.io/rayjob-finalizer
      generation: 2
      labels:
        volcano.sh/queue-name: sluice-test-team
      name: subject
      namespace: sluice-test
      resourceVersion: "3284"
      uid: aa5ddb33-7bf7-434b-9f08-474e62be7f83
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
        - lastTransitionTime: 2026-12-29T03:39:14Z
          message: ""
          reason: HeadPodRunningAndReady
          status: "True"
          type: HeadPodReady
        - lastTransitionTime: 2026-12-29T03:39:15Z
          message: All Ray Pods are ready for the first time
          reason: AllPodRunningAndReadyFirstTime
          status: "True"
          type: RayClusterProvisioned
        - lastTransitionTime: 2026-12-29T03:39:13Z
          message: ""
          reason: RayClusterSuspended
          status: "False"
          type: RayClusterSuspended
        - lastTransitionTime: 2026-12-29T03:39:13Z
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
        podName: subject-k7msv-head-dmggx
        serviceName: subject-k7msv-head-svc
      lastUpdateTime: 2026-12-29T03:39:15Z
      maxWorkerReplicas: 100
      observedGeneration: 1
      readyWorkerReplicas: 2
      state: ready
      stateTransitionTimes:
        ready: 2026-12-29T03:39:15Z
    metadata:
      annotations:
        scheduling.k8s.io/group-name: ray-subject-pg
        scheduling.volcano.sh/queue-name: sluice-test-team
        volcano.sh/task-spec: ""
      creationTimestamp: 2026-12-29T03:39:12Z
      generation: 1
      labels:
        ray.io/job-submission-mode: K8sJobMode
        ray.io/originated-from-cr-name: subject
        ray.io/originated-from-crd: RayJob
        volcano.sh/queue-name: sluice-test-team
      name: subject-k7msv
      namespace: sluice-test
      ownerReferences:
        - apiVersion: ray.io/v1
          blockOwnerDeletion: true
          controller: true
          kind: RayJob
          name: subject
          uid: aa5ddb33-7bf7-434b-9f08-474e62be7f83
      resourceVersion: "3273"
      uid: 09ea4130-0945-4a5a-ab21-869b40bfb500
