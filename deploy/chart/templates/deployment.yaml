{{- $name := include "sluice.name" . }}
{{- $auth := .Values.auth }}
{{- /* "helm upgrade --reuse-values" leaves out the defaults of values that are newer than the release. */}}
{{- $ledger := .Values.ledger | default dict }}
{{- $webhooks := .Values.webhooks | default dict }}
{{- $files := include "sluice.ledgerFiles" . | fromJson }}
{{- $annotations := deepCopy (.Values.podAnnotations | default dict) }}
{{- /* The files are read at start, so a change must replace the pods. */}}
{{- if $files }}{{ $_ := set $annotations "checksum/ledger-files" (toJson $files | sha256sum) }}{{ end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "sluice.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "sluice.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      {{- /* A Service named sluice would set SLUICE_PORT, which is also one of our settings. */}}
      enableServiceLinks: false
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "sluice.selector" . | nindent 14 }}
      containers:
        - name: sluice
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port=3000
            - --auth={{ $auth.mode }}
            - --lease-namespace={{ .Release.Namespace }}
            {{- range $flag, $on := dict "read-only" .Values.readOnly "impersonate" $auth.impersonate "allow-plain-http" $auth.allowPlainHttp }}
            {{- if $on }}
            - --{{ $flag }}
            {{- end }}
            {{- end }}
            {{- range $flag, $value := dict "public-url" .Values.publicUrl "cluster-name" .Values.clusterName "oidc-issuer" $auth.oidc.issuer "oidc-client-id" $auth.oidc.clientId "allowed-group" (join "," $auth.allowedGroups) "user-key" (join "," $ledger.userKeys) "ledger-label" (join "," $ledger.labels) "budget-time-zone" $ledger.budgetTimeZone }}
            {{- if $value }}
            - {{ printf "--%s=%s" $flag $value | quote }}
            {{- end }}
            {{- end }}
            {{- if $ledger.databaseSecret }}
            - --retention-days={{ $ledger.retentionDays | default 400 | int }}
            {{- else }}
            - --database=none
            {{- end }}
            {{- range $file, $_ := $files }}
            - --{{ trimSuffix ".csv" $file }}=/etc/sluice/ledger/{{ $file }}
            {{- end }}
            {{- if $webhooks.secret }}
            - --webhooks=/etc/sluice/webhooks/webhooks.yaml
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            {{- $optional := dict "session-secret" false "previous-session-secret" true }}
            {{- if eq $auth.mode "oidc" }}{{ $_ := set $optional "oidc-client-secret" true }}{{ end }}
            {{- if eq $auth.mode "proxy" }}{{ $_ := set $optional "proxy-secret" false }}{{ end }}
            {{- range $key, $isOptional := $optional }}
            - name: SLUICE_{{ $key | upper | replace "-" "_" }}
              valueFrom:
                secretKeyRef:
                  name: {{ $auth.existingSecret | default $name | quote }}
                  key: {{ $key }}
                  optional: {{ $isOptional }}
            {{- end }}
            {{- with $ledger.databaseSecret }}
            - name: SLUICE_DATABASE
              valueFrom:
                secretKeyRef:
                  name: {{ quote . }}
                  key: {{ $ledger.databaseSecretKey | default "url" | quote }}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - { name: http, containerPort: 3000 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            {{- /* Until proxies have dropped the pod, a stream that it ends could be sent back to it. */}}
            preStop:
              exec: { command: [sleep, '5'] }
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $files }}
            - { name: ledger-files, mountPath: /etc/sluice/ledger, readOnly: true }
            {{- end }}
            {{- if $webhooks.secret }}
            - { name: webhooks, mountPath: /etc/sluice/webhooks, readOnly: true }
            {{- end }}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        {{- /* Under a URL prefix, Sluice serves a copy of its pages from here. */}}
        - name: tmp
          emptyDir: { sizeLimit: 256Mi }
        {{- if $files }}
        - name: ledger-files
          configMap: { name: {{ $name }}-ledger }
        {{- end }}
        {{- with $webhooks.secret }}
        - name: webhooks
          secret:
            secretName: {{ quote . }}
            items:
              - { key: {{ $webhooks.secretKey | default "webhooks.yaml" | quote }}, path: webhooks.yaml }
        {{- end }}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
