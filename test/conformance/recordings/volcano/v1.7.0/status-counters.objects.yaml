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
      guarantee: {}
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: 10m
        memory: 16Mi
      reservation: {}
      running: 1
      state: Closing
    metadata:
      creationTimestamp: 2026-12-25T07:43:46Z
      generation: 2
      name: marker18
      resourceVersion: "2659"
      uid: 4af5d974-228a-433e-b979-c985844472f7
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec:
      capability:
        cpu: 20m
        memory: 32Mi
      reclaimable: true
      weight: 1
    status:
      allocated:
        cpu: 20m
        memory: 32Mi
      pending: 1
      reservation: {}
      running: 1
      state: Open
    metadata:
      creationTimestamp: 2026-12-25T07:43:33Z
      generation: 1
      name: team
      resourceVersion: "2151"
      uid: 55dee5b4-c4fd-4d74-827c-581e410e7c0e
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
        - lastTransitionTime: 2026-12-25T07:43:37Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:43:38Z
          status: Running
        - lastTransitionTime: 2026-12-25T07:43:39Z
          status: Aborting
        - lastTransitionTime: 2026-12-25T07:43:39Z
          status: Aborted
      minAvailable: 1
      runningDuration: 2.444320653s
      state:
        lastTransitionTime: 2026-12-25T07:43:39Z
        phase: Aborted
      version: 4
    metadata:
      creationTimestamp: 2026-12-25T07:43:37Z
      generation: 1
      name: aborted
      namespace: sluice-test
      resourceVersion: "2027"
      uid: bf54f857-6a99-4266-b6a8-295abc07c391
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
        - lastTransitionTime: 2026-12-25T07:43:34Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:43:36Z
          status: Running
        - lastTransitionTime: 2026-12-25T07:43:36Z
          status: Completed
      minAvailable: 1
      runningDuration: 2.981852668s
      state:
        lastTransitionTime: 2026-12-25T07:43:36Z
        phase: Completed
      succeeded: 1
      taskStatusCount:
        worker:
          phase:
            Succeeded: 1
      version: 1
    metadata:
      creationTimestamp: 2026-12-25T07:43:34Z
      generation: 1
      name: finished
      namespace: sluice-test
      resourceVersion: "1861"
      uid: 1e8a6601-4a8b-4d17-a639-3e6c75788400
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec:
      maxRetry: 3
      minAvailable: 1
      queue: marker18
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
        - lastTransitionTime: 2026-12-25T07:43:47Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:43:48Z
          status: Running
      minAvailable: 1
      running: 1
      state:
        lastTransitionTime: 2026-12-25T07:43:48Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 1
    metadata:
      creationTimestamp: 2026-12-25T07:43:47Z
      generation: 1
      name: marker18
      namespace: sluice-test
      resourceVersion: "2615"
      uid: 754557d6-a768-405f-95d5-c9d07263fec5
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
        - lastTransitionTime: 2026-12-25T07:43:39Z
          status: Pending
        - lastTransitionTime: 2026-12-25T07:43:41Z
          status: Running
      minAvailable: 2
      running: 2
      state:
        lastTransitionTime: 2026-12-25T07:43:41Z
        phase: Running
      taskStatusCount:
        worker:
          phase:
            Running: 2
    metadata:
      creationTimestamp: 2026-12-25T07:43:39Z
      generation: 1
      name: running
      namespace: sluice-test
      resourceVersion: "2120"
      uid: 256b0a5a-6ad2-4b1a-9c98-4f9e53ca65ee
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
        - lastTransitionTime: 2026-12-25T07:43:41Z
          status: Pending
      minAvailable: 1
      state:
        lastTransitionTime: 2026-12-25T07:43:41Z
        phase: Pending
    metadata:
      creationTimestamp: 2026-12-25T07:43:41Z
      generation: 1
      name: waiting
      namespace: sluice-test
      resourceVersion: "2131"
      uid: c71322a3-5c17-44b7-be19-ec4698c63645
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
      queue: marker18
    status:
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:47Z
          message: "1/0 tasks in gang unschedulable: pod group is not ready, 1 minAvailable"
          reason: NotEnoughResources
          status: "True"
          transitionID: c18ea52d-53af-4c3e-a576-0927b9e19728
          type: Unschedulable
        - lastTransitionTime: 2026-12-25T07:43:48Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 008806e2-1fc4-4e2e-a663-b94e2ca68f7b
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-25T07:43:47Z
      generation: 4
      name: marker18-754557d6-a768-405f-95d5-c9d07263fec5
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker18
          uid: 754557d6-a768-405f-95d5-c9d07263fec5
      resourceVersion: "2628"
      uid: 26dfbe91-fa29-4f74-8453-9a8221992f6b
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
        - lastTransitionTime: 2026-12-25T07:43:40Z
          message: "2/0 tasks in gang unschedulable: pod group is not ready, 2 minAvailable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 9bf023a8-620b-4833-80c9-bb69d69201e3
          type: Unschedulable
        - lastTransitionTime: 2026-12-25T07:43:41Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 333afdda-4576-478e-a296-92b78993bd2b
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-25T07:43:39Z
      generation: 4
      name: running-256b0a5a-6ad2-4b1a-9c98-4f9e53ca65ee
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: running
          uid: 256b0a5a-6ad2-4b1a-9c98-4f9e53ca65ee
      resourceVersion: "2137"
      uid: 253b4641-e7c4-4c2d-9fdb-2a4dcb902fea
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
      conditions:
        - lastTransitionTime: 2026-12-25T07:43:41Z
          message: "1/0 tasks in gang unschedulable: pod group is not ready, 1 minAvailable"
          reason: NotEnoughResources
          status: "True"
          transitionID: 333afdda-4576-478e-a296-92b78993bd2b
          type: Unschedulable
      phase: Pending
    metadata:
      creationTimestamp: 2026-12-25T07:43:41Z
      generation: 2
      name: waiting-c71322a3-5c17-44b7-be19-ec4698c63645
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: waiting
          uid: c71322a3-5c17-44b7-be19-ec4698c63645
      resourceVersion: "2138"
      uid: 74a50c47-4260-4d08-8a8e-eaadf5ee0232
