# docs/operate/deployment.md explains these.

image:
  # Required. No image is published: build the Dockerfile, and push it where your cluster can pull it.
  repository: ''
  # By default, the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# Where browsers reach Sluice, such as https://example.com/sluice. The Ingress and the HTTPRoute take their host and
# path from it.
publicUrl: ''
# What pages and metrics call the cluster. By default, in-cluster.
clusterName: ''
# No actions, and no right to write anything.
readOnly: false

auth:
  # token, oidc or proxy.
  mode: token
  # A Secret of yours with the key session-secret, and where needed previous-session-secret, oidc-client-secret or
  # proxy-secret. Without one, the chart makes its own.
  existingSecret: ''
  oidc:
    issuer: ''
    clientId: ''
  # Write in users' names by impersonating them. That right is as strong as cluster-admin.
  impersonate: false
  # The only groups that count, and that Sluice may impersonate. By default, all.
  allowedGroups: []
  allowPlainHttp: false

stops:
  # Sluice's own account may stop and restore queues, for timed stops, QueueStops and QueueStopSchedules.
  enabled: false
  # It may also delete a queue once that is empty.
  delete: false

quota:
  # Sluice's own account may change quota, to put timed changes back.
  timedChanges: false

# Without a database there is no usage, no record of preemptions or of deleted jobs, and charts end at a restart.
ledger:
  # A Secret of yours that holds a postgres:// URL. There is no SQLite here, because pods cannot share its file.
  databaseSecret: ''
  databaseSecretKey: url
  retentionDays: 400
  # The labels or annotations that name who submitted work, and the labels to report by. Each replaces Sluice's own list.
  userKeys: []
  labels: []
  # The text of the two CSV files in docs/operate/budgets.md, as with --set-file ledger.prices=prices.csv.
  prices: ''
  budgets: ''
  # Where a budget's month begins and ends. By default, UTC.
  budgetTimeZone: ''

webhooks:
  # A Secret of yours that holds the file in docs/operate/webhooks.md. It is read at start.
  secret: ''
  secretKey: webhooks.yaml

# Each is a list of RBAC subjects, such as { kind: Group, name: platform }.
access:
  # The ClusterRoles sluice-operator, sluice-quota-editor, sluice-viewer and sluice-tenant. Only one release in a
  # cluster can own them.
  createRoles: true
  operators: []
  # Each must also be among the operators or the viewers.
  quotaEditors: []
  viewers: []
  # By namespace.
  tenants: {}

crds:
  # QueueAction, QueueStop and QueueStopSchedule. They stay when the release is uninstalled.
  install: true

closePolicy:
  # The admission policy behind Close on Kueue. It is left out before Kubernetes 1.30.
  install: true
  # v1beta2 or v1beta1. By default, the newest that the cluster serves.
  kueueVersion: ''
  # Sluice's own account may mark a LocalQueue that joins a closed ClusterQueue later. Stops include this right.
  markNewQueues: false

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ''
  tlsSecret: ''
  # These win over the chart's own.
  annotations: {}

httpRoute:
  enabled: false
  # Such as { name: public, namespace: gateways }.
  parentRefs: []

networkPolicy:
  enabled: false
  # The peers that may reach Sluice's port. Empty admits all.
  from: []
  # Egress rules. Empty leaves egress open. Sluice needs the API server, DNS, the OIDC provider, the database and
  # the webhooks.
  egress: []

monitoring:
  serviceMonitor: false
  alerts: false
  dashboard: false
  # For the ServiceMonitor and the PrometheusRule, if your Prometheus selects those by label.
  labels: {}
  interval: 30s

replicas: 2
# Further flags of `sluice serve`, which win over the chart's, and further variables.
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
resources:
  requests: { cpu: 100m, memory: 256Mi }
  limits: { memory: 1Gi }
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
podAnnotations: {}
podLabels: {}
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
