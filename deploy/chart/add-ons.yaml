# Made from "sluice install --print" by "npm run manifests". Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queueactions.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  group: sluice.dev
  scope: Cluster
  names:
    kind: QueueAction
    plural: queueactions
    singular: queueaction
    categories:
      - sluice
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: The record of one action on a queue or on workloads. Only Sluice writes it.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                queue:
                  type: string
                  description: Empty for an action on workloads, and for a stop or a change of quota on several queues
                queueUid:
                  type: string
                  description: With `stopEvent`, the UID of the QueueStop
                action:
                  type: string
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
                user:
                  type: string
                via:
                  type: string
                  description: "`ui`, `api`, `cli`, `stop`, `timer` or `outside`"
                reason:
                  type: string
                requestedAt:
                  type: string
                  format: date-time
                ifBusy:
                  type: string
                  enum:
                    - refuse
                    - wait
                    - cancel
                    - leave
                batch:
                  type: string
                stop:
                  description: The QueueStop that it was a step of, or that it is about
                  type: string
                stopEvent:
                  description: For what happened to a stop itself. `before` and `after` then say nothing
                  type: object
                  properties:
                    summary:
                      type: string
                    queues:
                      type: array
                      items:
                        type: string
                      description: Those that the viewer may see
                  required:
                    - summary
                    - queues
                quota:
                  description: For a change of quota or a new queue. `before` and `after` then say nothing
                  type: object
                  properties:
                    summary:
                      type: string
                    queues:
                      type: array
                      items:
                        type: string
                    changes:
                      type: array
                      items:
                        type: object
                        properties:
                          field:
                            type: string
                            description: A figure such as `nominal`, or a setting such as `cohort`
                          flavor:
                            type: string
                          resource:
                            description: Of a figure
                            type: string
                          queue:
                            type: string
                          uid:
                            type: string
                          from:
                            type: string
                            description: As JSON
                          to:
                            type: string
                            description: As JSON
                        required:
                          - field
                          - queue
                          - from
                          - to
                    until:
                      type: string
                      format: date-time
                    left:
                      description: What was not put back, and why
                      type: array
                      items:
                        type: string
                  required:
                    - summary
                    - queues
                    - changes
                before:
                  type: object
                  properties:
                    closed:
                      type: boolean
                    stop:
                      type: string
                      enum:
                        - none
                        - hold
                        - drain
                  required:
                    - closed
                    - stop
                after:
                  type: object
                  properties:
                    closed:
                      type: boolean
                    stop:
                      type: string
                      enum:
                        - none
                        - hold
                        - drain
                  required:
                    - closed
                    - stop
                impact:
                  description: Workloads per effect, as previewed
                  type: object
                  additionalProperties:
                    type: integer
                workloads:
                  description: "For an action on workloads: what it was taken on"
                  type: object
                  properties:
                    summary:
                      type: string
                    total:
                      type: integer
                    queues:
                      description: Absent, like `namespaces`, where there are over 50
                      type: array
                      items:
                        type: string
                    namespaces:
                      type: array
                      items:
                        type: string
                  required:
                    - summary
                    - total
                takenAlong:
                  type: array
                  items:
                    type: object
                    properties:
                      id:
                        type: string
                      uid:
                        type: string
                      before:
                        type: object
                        properties:
                          closed:
                            type: boolean
                          stop:
                            type: string
                            enum:
                              - none
                              - hold
                              - drain
                        required:
                          - closed
                          - stop
                    required:
                      - id
                      - uid
                      - before
                stoppedBefore:
                  type: object
                  properties:
                    outside:
                      type: boolean
                      description: Sluice has no record of it. `by` is then a field manager, if known
                    by:
                      type: string
                    at:
                      type: string
                      format: date-time
                    reason:
                      type: string
                    until:
                      description: When it opens by itself
                      type: string
                      format: date-time
                  required:
                    - outside
                restoresStopOf:
                  type: object
                  properties:
                    outside:
                      type: boolean
                      description: Sluice has no record of it. `by` is then a field manager, if known
                    by:
                      type: string
                    at:
                      type: string
                      format: date-time
                    reason:
                      type: string
                    until:
                      description: When it opens by itself
                      type: string
                      format: date-time
                  required:
                    - outside
                rights:
                  type: array
                  items:
                    type: object
                    properties:
                      verb:
                        type: string
                      group:
                        type: string
                      resource:
                        type: string
                      namespace:
                        type: string
                      name:
                        type: string
                    required:
                      - verb
                      - group
                      - resource
              required:
                - queue
                - queueUid
                - action
                - user
                - via
                - requestedAt
                - before
                - after
              x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                phase:
                  type: string
                  enum:
                    - running
                    - done
                    - failed
                    - interrupted
                  description: "`done` once every step was taken and seen. The queue's own `progress` follows it from there"
                steps:
                  type: array
                  items:
                    type: string
                  description: What was done so far
                message:
                  description: Why it failed
                  type: string
                code:
                  description: The `code` of the problem that it failed with, or `outcomeUnknown` until that is settled
                  type: string
                finishedAt:
                  type: string
                  format: date-time
                endedAt:
                  description: When the stop that it set was lifted or replaced
                  type: string
                  format: date-time
                endedBy:
                  description: The field manager that lifted it, when that was not Sluice
                  type: string
                stoppedWork:
                  type: array
                  items:
                    type: string
                restoredAt:
                  type: string
                  format: date-time
                stamp:
                  type: string
                queueVersion:
                  type: string
                expiresAt:
                  type: string
                  format: date-time
                progress:
                  description: "For an action on workloads: how far it got"
                  type: object
                  properties:
                    done:
                      type: integer
                      description: The watch has shown the effect
                    unconfirmed:
                      type: integer
                      description: The cluster took the request, but no effect was seen in time
                    skipped:
                      type: integer
                    failed:
                      type: integer
                    skips:
                      type: array
                      items:
                        type: object
                        properties:
                          code:
                            type: string
                          message:
                            type: string
                          count:
                            type: integer
                          sample:
                            type: array
                            items:
                              type: string
                            description: The first few, as `namespace/name`
                        required:
                          - code
                          - message
                          - count
                          - sample
                    failures:
                      type: array
                      items:
                        type: object
                        properties:
                          code:
                            type: string
                          message:
                            type: string
                          count:
                            type: integer
                          sample:
                            type: array
                            items:
                              type: string
                            description: The first few, as `namespace/name`
                        required:
                          - code
                          - message
                          - count
                          - sample
                  required:
                    - done
                    - unconfirmed
                    - skipped
                    - failed
                    - skips
                    - failures
                stopRequestedBy:
                  type: string
              required:
                - phase
                - steps
              x-kubernetes-preserve-unknown-fields: true
      additionalPrinterColumns:
        - name: Queue
          jsonPath: .spec.queue
          type: string
        - name: Action
          jsonPath: .spec.action
          type: string
        - name: User
          jsonPath: .spec.user
          type: string
        - name: Phase
          jsonPath: .status.phase
          type: string
        - name: Reason
          jsonPath: .spec.reason
          type: string
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queuestops.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  group: sluice.dev
  scope: Cluster
  names:
    kind: QueueStop
    plural: queuestops
    singular: queuestop
    categories:
      - sluice
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: Holds, closes or drains queues, now or in a window, and then puts them back as they were.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                queues:
                  description: "Queue ids: clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME."
                  minItems: 1
                  maxItems: 1000
                  type: array
                  items:
                    type: string
                    maxLength: 340
                    x-kubernetes-validations:
                      - rule: self.matches('^(clusterqueue:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|localqueue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|volcano:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|namespacequeue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?)$')
                        message: a queue id is one of clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME
                selector:
                  type: object
                  properties:
                    kinds:
                      minItems: 1
                      maxItems: 10
                      type: array
                      items:
                        type: string
                        enum:
                          - ClusterQueue
                          - clusterqueue
                          - LocalQueue
                          - localqueue
                          - Queue
                          - volcano
                    namespaces:
                      minItems: 1
                      maxItems: 1000
                      type: array
                      items:
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    labels:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 63
                      maxProperties: 64
                  required:
                    - kinds
                  description: Queues of these kinds that have all the labels, those made later too.
                  x-kubernetes-validations:
                    - rule: has(self.namespaces) || (has(self.labels) && size(self.labels) > 0)
                      message: a selector needs at least one label or namespace
                    - rule: '!has(self.namespaces) || self.kinds.all(kind, kind in ["LocalQueue","localqueue"])'
                      message: namespaces apply to LocalQueue only; use a second stop for the other kinds
                action:
                  type: string
                  enum:
                    - Hold
                    - Close
                    - Drain
                reason:
                  type: string
                  minLength: 1
                  maxLength: 500
                  description: Shown to the tenants of the queues.
                start:
                  description: Such as 2027-03-06T18:00:00+01:00. The default is at once.
                  type: string
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  format: date-time
                drainAt:
                  description: When a Hold turns into a Drain.
                  type: string
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  format: date-time
                end:
                  description: Without it, the stop lasts until it is deleted.
                  type: string
                  pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                  format: date-time
                then:
                  default: Restore
                  description: Delete removes each queue once it is empty.
                  type: string
                  enum:
                    - Restore
                    - Delete
                consent:
                  description: Further harm that a drain does only when asked to.
                  maxItems: 10
                  type: array
                  items:
                    type: string
                    enum:
                      - suspendOrphans
                      - abortUnresumable
                uids:
                  description: Queue id to UID. A newer queue of the same name is then left alone.
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 100
                  maxProperties: 1000
              required:
                - action
                - reason
              x-kubernetes-validations:
                - rule: has(self.queues) || has(self.selector)
                  message: name queues, or give a selector
                - rule: "!has(self.drainAt) || self.action == 'Hold'"
                  message: drainAt needs action Hold
                - rule: self.then != 'Delete' || self.action == 'Close'
                  message: "then: Delete needs action Close"
                - rule: self.then != 'Delete' || !has(self.selector)
                  message: "then: Delete needs named queues, and no selector"
                - rule: self.then != 'Delete' || !has(self.end)
                  message: "then: Delete takes no end; delete the stop to cancel it"
                - rule: has(self.start) == has(oldSelf.start)
                  message: start cannot be edited in or out; it can only be moved
                - rule: "!has(self.start) || !has(self.end) || self.start < self.end"
                  message: end must be after start
                - rule: "!has(self.start) || !has(self.drainAt) || self.start < self.drainAt"
                  message: drainAt must be after start
                - rule: "!has(self.drainAt) || !has(self.end) || self.drainAt < self.end"
                  message: end must be after drainAt
                - rule: "has(self.queues) ? has(oldSelf.queues) && self.queues == oldSelf.queues : !has(oldSelf.queues)"
                  message: queues cannot be edited; only the times can
                - rule: "has(self.selector) ? has(oldSelf.selector) && self.selector == oldSelf.selector : !has(oldSelf.selector)"
                  message: selector cannot be edited; only the times can
                - rule: "has(self.action) ? has(oldSelf.action) && self.action == oldSelf.action : !has(oldSelf.action)"
                  message: action cannot be edited; only the times can
                - rule: "has(self.reason) ? has(oldSelf.reason) && self.reason == oldSelf.reason : !has(oldSelf.reason)"
                  message: reason cannot be edited; only the times can
                - rule: "has(self.then) ? has(oldSelf.then) && self.then == oldSelf.then : !has(oldSelf.then)"
                  message: then cannot be edited; only the times can
                - rule: "has(self.consent) ? has(oldSelf.consent) && self.consent == oldSelf.consent : !has(oldSelf.consent)"
                  message: consent cannot be edited; only the times can
                - rule: "has(self.uids) ? has(oldSelf.uids) && self.uids == oldSelf.uids : !has(oldSelf.uids)"
                  message: uids cannot be edited; only the times can
            status:
              type: object
              properties:
                phase:
                  type: string
                  enum:
                    - Scheduled
                    - Active
                    - Ended
                    - Missed
                observedGeneration:
                  type: integer
                stopped:
                  description: Of its queues, how many the stop is in effect on
                  type: string
                endedAt:
                  type: string
                  format: date-time
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                        format: date-time
                      observedGeneration:
                        type: integer
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                queues:
                  type: array
                  items:
                    type: object
                    properties:
                      id:
                        type: string
                      uid:
                        type: string
                      result:
                        type: string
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
                      message:
                        type: string
                      memory:
                        description: Written before the queue is changed, and kept until it is put back
                        type: object
                        properties:
                          before:
                            type: object
                            properties:
                              closed:
                                type: boolean
                              stop:
                                type: string
                                enum:
                                  - none
                                  - hold
                                  - drain
                            required:
                              - closed
                              - stop
                            description: What the queue goes back to
                          imposed:
                            type: object
                            properties:
                              closed:
                                type: boolean
                              stop:
                                type: string
                                enum:
                                  - none
                                  - hold
                                  - drain
                            required:
                              - closed
                              - stop
                            description: The most that the stops may have set
                          revision:
                            type: integer
                            description: Overlapping stops each keep a copy, and the highest counts
                        required:
                          - before
                          - imposed
                          - revision
                    required:
                      - id
                      - result
              x-kubernetes-preserve-unknown-fields: true
          x-kubernetes-validations:
            - rule: "!has(oldSelf.status) || !has(oldSelf.status.phase) || oldSelf.status.phase == 'Scheduled' || !has(self.spec.start) || !has(oldSelf.spec.start) || self.spec.start == oldSelf.spec.start"
              message: start cannot be edited once the stop has begun
      additionalPrinterColumns:
        - name: Action
          jsonPath: .spec.action
          type: string
        - name: Phase
          jsonPath: .status.phase
          type: string
        - name: Ready
          jsonPath: .status.conditions[?(@.type=="Ready")].status
          type: string
        - name: Queues
          jsonPath: .status.stopped
          type: string
        - name: Start
          jsonPath: .spec.start
          type: string
        - name: End
          jsonPath: .spec.end
          type: string
        - name: Reason
          jsonPath: .spec.reason
          type: string
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
        - name: Drain at
          jsonPath: .spec.drainAt
          type: string
          priority: 1
        - name: Then
          jsonPath: .spec.then
          type: string
          priority: 1
        - name: Message
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          type: string
          priority: 1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queuestopschedules.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  group: sluice.dev
  scope: Cluster
  names:
    kind: QueueStopSchedule
    plural: queuestopschedules
    singular: queuestopschedule
    categories:
      - sluice
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: Makes a QueueStop for each window of a repeating schedule, ahead of time.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                schedule:
                  type: string
                  minLength: 1
                  maxLength: 200
                  description: When each window starts, as cron with five fields. "0 18 * * TUE#2" is the second Tuesday.
                timeZone:
                  type: string
                  minLength: 1
                  maxLength: 64
                  description: An IANA name, such as Europe/Berlin or UTC.
                duration:
                  type: string
                  maxLength: 32
                  pattern: ^([0-9]+(\.[0-9]+)?[hms])+$
                  description: How long each window lasts, such as 6h or 1h30m.
                drainAfter:
                  description: How long after its start a Hold turns into a Drain.
                  type: string
                  maxLength: 32
                  pattern: ^([0-9]+(\.[0-9]+)?[hms])+$
                weeks:
                  description: Keeps only the windows of one week in so many.
                  type: object
                  properties:
                    every:
                      type: integer
                      x-kubernetes-validations:
                        - rule: self >= 2 && self <= 52
                          message: every must be between 2 and 52
                    from:
                      type: string
                      format: date
                      pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))$
                      description: The first day of the first week
                  required:
                    - every
                    - from
                suspend:
                  description: No window starts. One that is under way runs to its end.
                  type: boolean
                template:
                  type: object
                  properties:
                    queues:
                      description: "Queue ids: clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME."
                      minItems: 1
                      maxItems: 1000
                      type: array
                      items:
                        type: string
                        maxLength: 340
                        x-kubernetes-validations:
                          - rule: self.matches('^(clusterqueue:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|localqueue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|volcano:[a-z0-9]([-.a-z0-9]*[a-z0-9])?|namespacequeue:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-.a-z0-9]*[a-z0-9])?)$')
                            message: a queue id is one of clusterqueue:NAME, localqueue:NAMESPACE:NAME, volcano:NAME, namespacequeue:NAMESPACE:NAME
                    selector:
                      type: object
                      properties:
                        kinds:
                          minItems: 1
                          maxItems: 10
                          type: array
                          items:
                            type: string
                            enum:
                              - ClusterQueue
                              - clusterqueue
                              - LocalQueue
                              - localqueue
                              - Queue
                              - volcano
                        namespaces:
                          minItems: 1
                          maxItems: 1000
                          type: array
                          items:
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        labels:
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                          maxProperties: 64
                      required:
                        - kinds
                      description: Queues of these kinds that have all the labels, those made later too.
                      x-kubernetes-validations:
                        - rule: has(self.namespaces) || (has(self.labels) && size(self.labels) > 0)
                          message: a selector needs at least one label or namespace
                        - rule: '!has(self.namespaces) || self.kinds.all(kind, kind in ["LocalQueue","localqueue"])'
                          message: namespaces apply to LocalQueue only; use a second stop for the other kinds
                    action:
                      type: string
                      enum:
                        - Hold
                        - Close
                        - Drain
                    reason:
                      type: string
                      minLength: 1
                      maxLength: 500
                      description: Shown to the tenants of the queues.
                    consent:
                      description: Further harm that a drain does only when asked to.
                      maxItems: 10
                      type: array
                      items:
                        type: string
                        enum:
                          - suspendOrphans
                          - abortUnresumable
                  required:
                    - action
                    - reason
                  description: The QueueStop of each window, without its times.
                  x-kubernetes-validations:
                    - rule: has(self.queues) || has(self.selector)
                      message: name queues, or give a selector
              required:
                - schedule
                - timeZone
                - duration
                - template
              x-kubernetes-validations:
                - rule: duration(self.duration) >= duration('1s') && duration(self.duration) <= duration('744h')
                  message: duration must be between 1s and 744h
                - rule: "!has(self.drainAfter) || self.template.action == 'Hold'"
                  message: drainAfter needs action Hold
                - rule: "!has(self.drainAfter) || (duration(self.drainAfter) >= duration('1s') && duration(self.drainAfter) < duration(self.duration))"
                  message: drainAfter must be at least 1s, and less than duration
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                        format: date-time
                      observedGeneration:
                        type: integer
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                nextStop:
                  type: string
                nextStart:
                  type: string
                  format: date-time
                made:
                  description: The starts of the latest windows that have had their stop, and never get another
                  type: array
                  items:
                    type: string
                    format: date-time
                missed:
                  description: The last period in which windows began that had no stop
                  type: object
                  properties:
                    from:
                      type: string
                      format: date-time
                    until:
                      type: string
                      format: date-time
                  required:
                    - from
                    - until
              x-kubernetes-preserve-unknown-fields: true
      additionalPrinterColumns:
        - name: Schedule
          jsonPath: .spec.schedule
          type: string
        - name: Time zone
          jsonPath: .spec.timeZone
          type: string
        - name: Duration
          jsonPath: .spec.duration
          type: string
        - name: Action
          jsonPath: .spec.template.action
          type: string
        - name: Status
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
          type: string
        - name: Next
          jsonPath: .status.nextStart
          type: string
        - name: Age
          jsonPath: .metadata.creationTimestamp
          type: date
        - name: Reason
          jsonPath: .spec.template.reason
          type: string
          priority: 1
        - name: Message
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          type: string
          priority: 1
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: closed-queues.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  failurePolicy: Ignore
  paramKind:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector:
      matchExpressions:
        - key: kueue.x-k8s.io/queue-name
          operator: Exists
    resourceRules:
      - apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
        apiGroups:
          - "*"
        resources:
          - "*"
    excludeResourceRules:
      - apiVersions:
          - "*"
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
        apiGroups:
          - kueue.x-k8s.io
        resources:
          - "*"
  matchConditions:
    - name: can-be-work
      expression: request.resource.group != '' || request.resource.resource == 'pods'
    - name: enters-a-queue
      expression: oldObject == null || oldObject.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') != object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('')
    - name: not-a-child-of-accepted-work
      expression: (oldObject != null && oldObject.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') != '') || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false) && !(owner.kind in ["CronJob","ScaledJob","RayCronJob","ScheduledSparkApplication","JobFlow"]))
    - name: not-sent-by-a-manager
      expression: oldObject != null || !object.metadata.?labels[?'kueue.x-k8s.io/multikueue-origin'].hasValue()
  variables:
    - name: own
      expression: params.metadata.?annotations[?'sluice.dev/closed-reason'].orValue('')
    - name: reason
      expression: "variables.own != '' ? variables.own : params.metadata.?annotations[?'sluice.dev/cluster-queue-closed-reason'].orValue('')"
  validations:
    - expression: "!(object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('') == params.metadata.name)"
      reason: Forbidden
      message: the queue is closed to new work
      messageExpression: "'queue ' + params.metadata.name + ' is closed to new work' + (variables.reason == '' ? '' : ': ' + variables.reason)"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: closed-local-queues.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  policyName: closed-queues.sluice.dev
  validationActions:
    - Deny
  paramRef:
    selector:
      matchLabels:
        sluice.dev/closed: "true"
    parameterNotFoundAction: Allow
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: closed-cluster-queues.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  policyName: closed-queues.sluice.dev
  validationActions:
    - Deny
  paramRef:
    selector:
      matchLabels:
        sluice.dev/cluster-queue-closed: "true"
    parameterNotFoundAction: Allow
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: closed-queues-growth.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  failurePolicy: Ignore
  paramKind:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiVersions:
          - "*"
        operations:
          - UPDATE
        scope: Namespaced
        apiGroups:
          - leaderworkerset.x-k8s.io
        resources:
          - leaderworkersets
          - leaderworkersets/scale
      - apiVersions:
          - "*"
        operations:
          - UPDATE
        scope: Namespaced
        apiGroups:
          - apps
        resources:
          - deployments
          - deployments/scale
      - apiVersions:
          - "*"
        operations:
          - UPDATE
        scope: Namespaced
        apiGroups:
          - apps
        resources:
          - replicasets
          - replicasets/scale
      - apiVersions:
          - "*"
        operations:
          - UPDATE
        scope: Namespaced
        apiGroups:
          - apps
        resources:
          - statefulsets
          - statefulsets/scale
      - apiVersions:
          - "*"
        operations:
          - CREATE
        scope: Namespaced
        apiGroups:
          - kueue.x-k8s.io
        resources:
          - workloads
  matchConditions:
    - name: adds-work
      expression: "request.resource.resource == 'workloads' ? object.metadata.?labels[?'kueue.x-k8s.io/multikueue-origin'].hasValue() : object.?spec.?replicas.orValue(0) > oldObject.?spec.?replicas.orValue(0)"
    - name: not-a-rollout
      expression: request.resource.resource != 'replicasets' || !object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false)) || oldObject.metadata.?annotations[?'deployment.kubernetes.io/desired-replicas'].orValue('') == '0'
  variables:
    - name: own
      expression: params.metadata.?annotations[?'sluice.dev/closed-reason'].orValue('')
    - name: reason
      expression: "variables.own != '' ? variables.own : params.metadata.?annotations[?'sluice.dev/cluster-queue-closed-reason'].orValue('')"
  validations:
    - expression: "!(request.?subResource.orValue('') == 'scale' ? (request.resource.resource + '/' + request.name) in params.metadata.?annotations[?'sluice.dev/closed-services'].orValue('').split(',') : (request.resource.resource == 'workloads' ? object.spec.?queueName.orValue('') : object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].orValue('')) == params.metadata.name)"
      reason: Forbidden
      message: the queue is closed to new work
      messageExpression: "'queue ' + params.metadata.name + ' is closed to new work' + (variables.reason == '' ? '' : ': ' + variables.reason)"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: closed-local-queues-growth.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  policyName: closed-queues-growth.sluice.dev
  validationActions:
    - Deny
  paramRef:
    selector:
      matchLabels:
        sluice.dev/closed: "true"
    parameterNotFoundAction: Allow
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: closed-cluster-queues-growth.sluice.dev
  labels:
    app.kubernetes.io/part-of: sluice
spec:
  policyName: closed-queues-growth.sluice.dev
  validationActions:
    - Deny
  paramRef:
    selector:
      matchLabels:
        sluice.dev/cluster-queue-closed: "true"
    parameterNotFoundAction: Allow
