# Opt-in for the account of a read-only Sluice with --auth oidc or proxy. It has no user's token, so it reads
# YAML, events and logs itself, after reviewing the user for each.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-reads
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues, workloads]
    verbs: [get]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues, namespacequeues, podgroups]
    verbs: [get]
  - apiGroups: [batch, batch.volcano.sh]
    resources: [jobs]
    verbs: [get]
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
  - apiGroups: ['']
    resources: [pods, pods/log]
    verbs: [get]
