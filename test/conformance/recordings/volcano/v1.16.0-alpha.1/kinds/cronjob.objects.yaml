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
      uid: 02717ad5-a757-4cc6-a5bb-08a571033c10
      resourceVersion: "341"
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
      creationTimestamp: 2026-12-29T03:38:01Z
      generation: 2
      name: marker14
      resourceVersion: "1273"
      uid: 9432cfdd-c3f6-4b92-ac13-20cb1bfb0b7b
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
      resourceVersion: "403"
      uid: 91e6df64-c437-4708-999d-b6826b2eef7c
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
      resourceVersion: "1173"
      uid: 746c8eee-70f6-4c62-80a2-a19729b8350f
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
      queue: marker14
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:03Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 4f0a09a2-1e52-4154-be06-01510e55eb36
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:02Z
      generation: 4
      name: marker14-f70b1d47-5104-4541-96b3-470af1103ad0
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker14
          uid: f70b1d47-5104-4541-96b3-470af1103ad0
      resourceVersion: "1257"
      uid: 93466b75-6cb9-4b52-b2df-5aa38b1451fb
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
        - lastTransitionTime: 2026-12-29T03:38:01Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 7a481da1-1a64-4c50-ac48-fb9dc33e7718
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:00Z
      generation: 3
      name: podgroup-e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-29975258
          uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
      resourceVersion: "1191"
      uid: 93e91181-38b7-4b25-b091-d070fdfd0e77
  - apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 2
      completions: 2
      backoffLimit: 0
      selector:
        matchLabels:
          batch.kubernetes.io/controller-uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
      manualSelector: false
      template:
        metadata:
          labels:
            batch.kubernetes.io/controller-uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
            batch.kubernetes.io/job-name: subject-29975258
            controller-uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
            job-name: subject-29975258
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
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: volcano
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
    status:
      startTime: 2026-12-29T03:38:00Z
      active: 2
      terminating: 0
      uncountedTerminatedPods: {}
      ready: 2
    metadata:
      name: subject-29975258
      namespace: sluice-test
      uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
      resourceVersion: "1183"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:00Z
      labels:
        batch.kubernetes.io/controller-uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
        batch.kubernetes.io/job-name: subject-29975258
        controller-uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
        job-name: subject-29975258
      annotations:
        batch.kubernetes.io/cronjob-scheduled-timestamp: 2026-12-29T03:38:00Z
        scheduling.volcano.sh/queue-name: sluice-test-team
      ownerReferences:
        - apiVersion: batch/v1
          kind: CronJob
          name: subject
          uid: fc2911a8-5b82-42ce-b95c-91d4458c4cc0
          controller: true
          blockOwnerDeletion: true
  - apiVersion: batch/v1
    kind: CronJob
    spec:
      schedule: "* * * * *"
      concurrencyPolicy: Forbid
      suspend: true
      jobTemplate:
        metadata:
          annotations:
            scheduling.volcano.sh/queue-name: sluice-test-team
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          template:
            metadata:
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
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              securityContext: {}
              schedulerName: volcano
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
    status:
      active:
        - kind: Job
          namespace: sluice-test
          name: subject-29975258
          uid: e6ceb3ce-bc5d-4311-8cb0-3359a7bf2f93
          apiVersion: batch/v1
          resourceVersion: "1138"
      lastScheduleTime: 2026-12-29T03:38:00Z
    metadata:
      name: subject
      namespace: sluice-test
      uid: fc2911a8-5b82-42ce-b95c-91d4458c4cc0
      resourceVersion: "1147"
      generation: 2
      creationTimestamp: 2026-12-29T03:37:39Z
