# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:team:
    pending: 1
    reserved: 0
    admitted: 1
    suspended: 1
objects:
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
      creationTimestamp: 2026-12-25T07:42:10Z
      generation: 2
      name: marker22
      resourceVersion: "2173"
      uid: 0c1fda44-5ebf-4581-b3ad-f92a0b8f32d6
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: 20m
        memory: 32Mi
      dequeueStrategy: traverse
      parent: root
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: 20m
        memory: 32Mi
        pods: "2"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-25T07:42:04Z
      generation: 2
      name: team
      resourceVersion: "2063"
      uid: 7b23d558-e5ab-4f16-b13f-7247f77a0e1b
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: team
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
        - lastTransitionTime: 2026-12-25T07:42:07Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:42:08Z
          status: Running
        - lastTransitionTime: 2026-12-25T07:42:09Z
          status: Aborting
        - lastTransitionTime: 2026-12-25T07:42:09Z
          status: Aborted
      minAvailable: 1
      runningDuration: 2s
      state:
        lastTransitionTime: 2026-12-25T07:42:09Z
        phase: Aborted
      version: 6
    metadata:
      creationTimestamp: 2026-12-25T07:42:07Z
      generation: 1
      name: aborted
      namespace: sluice-test
      resourceVersion: "1987"
      uid: dcfeab6c-e9b7-4793-aa05-a6c0e7f1673b
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: team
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
        - lastTransitionTime: 2026-12-25T07:42:05Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:42:06Z
          status: Running
        - lastTransitionTime: 2026-12-25T07:42:07Z
          status: Completed
      minAvailable: 1
      runningDuration: 3s
      state:
        lastTransitionTime: 2026-12-25T07:42:07Z
        phase: Completed
      version: 1
    metadata:
      creationTimestamp: 2026-12-25T07:42:04Z
      generation: 1
      name: finished
      namespace: sluice-test
      resourceVersion: "1835"
      uid: 57207b7f-d65f-409b-bbfd-262082c2da8c
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: marker22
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
        - lastTransitionTime: 2026-12-25T07:42:11Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:42:12Z
          status: Running
      minAvailable: 1
      running: 1
      state:
        lastTransitionTime: 2026-12-25T07:42:12Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 1
    metadata:
      creationTimestamp: 2026-12-25T07:42:11Z
      generation: 1
      name: marker22
      namespace: sluice-test
      resourceVersion: "2144"
      uid: 11246841-ec15-4898-b382-b6e9a781eb22
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 2
      queue: team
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
                      cpu: 10m
                      memory: 16Mi
                    requests:
                      cpu: 10m
                      memory: 16Mi
              restartPolicy: Never
              terminationGracePeriodSeconds: 1
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:42:10Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:42:10Z
          status: Running
      minAvailable: 2
      running: 2
      state:
        lastTransitionTime: 2026-12-25T07:42:10Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 2
    metadata:
      creationTimestamp: 2026-12-25T07:42:09Z
      generation: 1
      name: running
      namespace: sluice-test
      resourceVersion: "2074"
      uid: 5a2a0226-068a-49a6-9d5f-844cbb6a6cfa
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: team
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
        - lastTransitionTime: 2026-12-25T07:42:10Z
          status: Pending
      minAvailable: 1
      state:
        lastTransitionTime: 2026-12-25T07:42:10Z
        phase: Pending
    metadata:
      creationTimestamp: 2026-12-25T07:42:10Z
      generation: 1
      name: waiting
      namespace: sluice-test
      resourceVersion: "2093"
      uid: 9a1c642d-f9f2-4d65-8b54-39dd0d69f97c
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
      queue: marker22
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:42:12Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 967e278e-a094-4595-8a9c-ead85b30efaa
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-25T07:42:11Z
      generation: 4
      name: marker22-11246841-ec15-4898-b382-b6e9a781eb22
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker22
          uid: 11246841-ec15-4898-b382-b6e9a781eb22
      resourceVersion: "2161"
      uid: 25cb262c-4501-4b66-a1bf-02cc7f49ad7d
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        count/pods: "2"
        cpu: 20m
        limits.cpu: 20m
        limits.memory: 32Mi
        memory: 32Mi
        pods: "2"
        requests.cpu: 20m
        requests.memory: 32Mi
      minTaskMember:
        worker: 2
      queue: team
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:42:10Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 8cc069cf-e24e-41b0-82b2-ce152bc41a5b
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-25T07:42:09Z
      generation: 4
      name: running-5a2a0226-068a-49a6-9d5f-844cbb6a6cfa
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: running
          uid: 5a2a0226-068a-49a6-9d5f-844cbb6a6cfa
      resourceVersion: "2082"
      uid: 9d0d26f7-d848-43dc-90ec-3662871b7d58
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
      queue: team
    status:
      phase: Pending
    metadata:
      creationTimestamp: 2026-12-25T07:42:10Z
      generation: 2
      name: waiting-9a1c642d-f9f2-4d65-8b54-39dd0d69f97c
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: waiting
          uid: 9a1c642d-f9f2-4d65-8b54-39dd0d69f97c
      resourceVersion: "2095"
      uid: 0a464522-88d5-4a69-87a9-e58a094b28ad
