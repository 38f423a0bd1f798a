{{- if .Values.monitoring.serviceMonitor }}
{{- /* Scrapes use an account that can do nothing else, so Sluice never sees Prometheus' own token. */}}
{{- $account := printf "%s-metrics" (include "sluice.name" .) }}
{{- $role := printf "%s-metrics" (include "sluice.clusterWideName" .) }}
{{- $metadata := merge (dict "name" $account) (include "sluice.metadata" . | fromYaml) }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- toYaml $metadata | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  {{- toYaml $metadata | nindent 2 }}
  annotations:
    kubernetes.io/service-account.name: {{ $account }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  labels:
    {{- include "sluice.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- include "sluice.binding" (dict "root" . "name" $role "role" $role "subjects" (list (dict "kind" "ServiceAccount" "name" $account "namespace" .Release.Namespace))) }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "sluice.metadata" . | fromYaml) (dict "labels" .Values.monitoring.labels) | toYaml | nindent 2 }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "sluice.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.monitoring.interval }}
      authorization:
        credentials: { name: {{ $account }}, key: token }
{{- end }}
