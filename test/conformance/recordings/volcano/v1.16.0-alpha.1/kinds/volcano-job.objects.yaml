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
      uid: d0b721be-58c0-40f8-9734-3d9216e8c737
      resourceVersion: "338"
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
      creationTimestamp: 2026-12-29T03:37:40Z
      generation: 2
      name: marker0
      resourceVersion: "495"
      uid: cf96031e-be8e-4d6b-a42d-3c07e55487b9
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
      resourceVersion: "404"
      uid: f317e41a-6f26-4bc2-aabc-6e52e0afa844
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
      resourceVersion: "414"
      uid: 4c6bc71e-3e3c-4e16-aa7d-0989d16d22c9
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
        - lastTransitionTime: 2026-12-29T03:37:42Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 11f1fb18-62b8-4d0e-92da-84efe56a2553
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:40Z
      generation: 4
      name: marker0-c903bff3-031a-4038-9ae9-033014715570
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker0
          uid: c903bff3-031a-4038-9ae9-033014715570
      resourceVersion: "476"
      uid: 1c6309a5-ba04-4f3c-8e7f-0ea295efabcb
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
        - lastTransitionTime: 2026-12-29T03:37:40Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 7ca388c4-dd8d-44ed-bea0-c9ee7a21c898
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:37:39Z
      generation: 4
      name: subject-0ca26df2-98c4-45f7-8ff5-e0ae2133c0fa
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject
          uid: 0ca26df2-98c4-45f7-8ff5-e0ae2133c0fa
      resourceVersion: "426"
      uid: 2c001236-1701-4dfb-8722-865d70b0a796
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: marker0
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
        - lastTransitionTime: 2026-12-29T03:37:41Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:37:41Z
          status: Running
      minAvailable: 1
      running: 1
      state:
        lastTransitionTime: 2026-12-29T03:37:41Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:37:40Z
      generation: 1
      name: marker0
      namespace: sluice-test
      resourceVersion: "474"
      uid: c903bff3-031a-4038-9ae9-033014715570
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
        - lastTransitionTime: 2026-12-29T03:37:40Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:37:40Z
          status: Running
      minAvailable: 2
      running: 2
      state:
        lastTransitionTime: 2026-12-29T03:37:40Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:37:39Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "422"
      uid: 0ca26df2-98c4-45f7-8ff5-e0ae2133c0fa
