# Written by `npm run test:real -- --record`. Do not edit.
counts:
  volcano:sluice-test-team:
    pending: 0
    reserved: 0
    admitted: 2
    suspended: 0
objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    value: 100
    preemptionPolicy: PreemptLowerPriority
    metadata:
      name: sluice-test-high
      uid: d5359a50-37f9-4635-8260-38928fc5db6f
      resourceVersion: "1471"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:10Z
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
      creationTimestamp: 2026-12-29T03:38:14Z
      generation: 2
      name: marker23
      resourceVersion: "1685"
      uid: 29afd577-738a-418e-9aa2-f101e9950bbc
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
      creationTimestamp: 2026-12-29T03:38:11Z
      generation: 2
      name: sluice-test-other
      resourceVersion: "1522"
      uid: bf3457b0-7888-486b-885b-645b1a2440d3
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
        memory: "0"
        pods: "3"
      reservation: {}
      state: Open
    metadata:
      creationTimestamp: 2026-12-29T03:38:10Z
      generation: 2
      name: sluice-test-team
      resourceVersion: "1548"
      uid: 6b3cee37-00d1-4867-8020-965f1d813d42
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
      queue: marker23
    status:
      conditions:
        - lastTransitionTime: 2026-12-29T03:38:16Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: f16e9b4e-e41e-4df6-9b96-13fae92577d1
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:14Z
      generation: 4
      name: marker23-cdd2bdf1-0d9d-405c-9a24-4a9f07ac888a
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: marker23
          uid: cdd2bdf1-0d9d-405c-9a24-4a9f07ac888a
      resourceVersion: "1670"
      uid: 981a51b8-ed00-4a7f-abba-f7cf61ead026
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
        - lastTransitionTime: 2026-12-29T03:38:13Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 09f1497d-f6d3-46e8-b386-54cfbaec44f2
          type: Scheduled
      phase: Running
      running: 2
    metadata:
      creationTimestamp: 2026-12-29T03:38:12Z
      generation: 3
      name: podgroup-131b4889-5165-432d-a5cd-39c2b6a8d366
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-workers-0
          uid: 131b4889-5165-432d-a5cd-39c2b6a8d366
      resourceVersion: "1567"
      uid: a0443a24-fc89-4b50-badc-502a0a77f3eb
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
        - lastTransitionTime: 2026-12-29T03:38:13Z
          reason: tasks in gang are ready to be scheduled
          status: "True"
          transitionID: 09f1497d-f6d3-46e8-b386-54cfbaec44f2
          type: Scheduled
      phase: Running
      running: 1
    metadata:
      creationTimestamp: 2026-12-29T03:38:12Z
      generation: 3
      name: podgroup-76331a1a-7e9f-403f-811c-9ebad0e7d81f
      namespace: sluice-test
      ownerReferences:
        - apiVersion: batch/v1
          blockOwnerDeletion: true
          controller: true
          kind: Job
          name: subject-leader-0
          uid: 76331a1a-7e9f-403f-811c-9ebad0e7d81f
      resourceVersion: "1565"
      uid: 0c0187ff-c347-4400-973f-90bcfd95e214
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    spec:
      network:
        enableDNSHostnames: true
        publishNotReadyAddresses: true
      replicatedJobs:
        - groupName: default
          name: leader
          replicas: 1
          template:
            metadata: {}
            spec:
              backoffLimit: 0
              completionMode: Indexed
              completions: 1
              parallelism: 1
              template:
                metadata:
                  annotations:
                    scheduling.volcano.sh/queue-name: sluice-test-team
                spec:
                  containers:
                    - image: registry.k8s.io/pause:3.10
                      name: main
                      resources:
                        limits:
                          cpu: "1"
                        requests:
                          cpu: "1"
                  restartPolicy: Never
                  schedulerName: volcano
        - groupName: default
          name: workers
          replicas: 1
          template:
            metadata: {}
            spec:
              backoffLimit: 0
              completionMode: Indexed
              completions: 2
              parallelism: 2
              template:
                metadata:
                  annotations:
                    scheduling.volcano.sh/queue-name: sluice-test-team
                spec:
                  containers:
                    - image: registry.k8s.io/pause:3.10
                      name: main
                      resources:
                        limits:
                          cpu: "1"
                        requests:
                          cpu: "1"
                  restartPolicy: Never
                  schedulerName: volcano
      startupPolicy:
        startupPolicyOrder: AnyOrder
      successPolicy:
        operator: All
    status:
      replicatedJobsStatus:
        - active: 1
          failed: 0
          name: workers
          ready: 1
          succeeded: 0
          suspended: 0
        - active: 1
          failed: 0
          name: leader
          ready: 1
          succeeded: 0
          suspended: 0
      restarts: 0
    metadata:
      annotations:
        scheduling.volcano.sh/queue-name: sluice-test-team
      creationTimestamp: 2026-12-29T03:38:11Z
      generation: 1
      name: subject
      namespace: sluice-test
      resourceVersion: "1563"
      uid: ded73f1e-9338-476b-a143-a16def7fd0d3
  - apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 1
      completions: 1
      backoffLimit: 0
      selector:
        matchLabels:
          batch.kubernetes.io/controller-uid: 76331a1a-7e9f-403f-811c-9ebad0e7d81f
      manualSelector: false
      template:
        metadata:
          labels:
            batch.kubernetes.io/controller-uid: 76331a1a-7e9f-403f-811c-9ebad0e7d81f
            batch.kubernetes.io/job-name: subject-leader-0
            controller-uid: 76331a1a-7e9f-403f-811c-9ebad0e7d81f
            job-name: subject-leader-0
            jobset.sigs.k8s.io/global-replicas: "2"
            jobset.sigs.k8s.io/group-name: default
            jobset.sigs.k8s.io/group-replicas: "2"
            jobset.sigs.k8s.io/job-global-index: "0"
            jobset.sigs.k8s.io/job-group-index: "0"
            jobset.sigs.k8s.io/job-index: "0"
            jobset.sigs.k8s.io/job-key: bf65af29cd3a22fc4b1227676f13f5971047a624
            jobset.sigs.k8s.io/jobset-name: subject
            jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
            jobset.sigs.k8s.io/replicatedjob-name: leader
            jobset.sigs.k8s.io/replicatedjob-replicas: "1"
            jobset.sigs.k8s.io/restart-attempt: "0"
          annotations:
            jobset.sigs.k8s.io/global-replicas: "2"
            jobset.sigs.k8s.io/group-name: default
            jobset.sigs.k8s.io/group-replicas: "2"
            jobset.sigs.k8s.io/job-global-index: "0"
            jobset.sigs.k8s.io/job-group-index: "0"
            jobset.sigs.k8s.io/job-index: "0"
            jobset.sigs.k8s.io/job-key: bf65af29cd3a22fc4b1227676f13f5971047a624
            jobset.sigs.k8s.io/jobset-name: subject
            jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
            jobset.sigs.k8s.io/replicatedjob-name: leader
            jobset.sigs.k8s.io/replicatedjob-replicas: "1"
            jobset.sigs.k8s.io/restart-attempt: "0"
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
          subdomain: subject
          schedulerName: volcano
      completionMode: Indexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
    status:
      startTime: 2026-12-29T03:38:11Z
      active: 1
      terminating: 0
      uncountedTerminatedPods: {}
      ready: 1
    metadata:
      name: subject-leader-0
      namespace: sluice-test
      uid: 76331a1a-7e9f-403f-811c-9ebad0e7d81f
      resourceVersion: "1559"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:11Z
      labels:
        jobset.sigs.k8s.io/global-replicas: "2"
        jobset.sigs.k8s.io/group-name: default
        jobset.sigs.k8s.io/group-replicas: "2"
        jobset.sigs.k8s.io/job-global-index: "0"
        jobset.sigs.k8s.io/job-group-index: "0"
        jobset.sigs.k8s.io/job-index: "0"
        jobset.sigs.k8s.io/job-key: bf65af29cd3a22fc4b1227676f13f5971047a624
        jobset.sigs.k8s.io/jobset-name: subject
        jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
        jobset.sigs.k8s.io/replicatedjob-name: leader
        jobset.sigs.k8s.io/replicatedjob-replicas: "1"
        jobset.sigs.k8s.io/restart-attempt: "0"
      annotations:
        jobset.sigs.k8s.io/global-replicas: "2"
        jobset.sigs.k8s.io/group-name: default
        jobset.sigs.k8s.io/group-replicas: "2"
        jobset.sigs.k8s.io/job-global-index: "0"
        jobset.sigs.k8s.io/job-group-index: "0"
        jobset.sigs.k8s.io/job-index: "0"
        jobset.sigs.k8s.io/job-key: bf65af29cd3a22fc4b1227676f13f5971047a624
        jobset.sigs.k8s.io/jobset-name: subject
        jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
        jobset.sigs.k8s.io/replicatedjob-name: leader
        jobset.sigs.k8s.io/replicatedjob-replicas: "1"
        jobset.sigs.k8s.io/restart-attempt: "0"
      ownerReferences:
        - apiVersion: jobset.x-k8s.io/v1alpha2
          kind: JobSet
          name: subject
          uid: ded73f1e-9338-476b-a143-a16def7fd0d3
          controller: true
          blockOwnerDeletion: true
  - apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 2
      completions: 2
      backoffLimit: 0
      selector:
        matchLabels:
          batch.kubernetes.io/controller-uid: 131b4889-5165-432d-a5cd-39c2b6a8d366
      manualSelector: false
      template:
        metadata:
          labels:
            batch.kubernetes.io/controller-uid: 131b4889-5165-432d-a5cd-39c2b6a8d366
            batch.kubernetes.io/job-name: subject-workers-0
            controller-uid: 131b4889-5165-432d-a5cd-39c2b6a8d366
            job-name: subject-workers-0
            jobset.sigs.k8s.io/global-replicas: "2"
            jobset.sigs.k8s.io/group-name: default
            jobset.sigs.k8s.io/group-replicas: "2"
            jobset.sigs.k8s.io/job-global-index: "1"
            jobset.sigs.k8s.io/job-group-index: "1"
            jobset.sigs.k8s.io/job-index: "0"
            jobset.sigs.k8s.io/job-key: ad328afd93d22a63c2c4cc9c4158fdd2c1fdce11
            jobset.sigs.k8s.io/jobset-name: subject
            jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
            jobset.sigs.k8s.io/replicatedjob-name: workers
            jobset.sigs.k8s.io/replicatedjob-replicas: "1"
            jobset.sigs.k8s.io/restart-attempt: "0"
          annotations:
            jobset.sigs.k8s.io/global-replicas: "2"
            jobset.sigs.k8s.io/group-name: default
            jobset.sigs.k8s.io/group-replicas: "2"
            jobset.sigs.k8s.io/job-global-index: "1"
            jobset.sigs.k8s.io/job-group-index: "1"
            jobset.sigs.k8s.io/job-index: "0"
            jobset.sigs.k8s.io/job-key: ad328afd93d22a63c2c4cc9c4158fdd2c1fdce11
            jobset.sigs.k8s.io/jobset-name: subject
            jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
            jobset.sigs.k8s.io/replicatedjob-name: workers
            jobset.sigs.k8s.io/replicatedjob-replicas: "1"
            jobset.sigs.k8s.io/restart-attempt: "0"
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
          subdomain: subject
          schedulerName: volcano
      completionMode: Indexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
    status:
      startTime: 2026-12-29T03:38:11Z
      active: 2
      terminating: 0
      uncountedTerminatedPods: {}
      ready: 2
    metadata:
      name: subject-workers-0
      namespace: sluice-test
      uid: 131b4889-5165-432d-a5cd-39c2b6a8d366
      resourceVersion: "1557"
      generation: 1
      creationTimestamp: 2026-12-29T03:38:11Z
      labels:
        jobset.sigs.k8s.io/global-replicas: "2"
        jobset.sigs.k8s.io/group-name: default
        jobset.sigs.k8s.io/group-replicas: "2"
        jobset.sigs.k8s.io/job-global-index: "1"
        jobset.sigs.k8s.io/job-group-index: "1"
        jobset.sigs.k8s.io/job-index: "0"
        jobset.sigs.k8s.io/job-key: ad328afd93d22a63c2c4cc9c4158fdd2c1fdce11
        jobset.sigs.k8s.io/jobset-name: subject
        jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
        jobset.sigs.k8s.io/replicatedjob-name: workers
        jobset.sigs.k8s.io/replicatedjob-replicas: "1"
        jobset.sigs.k8s.io/restart-attempt: "0"
      annotations:
        jobset.sigs.k8s.io/global-replicas: "2"
        jobset.sigs.k8s.io/group-name: default
        jobset.sigs.k8s.io/group-replicas: "2"
        jobset.sigs.k8s.io/job-global-index: "1"
        jobset.sigs.k8s.io/job-group-index: "1"
        jobset.sigs.k8s.io/job-index: "0"
        jobset.sigs.k8s.io/job-key: ad328afd93d22a63c2c4cc9c4158fdd2c1fdce11
        jobset.sigs.k8s.io/jobset-name: subject
        jobset.sigs.k8s.io/jobset-uid: ded73f1e-9338-476b-a143-a16def7fd0d3
        jobset.sigs.k8s.io/replicatedjob-name: workers
        jobset.sigs.k8s.io/replicatedjob-replicas: "1"
        jobset.sigs.k8s.io/restart-attempt: "0"
      ownerReferences:
        - apiVersion: jobset.x-k8s.io/v1alpha2
          kind: JobSet
          name: subject
          uid: ded73f1e-9338-476b-a143-a16def7fd0d3
          controller: true
          blockOwnerDeletion: true
