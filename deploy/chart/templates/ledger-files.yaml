{{- with include "sluice.ledgerFiles" . | fromJson }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- merge (dict "name" (printf "%s-ledger" (include "sluice.name" $))) (include "sluice.metadata" $ | fromYaml) | toYaml | nindent 2 }}
binaryData:
  {{- toYaml . | nindent 2 }}
{{- end }}
