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
      uid: e2b2c202-8b38-477f-b57a-7f782bf7c768
      resourceVersion: "3727"
      generation: 1
      creationTimestamp: 2026-12-29T03:39:29Z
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
      name: marker61
      resourceVersion: "3970"
      uid: 7ae64190-06a9-41ac-bd9f-bff4d421d76a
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
      creationTimestamp: 2026-12-29T03:39:30Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "3781"
      uid: 8a0e4b0c-c52b-4f45-8ae9-e5de3a1593bd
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
      creationTimestamp: 2026-12-29T03:39:29Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "3811"
      uid: 22efa7dc-5755-4fdc-8783-1944bf02518a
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
      queue: marker61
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
      name: marker61-01fb578c-ba44-4cd8-bea5-5b48c6e7c155
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker61
          uid: 01fb578c-ba44-4cd8-bea5-5b48c6e7c155
      resourceVersion: "3955"
      uid: 7f0f5891-2656-42c1-9c08-dba81a7a2bc5
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec:
      minMember: 2
      minResources:
        cpu: "2"
      queue: sluice-test-team
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:39:32Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 8478123f-d8b2-4ea3-b19a-a7cd6f24feba
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:39:30Z
      generation: 3
      name: subject
      namespace: sluice-test
      ownerReferences:
        - apiVersion: kubeflow.org/v1
          blockOwnerDeletion: true
          controller: true
          kind: PyTorchJob
          name: subject
          uid: 663cbd2b-541a-494d-99ad-fa1b063b0540
      resourceVersion: "3828"
      uid: 27930618-790a-4b81-981a-27c8aaf65acd
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    spec:
      pytorchReplicaSpecs:
        Master:
          replicas: 1
          restartPolicy: Never
          template:
            metadata:
              annotations:
                scheduling.volcano.sh/queue-name: sluice-test-team
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: pytorch
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
              schedulerName: volcano
        Worker:
          replicas: 2
          restartPolicy: Never
          template:
            metadata:
              annotations:
                scheduling.volcano.sh/queue-name: sluice-test-team
            spec:
              containers:
                - image: registry.k8s.io/pause:3.10
                  name: pytorch
                  resources:
                    limits:
                      cpu: "1"
                    requests:
                      cpu: "1"
              restartPolicy: Never
              schedulerName: volcano
      runPolicy:
        schedulingPolicy:
          queue: sluice-test-team
        suspend: false
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:39:30Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "3761"
      uid: 663cbd2b-541a-494d-99ad-fa1b063b0540
