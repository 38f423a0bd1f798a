{{- /* What the schema cannot say. Each would otherwise show only as a pod that does not start. */}}
{{- with .Values }}
{{- if not .image.repository }}
  {{- fail "Set image.repository. No image of Sluice is published: build the Dockerfile, and push it where your cluster can pull it." }}
{{- end }}
{{- $writers := dict "quota.timedChanges" (.quota | default dict).timedChanges "stops.enabled" .stops.enabled "auth.impersonate" .auth.impersonate "closePolicy.markNewQueues" .closePolicy.markNewQueues "access.operators" .access.operators }}
{{- range $name, $value := $writers }}
  {{- if and $.Values.readOnly $value }}
    {{- fail (printf "readOnly grants no write, and %s would. Leave out one of them." $name) }}
  {{- end }}
{{- end }}
{{- if and .stops.delete (not .stops.enabled) }}
  {{- fail "stops.delete needs stops.enabled." }}
{{- end }}
{{- if and (not .publicUrl) (or .ingress.enabled .httpRoute.enabled (eq .auth.mode "oidc")) }}
  {{- fail "Set publicUrl, the address at which browsers reach Sluice. An Ingress, an HTTPRoute and OIDC need it." }}
{{- end }}
{{- if and (hasPrefix "http:" .publicUrl) (not .auth.allowPlainHttp) (not (has (include "sluice.host" $) (list "localhost" "127.0.0.1" "::1"))) }}
  {{- fail "Tokens would cross the network unencrypted. Give publicUrl an https address, or set auth.allowPlainHttp." }}
{{- end }}
{{- $ledger := .ledger | default dict }}
{{- $namesDatabase := false }}
{{- range .extraArgs }}{{ if regexMatch "^--database(=|$)" . }}{{ $namesDatabase = true }}{{ end }}{{ end }}
{{- range .extraEnv }}{{ if eq (toString .name) "SLUICE_DATABASE" }}{{ $namesDatabase = true }}{{ end }}{{ end }}
{{- if $namesDatabase }}
  {{- fail "Name the database by ledger.databaseSecret, a Secret with a postgres:// URL. A URL in extraArgs or extraEnv would show its password, and a SQLite file would give each pod a past of its own." }}
{{- end }}
{{- if not (regexMatch "^[-.a-z0-9]*$" ($ledger.databaseSecret | default "")) }}
  {{- fail "ledger.databaseSecret is the name of a Secret. Put the URL into that Secret." }}
{{- end }}
{{- range $name := list "prices" "budgets" }}
  {{- $text := get $ledger $name }}
  {{- if and $text (not $ledger.databaseSecret) }}
    {{- fail (printf "ledger.%s has no effect without a database. Set ledger.databaseSecret." $name) }}
  {{- end }}
  {{- if and $text (not (regexMatch "[\\r\\n]" $text)) }}
    {{- fail (printf "ledger.%s is the text of a CSV file, not its path. Use --set-file ledger.%s=FILE." $name $name) }}
  {{- end }}
{{- end }}
{{- $webhookSecret := (.webhooks | default dict).secret | default "" }}
{{- if not (regexMatch "^[-.a-z0-9]*$" $webhookSecret) }}
  {{- fail "webhooks.secret is the name of a Secret. Put the file with the addresses into that Secret." }}
{{- end }}
{{- if and $webhookSecret .readOnly }}
  {{- fail "Only the acting replica sends webhooks, and readOnly has none. Leave out readOnly or webhooks.secret." }}
{{- end }}
{{- if and .httpRoute.enabled (not .httpRoute.parentRefs) }}
  {{- fail "Name a Gateway in httpRoute.parentRefs." }}
{{- end }}
{{- if and (eq .auth.mode "oidc") (not (and .auth.oidc.issuer .auth.oidc.clientId)) }}
  {{- fail "auth.mode oidc needs auth.oidc.issuer and auth.oidc.clientId." }}
{{- end }}
{{- if and (ne .auth.mode "oidc") (or .auth.oidc.issuer .auth.oidc.clientId) }}
  {{- fail "auth.oidc has no effect unless auth.mode is oidc." }}
{{- end }}
{{- if and (eq .auth.mode "token") .auth.impersonate }}
  {{- fail "auth.impersonate needs auth.mode oidc or proxy. With a token, users write as themselves." }}
{{- end }}
{{- if and (eq .auth.mode "proxy") (not (or .auth.impersonate .readOnly)) }}
  {{- fail "A proxy gives Sluice no token to write with. Set auth.impersonate or readOnly." }}
{{- end }}
{{- if and .auth.allowedGroups (or (eq .auth.mode "token") (not (or .auth.impersonate .readOnly))) }}
  {{- fail "auth.allowedGroups needs auth.mode oidc or proxy, with auth.impersonate or readOnly. Otherwise the API server reads the groups." }}
{{- end }}
{{- end }}
