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
      uid: ad577002-c491-444e-bca1-75b013fa800f
      resourceVersion: "338"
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
      name: marker1
      resourceVersion: "504"
      uid: 8176a962-27f5-4108-a7d5-f394f438b7ff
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
      resourceVersion: "394"
      uid: 2612690b-3a7f-41d3-9f56-2622886e7a59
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
      resourceVersion: "424"
      uid: 27c871ed-c3d7-45b5-8b6b-2ec0e9da411b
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
      queue: marker1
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
      name: marker1-1c627a45-2635-4959-a6b5-d1a934a3b975
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker1
          uid: 1c627a45-2635-4959-a6b5-d1a934a3b975
      resourceVersion: "494"
      uid: 3f27ec55-cdcd-420a-830d-559b27910339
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
        - lastTransitionTime: 2026-12-29T03:44:16Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 14f0487f-20fa-4b19-b5eb-69153eef2717
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      annotations:
        volcano.sh/createdByJobFlow: sluice-test.subject
        volcano.sh/createdByJobTemplate: sluice-test.step
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 4
      labels:
        volcano.sh/createdByJobFlow: sluice-test.subject
        volcano.sh/createdByJobTemplate: sluice-test.step
      name: subject-step-960da771-c383-44b8-a679-1daf2c1de674
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-step
          uid: 960da771-c383-44b8-a679-1daf2c1de674
      resourceVersion: "444"
      uid: 38348e28-75d5-4a3b-a5bb-48df14e58aac
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: marker1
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
        - lastTransitionTime: 2026-12-29T03:44:17Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:44:17Z
          status: Running
      minAvailable: 1
      running: 1
      state:
        lastTransitionTime: 2026-12-29T03:44:17Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:44:16Z
      generation: 1
      name: marker1
      namespace: sluice-test
      resourceVersion: "492"
      uid: 1c627a45-2635-4959-a6b5-d1a934a3b975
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
        - lastTransitionTime: 2026-12-29T03:44:16Z
          status: Pending
        - lastTransitionTime: 2026-12-29T03:44:16Z
          status: Running
      minAvailable: 2
      running: 2
      state:
        lastTransitionTime: 2026-12-29T03:44:16Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 2
    metadata:
      annotations:
        volcano.sh/createdByJobFlow: sluice-test.subject
        volcano.sh/createdByJobTemplate: sluice-test.step
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 1
      labels:
        volcano.sh/createdByJobFlow: sluice-test.subject
        volcano.sh/createdByJobTemplate: sluice-test.step
      name: subject-step
      namespace: sluice-test
      ownerReferences:
        - apiVersion: flow.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: JobFlow
          name: subject
          uid: cbb99f4e-d1de-40c6-a0ae-5ba2f8f7d342
      resourceVersion: "431"
      uid: 960da771-c383-44b8-a679-1daf2c1de674
  - apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    spec:
      flows:
        - name: step
      jobRetainPolicy: retain
    status:
      conditions:
        subject-step:
          createTime: 2026-12-29T03:44:14Z
          phase: Running
          taskStatusCount:
            worker:
              phase:
                Running: 2
      jobStatusList:
        - name: subject-step
          runningHistories:
            - endTimestamp: 2026-12-29T03:44:16Z
              startTimestamp: 2026-12-29T03:44:14Z
              state: Pending
            - startTimestamp: 2026-12-29T03:44:16Z
              state: Running
          startTimestamp: 2026-12-29T03:44:14Z
          state: Running
      runningJobs:
        - subject-step
      state:
        phase: Running
    metadata:
      creationTimestamp: 2026-12-29T03:44:14Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "436"
      uid: cbb99f4e-d1de-40c6-a0ae-5ba2f8f7d342
