# Made from deploy/chart by "npm run manifests". Do not edit.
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
            - --read-only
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
