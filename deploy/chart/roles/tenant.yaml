# Sees one namespace's queues and work. Bind it there with a RoleBinding.
# Never add create on Commands: with that in any namespace, someone can close every Volcano queue.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-tenant
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [localqueues, workloads]
    verbs: [get, list, watch]
  - apiGroups: [scheduling.volcano.sh]
    resources: [namespacequeues, podgroups]
    verbs: [get, list, watch]
  - apiGroups: [batch, batch.volcano.sh]
    resources: [jobs]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [events, pods]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
