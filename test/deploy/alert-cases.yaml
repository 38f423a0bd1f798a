# Unit tests of the alert rules, for "promtool test rules".
rule_files: [../../deploy/chart/monitoring/alerts.yaml]
evaluation_interval: 5m
tests:
  - name: a stalled close fires once for two replicas, and one that goes on does not
    interval: 5m
    input_series:
      - {
          series: 'sluice_queue_stalled{pod="a", cluster="c", queue="volcano:stuck", state="closing"}',
          values: 1x6 0,
        }
      - {
          series: 'sluice_queue_stalled{pod="b", cluster="c", queue="volcano:stuck", state="closing"}',
          values: 1x6 0,
        }
      - {
          series: 'sluice_queue_stalled{pod="a", cluster="c", queue="volcano:busy", state="closing"}',
          values: 0x7,
        }
    alert_rule_test:
      - { alertname: SluiceQueueStalled, eval_time: 10m }
      - alertname: SluiceQueueStalled
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: c, queue: 'volcano:stuck', state: closing }
            exp_annotations:
              summary: volcano:stuck is stuck closing
              description: It will not finish by itself. Its page in Sluice names what is in the way.
      - { alertname: SluiceQueueStalled, eval_time: 35m }

  - name: a hold fires after a day, unless it is inherited, renewed or in nobody's way
    interval: 5m
    input_series:
      - {
          series: 'sluice_queue_state{cluster="c", queue="old", state="held", inherited="false"}',
          values: 1x300,
        }
      - {
          series: 'sluice_queue_state_since_timestamp_seconds{cluster="c", queue="old", state="held"}',
          values: 0x300,
        }
      - { series: 'sluice_queue_workloads{cluster="c", queue="old", state="pending"}', values: 3x300 }
      - {
          series: 'sluice_queue_state{cluster="c", queue="undated", state="drained", inherited="false"}',
          values: 1x300,
        }
      - { series: 'sluice_queue_workloads{cluster="c", queue="undated", state="pending"}', values: 3x300 }
      - {
          series: 'sluice_queue_state{cluster="c", queue="below", state="held", inherited="true"}',
          values: 1x300,
        }
      - { series: 'sluice_queue_workloads{cluster="c", queue="below", state="pending"}', values: 3x300 }
      - {
          series: 'sluice_queue_state{cluster="c", queue="empty", state="held", inherited="false"}',
          values: 1x300,
        }
      - { series: 'sluice_queue_workloads{cluster="c", queue="empty", state="pending"}', values: 0x300 }
      - {
          series: 'sluice_queue_state{cluster="c", queue="renewed", state="held", inherited="false"}',
          values: 1x300,
        }
      - {
          series: 'sluice_queue_state_since_timestamp_seconds{cluster="c", queue="renewed", state="held"}',
          values: 0x200 60000x100,
        }
      - { series: 'sluice_queue_workloads{cluster="c", queue="renewed", state="pending"}', values: 3x300 }
    alert_rule_test:
      - { alertname: SluiceHoldForgotten, eval_time: 24h }
      - alertname: SluiceHoldForgotten
        eval_time: 24h30m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: c, queue: old, state: held }
            exp_annotations:
              summary: old has been held for over a day, and work waits in it
              description: &held Its page in Sluice says who stopped it and why. Open it, or silence this until the stop ends.
          - exp_labels: { severity: warning, cluster: c, queue: undated, state: drained }
            exp_annotations:
              summary: undated has been drained for over a day, and work waits in it
              description: *held

  - name: one stale replica is enough, and a short outage is not
    interval: 5m
    input_series:
      - {
          series: 'sluice_source_stale_seconds{pod="a", cluster="c", scheduler="kueue"}',
          values: 0 120 420 0,
        }
      - { series: 'sluice_source_stale_seconds{pod="b", cluster="c", scheduler="kueue"}', values: 0x3 }
    alert_rule_test:
      - { alertname: SluiceDataStale, eval_time: 5m }
      - alertname: SluiceDataStale
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: c, scheduler: kueue }
            exp_annotations:
              summary: The kueue data of c is 7m 0s old
              description: A replica cannot watch the API server. If none can, the queue alerts are silent too.
      - { alertname: SluiceDataStale, eval_time: 15m }

  - name: a forbidden scheduler fires, and an absent one does not
    interval: 5m
    input_series:
      - { series: 'sluice_source_status{cluster="c", scheduler="kueue", status="forbidden"}', values: 1x2 }
      - { series: 'sluice_source_status{cluster="c", scheduler="volcano", status="forbidden"}', values: 0x2 }
      - { series: 'sluice_source_status{cluster="c", scheduler="volcano", status="absent"}', values: 1x2 }
    alert_rule_test:
      - alertname: SluiceForbidden
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: c, scheduler: kueue }
            exp_annotations:
              summary: Sluice may not read kueue in c
              description: Its own account lacks list or watch. The queue alerts are silent meanwhile.

  - name: silence fires
    interval: 5m
    input_series:
      - { series: 'sluice_build_info{version="1"}', values: 1x3 stale }
    alert_rule_test:
      - { alertname: SluiceAbsent, eval_time: 25m }
      - alertname: SluiceAbsent
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Prometheus gets no metrics from Sluice
              description: Sluice is down, cannot reach the API server, or refuses the token of the scrape.

  - name: a ledger that one replica cannot write fires, and a short failure does not
    interval: 5m
    input_series:
      - { series: 'sluice_ledger_up{pod="a"}', values: 0 1 0 0 0 1 }
      - { series: 'sluice_ledger_up{pod="b"}', values: 1x5 }
    alert_rule_test:
      - { alertname: SluiceLedgerFailing, eval_time: 15m }
      - alertname: SluiceLedgerFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Sluice cannot write its ledger
              description: The time becomes a gap in usage. Needs attention in Sluice names the cause.
      - { alertname: SluiceLedgerFailing, eval_time: 25m }
