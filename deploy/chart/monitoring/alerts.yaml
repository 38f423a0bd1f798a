# Every replica exports the same figures, so each rule takes one value across them.
groups:
  - name: sluice
    rules:
      - alert: SluiceQueueStalled
        expr: max by (cluster, queue, state) (sluice_queue_stalled) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.queue }} is stuck {{ $labels.state }}'
          description: It will not finish by itself. Its page in Sluice names what is in the way.

      # The time since when is not always known, so a day of seeing the hold counts too.
      - alert: SluiceHoldForgotten
        expr: |
          max by (cluster, queue, state) (sluice_queue_state{state=~"held|drained", inherited="false"})
          and on (cluster, queue, state) (
            time() - sluice_queue_state_since_timestamp_seconds > 86400
            or (sluice_queue_state offset 1d unless on (cluster, queue) sluice_queue_state_since_timestamp_seconds)
          )
          and on (cluster, queue) sluice_queue_workloads{state="pending"} > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.queue }} has been {{ $labels.state }} for over a day, and work waits in it'
          description: Its page in Sluice says who stopped it and why. Open it, or silence this until the stop ends.

      - alert: SluiceDataStale
        expr: max by (cluster, scheduler) (sluice_source_stale_seconds) > 300
        labels: { severity: warning }
        annotations:
          summary: 'The {{ $labels.scheduler }} data of {{ $labels.cluster }} is {{ $value | humanizeDuration }} old'
          description: A replica cannot watch the API server. If none can, the queue alerts are silent too.

      - alert: SluiceForbidden
        expr: max by (cluster, scheduler) (sluice_source_status{status="forbidden"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Sluice may not read {{ $labels.scheduler }} in {{ $labels.cluster }}'
          description: Its own account lacks list or watch. The queue alerts are silent meanwhile.

      - alert: SluiceLedgerFailing
        expr: min(sluice_ledger_up) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Sluice cannot write its ledger
          description: The time becomes a gap in usage. Needs attention in Sluice names the cause.

      # With sign-in, a scrape needs the API server's review, so its outage shows here and not as stale data.
      - alert: SluiceAbsent
        expr: absent(sluice_build_info)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Prometheus gets no metrics from Sluice
          description: Sluice is down, cannot reach the API server, or refuses the token of the scrape.
