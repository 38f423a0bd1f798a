apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}

{{- $writes := not .Values.readOnly }}
{{- $granted := dict
  "server" true
  "server-leases" $writes
  "server-records" $writes
  "server-reads" (and .Values.readOnly (ne .Values.auth.mode "token"))
  "server-close" .Values.closePolicy.markNewQueues
  "server-impersonate" .Values.auth.impersonate
  "server-quota" (.Values.quota | default dict).timedChanges
  "server-stops" .Values.stops.enabled
  "server-stops-delete" .Values.stops.delete
}}
{{- $subjects := list (dict "kind" "ServiceAccount" "name" (include "sluice.name" .) "namespace" .Release.Namespace) }}
{{- range $file, $isGranted := $granted }}
{{- if $isGranted }}
{{- $name := printf "%s-%s" (include "sluice.clusterWideName" $) $file }}
{{- $rules := ($.Files.Get (printf "roles/%s.yaml" $file) | fromYaml).rules }}
{{- range $rules }}
  {{- if and $.Values.auth.allowedGroups (has "impersonate" .verbs) (has "groups" .resources) }}
    {{- $_ := set . "resourceNames" $.Values.auth.allowedGroups }}
  {{- end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "sluice.labels" $ | nindent 4 }}
rules:
  {{- required (printf "roles/%s.yaml has no rules" $file) $rules | toYaml | nindent 2 }}
{{- $namespace := ternary $.Release.Namespace "" (eq $file "server-leases") }}
{{- include "sluice.binding" (dict "root" $ "name" $name "role" $name "subjects" $subjects "namespace" $namespace) }}
{{- end }}
{{- end }}
