# Sees every queue and all work, and takes every action. Bind it with a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-operator
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues, workloads]
    verbs: [get, list, watch]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues, podgroups]
    verbs: [get, list, watch]
  - apiGroups: [batch.volcano.sh]
    resources: [jobs]
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [events, pods]
    verbs: [get, list, watch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues, workloads]
    verbs: [patch, delete]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  # Volcano opens, closes, aborts and resumes by Command.
  - apiGroups: [bus.volcano.sh]
    resources: [commands]
    verbs: [get, create, delete]
  # patch is for Repair alone.
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [patch, delete]
  # To cancel, move and prioritize work. Add the other kinds of job that you run.
  - apiGroups: [batch, batch.volcano.sh]
    resources: [jobs]
    verbs: [patch, delete]
  - apiGroups: [scheduling.volcano.sh]
    resources: [podgroups]
    verbs: [delete]
