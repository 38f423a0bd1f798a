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
      uid: 533191b6-9604-452a-a7d2-ba733304ac9f
      resourceVersion: "334"
      generation: 1
      creationTimestamp: 2026-12-29T03:37:38Z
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
      creationTimestamp: 2026-12-29T03:38:02Z
      generation: 2
      name: marker16
      resourceVersion: "1283"
      uid: d6d75c29-d8ee-4e0c-9a70-b611561e092e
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
      creationTimestamp: 2026-12-29T03:37:38Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "396"
      uid: 1be119c8-34ec-4a31-a025-ddfe0a556d67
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
      creationTimestamp: 2026-12-29T03:37:38Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "1204"
      uid: cd797c72-97f0-4e19-b6ff-4d276bbaf03c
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
      queue: marker16
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:04Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 814b289b-8e62-41cc-bae7-483503a951fa
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:02Z
      generation: 4
      name: marker16-a4d38ab2-3051-4af4-b8aa-795cc993eba5
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker16
          uid: a4d38ab2-3051-4af4-b8aa-795cc993eba5
      resourceVersion: "1275"
      uid: 9b12b185-d4a5-4d61-aa58-8d12599940dd
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        count/pods: "2"
        cpu: "2"
        limits.cpu: "2"
        pods: "2"
        requests.cpu: "2"
      minTaskMember:
        worker: 2
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:02Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 2d0b124e-78e1-4913-a693-3c8970dace65
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      annotations:
        volcano.sh/cronjob-scheduled-timestamp: 2026-12-29T03:38:00Z
      creationTimestamp: 2026-12-29T03:38:00Z
      generation: 4
      name: subject-29975258-ed468492-e8a2-4768-bd53-9da5d3a2be13
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-29975258
          uid: ed468492-e8a2-4768-bd53-9da5d3a2be13
      resourceVersion: "1213"
      uid: 2ef53c47-2629-4cb0-bb71-3ab205d2fb81
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: marker16
      schedulerName: volcano
      tasks:
        - maxRetry: 3
          minAvailable: 1
          name: worker
          replicas: 1
          template:
            metadata: {}
            spec:
              containers:
                - command:
                    - sleep
                    - "3600"
                  image: busybox:1.37
                  name: main
                  resources:
                    limits:
                      cpu: 10m
                      memory: 16Mi
                    requests:
                      cpu: 10m
                      memory: 16Mi
              restartPolicy: Never
              terminationGracePeriodSeconds: 1
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:03Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:38:03Z
          status: Running
      minAvailable: 1
      running: 1
      state:
        lastTransitionTime: 2026-12-29T03:38:03Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:02Z
      generation: 1
      name: marker16
      namespace: sluice-test
      resourceVersion: "1266"
      uid: a4d38ab2-3051-4af4-b8aa-795cc993eba5
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 9
      minAvailable: 2
      queue: sluice-test-team
      schedulerName: volcano
      tasks:
        - maxRetry: 3
          minAvailable: 2
          name: worker
          replicas: 2
          template:
            metadata: {}
            spec:
              containers:
                - command:
                    - sleep
                    - "3600"
                  image: busybox:1.37
                  name: main
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
              terminationGracePeriodSeconds: 1
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:01Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:38:01Z
          status: Running
      minAvailable: 2
      running: 2
      state:
        lastTransitionTime: 2026-12-29T03:38:01Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 2
    metadata:
      annotations:
        volcano.sh/cronjob-scheduled-timestamp: 2026-12-29T03:38:00Z
      creationTimestamp: 2026-12-29T03:38:00Z
      generation: 1
      name: subject-29975258
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: CronJob
          name: subject
          uid: 4838cb50-2d72-4b8b-aa44-7b9870de256b
      resourceVersion: "1210"
      uid: ed468492-e8a2-4768-bd53-9da5d3a2be13
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: CronJob
    spec:
      concurrencyPolicy: Forbid
      failedJobsHistoryLimit: 1
      jobTemplate:
        spec:
          maxRetry: 9
          minAvailable: 2
          queue: sluice-test-team
          tasks:
            - name: worker
              replicas: 2
              template:
                metadata: {}
                spec:
                  containers:
                    - command:
                        - sleep
                        - "3600"
                      image: busybox:1.37
                      name: main
                      resources:
                        limits:
                          cpu: "1"
                        requests:
                          cpu: "1"
                  restartPolicy: Never
                  terminationGracePeriodSeconds: 1
      schedule: "* * * * *"
      successfulJobsHistoryLimit: 3
      suspend: true
    status:
      active:
        - apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          name: subject-29975258
          namespace: sluice-test
          resourceVersion: "1142"
          uid: ed468492-e8a2-4768-bd53-9da5d3a2be13
      lastScheduleTime: 2026-12-29T03:38:00Z
    metadata:
      creationTimestamp: 2026-12-29T03:37:39Z
      generation: 2
      name: subject
      namespace: sluice-test
      resourceVersion: "1161"
      uid: 4838cb50-2d72-4b8b-aa44-7b9870de256b
