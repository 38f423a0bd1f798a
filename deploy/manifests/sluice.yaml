# Made from deploy/chart by "npm run manifests". Do not edit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-operator
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - clusterqueues
      - localqueues
      - workloads
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - cohorts
      - resourceflavors
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - queues
      - namespacequeues
      - podgroups
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch.volcano.sh
    resources:
      - jobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch
    resources:
      - jobs
      - cronjobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - clusterqueues
      - localqueues
      - workloads
    verbs:
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - pods/log
    verbs:
      - get
  - apiGroups:
      - bus.volcano.sh
    resources:
      - commands
    verbs:
      - get
      - create
      - delete
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - queues
    verbs:
      - patch
      - delete
  - apiGroups:
      - batch
      - batch.volcano.sh
    resources:
      - jobs
    verbs:
      - patch
      - delete
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - podgroups
    verbs:
      - delete
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - patch
      - delete
  - apiGroups:
      - apps
    resources:
      - deployments
      - replicasets
      - statefulsets
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - jobset.x-k8s.io
    resources:
      - jobsets
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - leaderworkerset.x-k8s.io
    resources:
      - leaderworkersets
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - ray.io
    resources:
      - rayjobs
      - rayclusters
      - rayservices
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - kubeflow.org
    resources:
      - pytorchjobs
      - tfjobs
      - xgboostjobs
      - paddlejobs
      - jaxjobs
      - mpijobs
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - trainer.kubeflow.org
    resources:
      - trainjobs
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - sparkapplications
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - workload.codeflare.dev
    resources:
      - appwrappers
    verbs:
      - get
      - list
      - watch
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - volcano-scheduler-configmap
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - list
      - watch
  - apiGroups:
      - batch.volcano.sh
    resources:
      - cronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - flow.volcano.sh
    resources:
      - jobflows
    verbs:
      - get
      - list
  - apiGroups:
      - ray.io
    resources:
      - raycronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - scheduledsparkapplications
    verbs:
      - get
      - list
  - apiGroups:
      - keda.sh
    resources:
      - scaledjobs
    verbs:
      - get
      - list
  - apiGroups:
      - scheduling.k8s.io
    resources:
      - priorityclasses
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - kueue-manager-config
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-quota-editor
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - clusterqueues
      - cohorts
    verbs:
      - get
      - list
      - watch
      - create
      - patch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - localqueues
    verbs:
      - get
      - create
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - queues
    verbs:
      - get
      - list
      - watch
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - authentication.k8s.io
    resources:
      - tokenreviews
    verbs:
      - create
  - apiGroups:
      - authorization.k8s.io
    resources:
      - subjectaccessreviews
    verbs:
      - create
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - clusterqueues
      - localqueues
      - workloads
      - admissionchecks
    verbs:
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - cohorts
      - multikueueconfigs
      - multikueueclusters
    verbs:
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - resourceflavors
      - workloadpriorityclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - list
      - watch
  - apiGroups:
      - visibility.kueue.x-k8s.io
    resources:
      - clusterqueues/pendingworkloads
    verbs:
      - get
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - queues
      - namespacequeues
      - podgroups
    verbs:
      - list
      - watch
  - apiGroups:
      - batch.volcano.sh
    resources:
      - jobs
    verbs:
      - list
      - watch
  - apiGroups:
      - bus.volcano.sh
    resources:
      - commands
    verbs:
      - list
      - watch
  - apiGroups:
      - scheduling.k8s.io
    resources:
      - priorityclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - sluice.dev
    resources:
      - queueactions
      - queuestops
      - queuestopschedules
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - admissionregistration.k8s.io
    resources:
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resourceNames:
      - volcano-scheduler-configmap
    resources:
      - configmaps
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - deployments
      - replicasets
      - statefulsets
    verbs:
      - list
      - watch
  - apiGroups:
      - batch
    resources:
      - jobs
      - cronjobs
    verbs:
      - list
      - watch
  - apiGroups:
      - jobset.x-k8s.io
    resources:
      - jobsets
    verbs:
      - list
      - watch
  - apiGroups:
      - leaderworkerset.x-k8s.io
    resources:
      - leaderworkersets
    verbs:
      - list
      - watch
  - apiGroups:
      - ray.io
    resources:
      - rayjobs
      - rayclusters
      - rayservices
    verbs:
      - list
      - watch
  - apiGroups:
      - kubeflow.org
    resources:
      - pytorchjobs
      - tfjobs
      - xgboostjobs
      - paddlejobs
      - jaxjobs
      - mpijobs
    verbs:
      - list
      - watch
  - apiGroups:
      - trainer.kubeflow.org
    resources:
      - trainjobs
    verbs:
      - list
      - watch
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - sparkapplications
    verbs:
      - list
      - watch
  - apiGroups:
      - workload.codeflare.dev
    resources:
      - appwrappers
    verbs:
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-leases
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resourceNames:
      - sluice-controller
      - sluice-sign-outs
    resources:
      - leases
    verbs:
      - get
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-records
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - sluice.dev
    resources:
      - queueactions
    verbs:
      - create
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
  - apiGroups:
      - bus.volcano.sh
    resources:
      - commands
    verbs:
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-tenant
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - localqueues
      - workloads
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - namespacequeues
      - podgroups
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch
      - batch.volcano.sh
    resources:
      - jobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - pods/log
    verbs:
      - get
  - apiGroups:
      - apps
    resources:
      - deployments
      - replicasets
      - statefulsets
    verbs:
      - get
      - list
  - apiGroups:
      - batch
    resources:
      - cronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - jobset.x-k8s.io
    resources:
      - jobsets
    verbs:
      - get
      - list
  - apiGroups:
      - leaderworkerset.x-k8s.io
    resources:
      - leaderworkersets
    verbs:
      - get
      - list
  - apiGroups:
      - ray.io
    resources:
      - rayjobs
      - rayclusters
      - rayservices
    verbs:
      - get
      - list
  - apiGroups:
      - kubeflow.org
    resources:
      - pytorchjobs
      - tfjobs
      - xgboostjobs
      - paddlejobs
      - jaxjobs
      - mpijobs
    verbs:
      - get
      - list
  - apiGroups:
      - trainer.kubeflow.org
    resources:
      - trainjobs
    verbs:
      - get
      - list
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - sparkapplications
    verbs:
      - get
      - list
  - apiGroups:
      - workload.codeflare.dev
    resources:
      - appwrappers
    verbs:
      - get
      - list
  - apiGroups:
      - batch.volcano.sh
    resources:
      - cronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - flow.volcano.sh
    resources:
      - jobflows
    verbs:
      - get
      - list
  - apiGroups:
      - ray.io
    resources:
      - raycronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - scheduledsparkapplications
    verbs:
      - get
      - list
  - apiGroups:
      - keda.sh
    resources:
      - scaledjobs
    verbs:
      - get
      - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-viewer
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - clusterqueues
      - localqueues
      - workloads
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - kueue.x-k8s.io
    resources:
      - cohorts
      - resourceflavors
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - scheduling.volcano.sh
    resources:
      - queues
      - namespacequeues
      - podgroups
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch.volcano.sh
    resources:
      - jobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - volcano-scheduler-configmap
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - nodes
    verbs:
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - deployments
      - replicasets
      - statefulsets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch
    resources:
      - jobs
      - cronjobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - jobset.x-k8s.io
    resources:
      - jobsets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - leaderworkerset.x-k8s.io
    resources:
      - leaderworkersets
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ray.io
    resources:
      - rayjobs
      - rayclusters
      - rayservices
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - kubeflow.org
    resources:
      - pytorchjobs
      - tfjobs
      - xgboostjobs
      - paddlejobs
      - jaxjobs
      - mpijobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - trainer.kubeflow.org
    resources:
      - trainjobs
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - sparkapplications
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - workload.codeflare.dev
    resources:
      - appwrappers
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - batch.volcano.sh
    resources:
      - cronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - flow.volcano.sh
    resources:
      - jobflows
    verbs:
      - get
      - list
  - apiGroups:
      - ray.io
    resources:
      - raycronjobs
    verbs:
      - get
      - list
  - apiGroups:
      - sparkoperator.k8s.io
    resources:
      - scheduledsparkapplications
    verbs:
      - get
      - list
  - apiGroups:
      - keda.sh
    resources:
      - scaledjobs
    verbs:
      - get
      - list
  - apiGroups:
      - scheduling.k8s.io
    resources:
      - priorityclasses
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - kueue-manager-config
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sluice-server
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice-server
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: sluice
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sluice-server-records
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice-server-records
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: sluice
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: sluice
  name: queueactions.sluice.dev
spec:
  group: sluice.dev
  names:
    categories:
      - sluice
    kind: QueueAction
    plural: queueactions
    singular: queueaction
  scope: Cluster
  versions:
    - additionalPrinterColumns:
        - jsonPath: .spec.queue
          name: Queue
          type: string
        - jsonPath: .spec.action
          name: Action
          type: string
        - jsonPath: .spec.user
          name: User
          type: string
        - jsonPath: .status.phase
          name: Phase
          type: string
        - jsonPath: .spec.reason
          name: Reason
          type: string
        - jsonPath: .metadata.creationTimestamp
          name: Age
          type: date
      name: v1alpha1
      schema:
        openAPIV3Schema:
          description: The record of one action on a queue or on workloads. Only Sluice writes it.
          properties:
            spec:
              properties:
                action:
                  enum:
                    - open
                    - hold
                    - close
                    - drain
                    - delete
                    - repair
                    - restore
                    - suspend
                    - resume
                    - prioritize
                    - move
                    - cancel
                    - moveStop
                    - callOffStop
                    - endStop
                    - overlapStop
                    - changeQuota
                    - restoreQuota
                    - createQueue
                  type: string
                after:
                  properties:
                    closed:
                      type: boolean
                    stop:
                      enum:
                        - none
                        - hold
                        - drain
                      type: string
                  required:
                    - closed
                    - stop
                  type: object
                batch:
                  type: string
                before:
                  properties:
                    closed:
                      type: boolean
                    stop:
                      enum:
                        - none
                        - hold
                        - drain
                      type: string
                  required:
                    - closed
                    - stop
                  type: object
                ifBusy:
                  enum:
                    - refuse
                    - wait
                    - cancel
                    - leave
                  type: string
                impact:
                  additionalProperties:
                    type: integer
                  description: Workloads per effect, as previewed
                  type: object
                queue:
                  description: Empty for an action on workloads, and for a stop or a change of quota on several queues
                  type: string
                queueUid:
                  description: With `stopEvent`, the UID of the QueueStop
                  type: string
                quota:
                  description: For a change of quota or a new queue. `before` and `after` then say nothing
                  properties:
                    changes:
                      items:
                        properties:
                          field:
                            description: A figure such as `nominal`, or a setting such as `cohort`
                            type: string
                          flavor:
                            type: string
                          from:
                            description: As JSON
                            type: string
                          queue:
                            type: string
                          resource:
                            description: Of a figure
                            type: string
                          to:
                            description: As JSON
                            type: string
                          uid:
                            type: string
                        required:
                          - field
                          - queue
                          - from
                          - to
                        type: object
                      type: array
                    left:
                      description: What was not put back, and why
                      items:
                        type: string
                      type: array
                    queues:
                      items:
                        type: string
                      type: array
                    summary:
                      type: string
                    until:
                      format: date-time
                      type: string
                  required:
                    - summary
                    - queues
                    - changes
                  type: object
                reason:
                  type: string
                requestedAt:
                  format: date-time
                  type: string
                restoresStopOf:
                  properties:
                    at:
                      format: date-time
                      type: string
                    by:
                      type: string
                    outside:
                      description: Sluice has no record of it. `by` is then a field manager, if known
                      type: boolean
                    reason:
                      type: string
                    until:
                      description: When it opens by itself
                      format: date-time
                      type: string
                  required:
                    - outside
                  type: object
                rights:
                  items:
                    properties:
                      group:
                        type: string
                      name:
                        type: string
                      namespace:
                        type: string
                      resource:
                        type: string
                      verb:
                        type: string
                    required:
                      - verb
                      - group
                      - resource
                    type: object
                  type: array
                stop:
                  description: The QueueStop that it was a step of, or that it is about
                  type: string
                stopEvent:
                  description: For what happened to a stop itself. `before` and `after` then say nothing
                  properties:
                    queues:
                      description: Those that the viewer may see
                      items:
                        type: string
                      type: array
                    summary:
                      type: string
                  required:
                    - summary
                    - queues
                  type: object
                stoppedBefore:
                  properties:
                    at:
                      format: date-time
                      type: string
                    by:
                      type: string
                    outside:
                      description: Sluice has no record of it. `by` is then a field manager, if known
                      type: boolean
                    reason:
                      type: string
                    until:
                      description: When it opens by itself
                      format: date-time
                      type: string
                  required:
                    - outside
                  type: object
                takenAlong:
                  items:
                    properties:
                      before:
                        properties:
                          closed:
                            type: boolean
                          stop:
                            enum:
                              - none
                              - hold
                              - drain
                            type: string
                        required:
                          - closed
                          - stop
                        type: object
                      id:
                        type: string
                      uid:
                        type: string
                    required:
                      - id
                      - uid
                      - before
                    type: object
                  type: array
                user:
                  type: string
                via:
                  description: "`ui`, `api`, `cli`, `stop`, `timer` or `outside`"
                  type: string
                workloads:
                  description: "For an action on workloads: what it was taken on"
                  properties:
                    namespaces:
                      items:
                        type: string
                      type: array
                    queues:
                      description: Absent, like `namespaces`, where there are over 50
                      items:
                        type: string
                      type: array
                    summary:
                      type: string
                    total:
                      type: integer
                  required:
                    - summary
                    - total
                  type: object
              required:
                - queue
                - queueUid
                - action
                - user
                - via
                - requestedAt
                - before
                - after
              type: object
              x-kubernetes-preserve-unknown-fields: true
            status:
              properties:
                code:
                  description: The `code` of the problem that it failed with, or `outcomeUnknown` until that is settled
                  type: string
                endedAt:
                  description: When the stop that it set was lifted or replaced
                  format: date-time
                  type: string
                endedBy:
                  description: The field manager that lifted it, when that was not Sluice
                  type: string
                expiresAt:
                  format: date-time
                  type: string
                finishedAt:
                  format: date-time
                  type: string
                message:
                  description: Why it failed
                  type: string
                phase:
                  description: "`done` once every step was taken and seen. The queue's own `progress` follows it from there"
                  enum:
                    - running
                    - done
                    - failed
                    - interrupted
                  type: string
                progress:
                  description: "For an action on workloads: how far it got"
                  properties:
                    done:
                      description: The watch has shown the effect
                      type: integer
                    failed:
                      type: integer
                    failures:
                      items:
                        properties:
                          code:
                            type: string
                          count:
                            type: integer
                          message:
                            type: string
                          sample:
                            description: The first few, as `namespace/name`
                            items:
                              type: string
                            type: array
                        required:
                          - code
                          - message
                          - count
                          - sample
                        type: object
                      type: array
                    skipped:
                      type: integer
                    skips:
                      items:
                        properties:
                          code:
                            type: string
                          count:
                            type: integer
                          message:
                            type: string
                          sample:
                            description: The first few, as `namespace/name`
                            items:
                              type: string
                            type: array
                        required:
                          - code
                          - message
                          - count
                          - sample
                        type: object
                      type: array
                    unconfirmed:
                      description: The cluster took the request, but no effect was seen in time
                      type: integer
                  required:
                    - done
                    - unconfirmed
                    - skipped
                    - failed
                    - skips
                    - failures
                  type: object
                queueVersion:
                  type: string
                restoredAt:
                  format: date-time
                  type: string
                stamp:
                  type: string
                steps:
                  description: What was done so far
                  items:
                    type: string
                  type: array
                stopRequestedBy:
                  type: string
                stoppedWork:
                  items:
                    type: string
                  type: array
              required:
                - phase
                - steps
              type: object
              x-kubernetes-preserve-unknown-fields: true
          required:
            - spec
          type: object
      served: true
      storage: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: sluice
  name: queuestops.sluice.dev
spec:
  group: sluice.dev
  names:
    categories:
      - sluice
    kind: QueueStop
    plural: queuestops
    singular: queuestop
  scope: Cluster
  versions:
    - additionalPrinterColumns:
        - jsonPath: .spec.action
          name: Action
          type: string
        - jsonPath: .status.phase
          name: Phase
          type: string
        - jsonPath: .status.conditions[?(@.type=="Ready")].status
          name: Ready
          type: string
        - jsonPath: .status.stopped
          name: Queues
          type: string
        - jsonPath: .spec.start
          name: Start
          type: string
        - jsonPath: .spec.end
          name: End
          type: string
        - jsonPath: .spec.reason
          name: Reason
          type: string
        - jsonPath: .metadata.creationTimestamp
          name: Age
          type: date
        - jsonPath: .spec.drainAt
          name: Drain at
          priority: 1
          type: string
        - jsonPath: .spec.then
          name: Then
          priority: 1
          type: string
        - jsonPath: .status.conditions[?(@.type=="Ready")].message
          name: Message
          priority: 1
          type: string
      name: v1alpha1
      schema:
        openAPIV3Schema:
          description: Holds, closes or drains queues, now or in a window, and then puts them back as they were.
          properties:
            spec:
              properties:
                action:
                  enum:
                    - Hold
                    - Close
                    - Drain
                  type: string
                consent:
                  description: Further harm that a drain does only when asked to.
                  items:
                    enum:
                      - suspendOrphans
                      - abortUnresumable
                    type: string
                  maxItems: 10
                  type: array
                drainAt:
                  description: When a Hold turns into a Drain.
                  format: date-time
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  type: string
                end:
                  description: Without it, the stop lasts until it is deleted.
                  format: date-time
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  type: string
                queues:
                  description: "Queue ids: clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME."
                  items:
                    maxLength: 340
                    type: string
                    x-kubernetes-validations:
                      - message: a queue id is one of clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME
                        rule: self.matches('^(clusterqueue:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|localqueue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|volcano:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|namespacequeue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?)$')
                  maxItems: 1000
                  minItems: 1
                  type: array
                reason:
                  description: Shown to the tenants of the queues.
                  maxLength: 500
                  minLength: 1
                  type: string
                selector:
                  description: Queues of these kinds that have all the labels, those made later too.
                  properties:
                    kinds:
                      items:
                        enum:
                          - ClusterQueue
                          - clusterqueue
                          - LocalQueue
                          - localqueue
                          - Queue
                          - volcano
                        type: string
                      maxItems: 10
                      minItems: 1
                      type: array
                    labels:
                      additionalProperties:
                        maxLength: 63
                        type: string
                      maxProperties: 64
                      type: object
                    namespaces:
                      items:
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 1000
                      minItems: 1
                      type: array
                  required:
                    - kinds
                  type: object
                  x-kubernetes-validations:
                    - message: a selector needs at least one label or namespace
                      rule: has(self.namespaces) || (has(self.labels) && size(self.labels) > 0)
                    - message: namespaces apply to LocalQueue only; use a second stop for the other kinds
                      rule: '!has(self.namespaces) || self.kinds.all(kind, kind in ["LocalQueue","localqueue"])'
                start:
                  description: Such as 2027-03-06T18:00:00+01:00. The default is at once.
                  format: date-time
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  type: string
                then:
                  default: Restore
                  description: Delete removes each queue once it is empty.
                  enum:
                    - Restore
                    - Delete
                  type: string
                uids:
                  additionalProperties:
                    maxLength: 100
                    type: string
                  description: Queue id to UID. A newer queue of the same name is then left alone.
                  maxProperties: 1000
                  type: object
              required:
                - action
                - reason
              type: object
              x-kubernetes-validations:
                - message: name queues, or give a selector
                  rule: has(self.queues) || has(self.selector)
                - message: drainAt needs action Hold
                  rule: "!has(self.drainAt) || self.action == 'Hold'"
                - message: "then: Delete needs action Close"
                  rule: self.then != 'Delete' || self.action == 'Close'
                - message: "then: Delete needs named queues, and no selector"
                  rule: self.then != 'Delete' || !has(self.selector)
                - message: "then: Delete takes no end; delete the stop to cancel it"
                  rule: self.then != 'Delete' || !has(self.end)
                - message: start cannot be edited in or out; it can only be moved
                  rule: has(self.start) == has(oldSelf.start)
                - message: end must be after start
                  rule: "!has(self.start) || !has(self.end) || self.start < self.end"
                - message: drainAt must be after start
                  rule: "!has(self.start) || !has(self.drainAt) || self.start < self.drainAt"
                - message: end must be after drainAt
                  rule: "!has(self.drainAt) || !has(self.end) || self.drainAt < self.end"
                - message: queues cannot be edited; only the times can
                  rule: "has(self.queues) ? has(oldSelf.queues) && self.queues == oldSelf.queues : !has(oldSelf.queues)"
                - message: selector cannot be edited; only the times can
                  rule: "has(self.selector) ? has(oldSelf.selector) && self.selector == oldSelf.selector : !has(oldSelf.selector)"
                - message: action cannot be edited; only the times can
                  rule: "has(self.action) ? has(oldSelf.action) && self.action == oldSelf.action : !has(oldSelf.action)"
                - message: reason cannot be edited; only the times can
                  rule: "has(self.reason) ? has(oldSelf.reason) && self.reason == oldSelf.reason : !has(oldSelf.reason)"
                - message: then cannot be edited; only the times can
                  rule: "has(self.then) ? has(oldSelf.then) && self.then == oldSelf.then : !has(oldSelf.then)"
                - message: consent cannot be edited; only the times can
                  rule: "has(self.consent) ? has(oldSelf.consent) && self.consent == oldSelf.consent : !has(oldSelf.consent)"
                - message: uids cannot be edited; only the times can
                  rule: "has(self.uids) ? has(oldSelf.uids) && self.uids == oldSelf.uids : !has(oldSelf.uids)"
            status:
              properties:
                conditions:
                  items:
                    properties:
                      lastTransitionTime:
                        format: date-time
                        type: string
                      message:
                        type: string
                      observedGeneration:
                        type: integer
                      reason:
                        type: string
                      status:
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        type: string
                      type:
                        type: string
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    type: object
                  type: array
                endedAt:
                  format: date-time
                  type: string
                observedGeneration:
                  type: integer
                phase:
                  enum:
                    - Scheduled
                    - Active
                    - Ended
                    - Missed
                  type: string
                queues:
                  items:
                    properties:
                      id:
                        type: string
                      memory:
                        description: Written before the queue is changed, and kept until it is put back
                        properties:
                          before:
                            description: What the queue goes back to
                            properties:
                              closed:
                                type: boolean
                              stop:
                                enum:
                                  - none
                                  - hold
                                  - drain
                                type: string
                            required:
                              - closed
                              - stop
                            type: object
                          imposed:
                            description: The most that the stops may have set
                            properties:
                              closed:
                                type: boolean
                              stop:
                                enum:
                                  - none
                                  - hold
                                  - drain
                                type: string
                            required:
                              - closed
                              - stop
                            type: object
                          revision:
                            description: Overlapping stops each keep a copy, and the highest counts
                            type: integer
                        required:
                          - before
                          - imposed
                          - revision
                        type: object
                      message:
                        type: string
                      result:
                        enum:
                          - Scheduled
                          - Stopping
                          - InEffect
                          - Restoring
                          - Restored
                          - Deleted
                          - Untouched
                          - Contested
                          - Failed
                          - Unsupported
                          - NotFound
                          - Replaced
                        type: string
                      uid:
                        type: string
                    required:
                      - id
                      - result
                    type: object
                  type: array
                stopped:
                  description: Of its queues, how many the stop is in effect on
                  type: string
              type: object
              x-kubernetes-preserve-unknown-fields: true
          required:
            - spec
          type: object
          x-kubernetes-validations:
            - message: start cannot be edited once the stop has begun
              rule: "!has(oldSelf.status) || !has(oldSelf.status.phase) || oldSelf.status.phase == 'Scheduled' || !has(self.spec.start) || !has(oldSelf.spec.start) || self.spec.start == oldSelf.spec.start"
      served: true
      storage: true
      subresources:
        status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  labels:
    app.kubernetes.io/part-of: sluice
  name: queuestopschedules.sluice.dev
spec:
  group: sluice.dev
  names:
    categories:
      - sluice
    kind: QueueStopSchedule
    plural: queuestopschedules
    singular: queuestopschedule
  scope: Cluster
  versions:
    - additionalPrinterColumns:
        - jsonPath: .spec.schedule
          name: Schedule
          type: string
        - jsonPath: .spec.timeZone
          name: Time zone
          type: string
        - jsonPath: .spec.duration
          name: Duration
          type: string
        - jsonPath: .spec.template.action
          name: Action
          type: string
        - jsonPath: .status.conditions[?(@.type=="Ready")].reason
          name: Status
          type: string
        - jsonPath: .status.nextStart
          name: Next
          type: string
        - jsonPath: .metadata.creationTimestamp
          name: Age
          type: date
        - jsonPath: .spec.template.reason
          name: Reason
          priority: 1
          type: string
        - jsonPath: .status.conditions[?(@.type=="Ready")].message
          name: Message
          priority: 1
          type: string
      name: v1alpha1
      schema:
        openAPIV3Schema:
          description: Makes a QueueStop for each window of a repeating schedule, ahead of time.
          properties:
            spec:
              properties:
                drainAfter:
                  description: How long after its start a Hold turns into a Drain.
                  maxLength: 32
                  pattern: ^([0-9]+(\.[0-9]+)?[hms])+$
                  type: string
                duration:
                  description: How long each window lasts, such as 6h or 1h30m.
                  maxLength: 32
                  pattern: ^([0-9]+(\.[0-9]+)?[hms])+$
                  type: string
                schedule:
                  description: When each window starts, as cron with five fields. "0 18 * * TUE#2" is the second Tuesday.
                  maxLength: 200
                  minLength: 1
                  type: string
                suspend:
                  description: No window starts. One that is under way runs to its end.
                  type: boolean
                template:
                  description: The QueueStop of each window, without its times.
                  properties:
                    action:
                      enum:
                        - Hold
                        - Close
                        - Drain
                      type: string
                    consent:
                      description: Further harm that a drain does only when asked to.
                      items:
                        enum:
                          - suspendOrphans
                          - abortUnresumable
                        type: string
                      maxItems: 10
                      type: array
                    queues:
                      description: "Queue ids: clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME."
                      items:
                        maxLength: 340
                        type: string
                        x-kubernetes-validations:
                          - message: a queue id is one of clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME
                            rule: self.matches('^(clusterqueue:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|localqueue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|volcano:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|namespacequeue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?)$')
                      maxItems: 1000
                      minItems: 1
                      type: array
                    reason:
                      description: Shown to the tenants of the queues.
                      maxLength: 500
                      minLength: 1
                      type: string
                    selector:
                      description: Queues of these kinds that have all the labels, those made later too.
                      properties:
                        kinds:
                          items:
                            enum:
                              - ClusterQueue
                              - clusterqueue
                              - LocalQueue
                              - localqueue
                              - Queue
                              - volcano
                            type: string
                          maxItems: 10
                          minItems: 1
                          type: array
                        labels:
                          additionalProperties:
                            maxLength: 63
                            type: string
                          maxProperties: 64
                          type: object
                        namespaces:
                          items:
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          maxItems: 1000
                          minItems: 1
                          type: array
                      required:
                        - kinds
                      type: object
                      x-kubernetes-validations:
                        - message: a selector needs at least one label or namespace
                          rule: has(self.namespaces) || (has(self.labels) && size(self.labels) > 0)
                        - message: namespaces apply to LocalQueue only; use a second stop for the other kinds
                          rule: '!has(self.namespaces) || self.kinds.all(kind, kind in ["LocalQueue","localqueue"])'
                  required:
                    - action
                    - reason
                  type: object
                  x-kubernetes-validations:
                    - message: name queues, or give a selector
                      rule: has(self.queues) || has(self.selector)
                timeZone:
                  description: An IANA name, such as Europe/Berlin or UTC.
                  maxLength: 64
                  minLength: 1
                  type: string
                weeks:
                  description: Keeps only the windows of one week in so many.
                  properties:
                    every:
                      type: integer
                      x-kubernetes-validations:
                        - message: every must be between 2 and 52
                          rule: self >= 2 && self <= 52
                    from:
                      description: The first day of the first week
                      format: date
                      pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))$
                      type: string
                  required:
                    - every
                    - from
                  type: object
              required:
                - schedule
                - timeZone
                - duration
                - template
              type: object
              x-kubernetes-validations:
                - message: duration must be between 1s and 744h
                  rule: duration(self.duration) >= duration('1s') && duration(self.duration) <= duration('744h')
                - message: drainAfter needs action Hold
                  rule: "!has(self.drainAfter) || self.template.action == 'Hold'"
                - message: drainAfter must be at least 1s, and less than duration
                  rule: "!has(self.drainAfter) || (duration(self.drainAfter) >= duration('1s') && duration(self.drainAfter) < duration(self.duration))"
            status:
              properties:
                conditions:
                  items:
                    properties:
                      lastTransitionTime:
                        format: date-time
                        type: string
                      message:
                        type: string
                      observedGeneration:
                        type: integer
                      reason:
                        type: string
                      status:
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        type: string
                      type:
                        type: string
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    type: object
                  type: array
                made:
                  description: The starts of the latest windows that have had their stop, and never get another
                  items:
                    format: date-time
                    type: string
                  type: array
                missed:
                  description: The last period in which windows began that had no stop
                  properties:
                    from:
                      format: date-time
                      type: string
                    until:
                      format: date-time
                      type: string
                  required:
                    - from
                    - until
                  type: object
                nextStart:
                  format: date-time
                  type: string
                nextStop:
                  type: string
                observedGeneration:
                  type: integer
              type: object
              x-kubernetes-preserve-unknown-fields: true
          required:
            - spec
          type: object
      served: true
      storage: true
      subresources:
        status: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sluice
  namespace: sluice
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: sluice
      app.kubernetes.io/instance: sluice
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sluice-server-leases
  namespace: sluice
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice-server-leases
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: sluice
---
apiVersion: v1
kind: Service
metadata:
  name: sluice
  namespace: sluice
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sluice
  namespace: sluice
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-queues-growth.sluice.dev
spec:
  failurePolicy: Ignore
  matchConditions:
    - expression: "request.resource.resource == 'workloads' ? object.metadata.?labels[?'kueue.x-k8s.io/multikueue-origin'].hasValue() : object.?spec.?replicas.orValue(0) > oldObject.?spec.?replicas.orValue(0)"
      name: adds-work
    - expression: request.resource.resource != 'replicasets' || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false)) || oldObject.metadata.?annotations[?'deployment.kubernetes.io/desired-replicas'].orValue('') == '0'
      name: not-a-rollout
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups:
          - leaderworkerset.x-k8s.io
        apiVersions:
          - "*"
        operations:
          - UPDATE
        resources:
          - leaderworkersets
          - leaderworkersets/scale
        scope: Namespaced
      - apiGroups:
          - apps
        apiVersions:
          - "*"
        operations:
          - UPDATE
        resources:
          - deployments
          - deployments/scale
        scope: Namespaced
      - apiGroups:
          - apps
        apiVersions:
          - "*"
        operations:
          - UPDATE
        resources:
          - replicasets
          - replicasets/scale
        scope: Namespaced
      - apiGroups:
          - apps
        apiVersions:
          - "*"
        operations:
          - UPDATE
        resources:
          - statefulsets
          - statefulsets/scale
        scope: Namespaced
      - apiGroups:
          - kueue.x-k8s.io
        apiVersions:
          - "*"
        operations:
          - CREATE
        resources:
          - workloads
        scope: Namespaced
  paramKind:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  validations:
    - expression: "!(request.?subResource.orValue('') == 'scale' ? (request.resource.resource + '/' + request.name) in params.metadata.?annotations[?'sluice.dev/closed-services'].orValue('').split(',') : (request.resource.resource == 'workloads' ? object.spec.?queueName.orValue('') : object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('')) == params.metadata.name)"
      message: the queue is closed to new work
      messageExpression: "'queue ' + params.metadata.name + ' is closed to new work' + (variables.reason == '' ? '' : ': ' + variables.reason)"
      reason: Forbidden
  variables:
    - expression: params.metadata.?annotations[?'sluice.dev/closed-reason'].orValue('')
      name: own
    - expression: "variables.own != '' ? variables.own : params.metadata.?annotations[?'sluice.dev/cluster-queue-closed-reason'].orValue('')"
      name: reason
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-queues.sluice.dev
spec:
  failurePolicy: Ignore
  matchConditions:
    - expression: request.resource.group != '' || request.resource.resource == 'pods'
      name: can-be-work
    - expression: oldObject == null || oldObject.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') != object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('')
      name: enters-a-queue
    - expression: (oldObject != null && oldObject.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') != '') || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && !(owner.kind in ["CronJob","ScaledJob","RayCronJob","ScheduledSparkApplication","JobFlow"]))
      name: not-a-child-of-accepted-work
    - expression: oldObject != null || !object.metadata.?labels[?'kueue.x-k8s.io/multikueue-origin'].hasValue()
      name: not-sent-by-a-manager
  matchConstraints:
    excludeResourceRules:
      - apiGroups:
          - kueue.x-k8s.io
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - "*"
        scope: Namespaced
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector:
      matchExpressions:
        - key: kueue.x-k8s.io/queue-name
          operator: Exists
    resourceRules:
      - apiGroups:
          - "*"
        apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        resources:
          - "*"
        scope: Namespaced
  paramKind:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  validations:
    - expression: "!(object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') == params.metadata.name)"
      message: the queue is closed to new work
      messageExpression: "'queue ' + params.metadata.name + ' is closed to new work' + (variables.reason == '' ? '' : ': ' + variables.reason)"
      reason: Forbidden
  variables:
    - expression: params.metadata.?annotations[?'sluice.dev/closed-reason'].orValue('')
      name: own
    - expression: "variables.own != '' ? variables.own : params.metadata.?annotations[?'sluice.dev/cluster-queue-closed-reason'].orValue('')"
      name: reason
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-cluster-queues-growth.sluice.dev
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchLabels:
        sluice.dev/cluster-queue-closed: "true"
  policyName: closed-queues-growth.sluice.dev
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-cluster-queues.sluice.dev
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchLabels:
        sluice.dev/cluster-queue-closed: "true"
  policyName: closed-queues.sluice.dev
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-local-queues-growth.sluice.dev
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchLabels:
        sluice.dev/closed: "true"
  policyName: closed-queues-growth.sluice.dev
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/part-of: sluice
  name: closed-local-queues.sluice.dev
spec:
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchLabels:
        sluice.dev/closed: "true"
  policyName: closed-queues.sluice.dev
  validationActions:
    - Deny
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice
  namespace: sluice
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: sluice
    app.kubernetes.io/part-of: sluice
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: sluice
      app.kubernetes.io/instance: sluice
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: sluice
        app.kubernetes.io/name: sluice
        app.kubernetes.io/part-of: sluice
    spec:
      serviceAccountName: sluice
      enableServiceLinks: false
      securityContext:
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: sluice
              app.kubernetes.io/instance: sluice
      containers:
        - name: sluice
          image: sluice:0.1.0
          imagePullPolicy: IfNotPresent
          args:
            - serve
            - --host=0.0.0.0
            - --port=3000
            - --auth=token
            - --lease-namespace=sluice
            - --database=none
          env:
            - name: SLUICE_PREVIOUS_SESSION_SECRET
              valueFrom:
                secretKeyRef:
                  name: sluice
                  key: previous-session-secret
                  optional: true
            - name: SLUICE_SESSION_SECRET
              valueFrom:
                secretKeyRef:
                  name: sluice
                  key: session-secret
                  optional: false
          ports:
            - name: http
              containerPort: 3000
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command:
                  - sleep
                  - "5"
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 256Mi
