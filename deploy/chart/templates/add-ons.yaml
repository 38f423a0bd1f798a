{{- $served := .Capabilities.APIVersions }}
{{- $onlyOlder := and ($served.Has "kueue.x-k8s.io/v1beta1") (not ($served.Has "kueue.x-k8s.io/v1beta2")) }}
{{- $kueueVersion := .Values.closePolicy.kueueVersion | default (ternary "v1beta1" "" $onlyOlder) }}
{{- $policy := and .Values.closePolicy.install (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}

{{- range .Files.Get "add-ons.yaml" | splitList "\n---\n" }}
{{- $object := fromYaml . }}
{{- $isDefinition := eq $object.kind "CustomResourceDefinition" }}
{{- if $isDefinition }}
  {{- /* Removing them would take the records along, and hang on the finalizers of active stops. */}}
  {{- $_ := merge $object.metadata (dict "annotations" (dict "helm.sh/resource-policy" "keep")) }}
{{- else if and $kueueVersion $object.spec.paramKind }}
  {{- $_ := set $object.spec.paramKind "apiVersion" (printf "kueue.x-k8s.io/%s" $kueueVersion) }}
{{- end }}
{{- if ternary $.Values.crds.install $policy $isDefinition }}
---
{{ toYaml $object }}
{{- end }}
{{- end }}
