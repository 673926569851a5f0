# Prometheus alert rules. docs/operations.md says what to do about each.
groups:
  - name: headrace
    rules:
      - alert: HeadraceWorkerDown
        expr: up{job="headrace"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus cannot reach the worker {{ $labels.instance }}."
      - alert: HeadraceWorkerCutOff
        # Such a worker stops its tasks, and their metrics vanish, so no other rule can see it.
        expr: kafka_connect_last_heartbeat_age_seconds{job="headrace"} > 60
        for: 4m
        labels: {severity: critical}
        annotations:
          summary: "The worker {{ $labels.instance }} has not reached Kafka for {{ $value | humanizeDuration }}."
      - alert: HeadraceTaskFailed
        expr: kafka_connect_task_status{status="failed"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Task {{ $labels.task }} of {{ $labels.connector }} has failed."
      - alert: HeadraceOutage
        expr: >-
          headrace_outage == 1
          and on (connector, task) kafka_connect_task_status{status="running"}
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is waiting for Jira to answer again."
      - alert: HeadraceBehind
        expr: >-
          headrace_lag_seconds > 600
          and on (connector, task) kafka_connect_task_status{status="running"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is {{ $value | humanizeDuration }} behind."
      - alert: HeadraceLoadStalled
        expr: >-
          changes(headrace_items_done[15m]) == 0
          and headrace_phase == 1
          and on (connector, task) kafka_connect_task_status{status="running"}
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The load of {{ $labels.connector }} is not advancing."
      - alert: HeadraceReconciliationOverdue
        expr: >-
          headrace_last_reconciliation_age_seconds > 86400
          and headrace_lag_seconds
          and on (connector, task) kafka_connect_task_status{status="running"}
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} has not looked for deletions in {{ $value | humanizeDuration }}."
      - alert: HeadraceDeletionsHeld
        expr: headrace_held_deletions > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} holds back {{ $value }} deletions of {{ $labels.stream }}."
      - alert: HeadraceUnreadableIssues
        expr: headrace_unreadable_issues > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Jira fails to serve {{ $value }} issues to {{ $labels.connector }}."
      - alert: HeadraceStreamSkipped
        expr: headrace_stream_skipped == 1
        for: 1h
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.connector }} skips the stream {{ $labels.stream }}."
      - alert: HeadraceThrottled
        # A wait is counted whole as it begins, and can last 65 minutes, so the window must be longer than that.
        expr: rate(headrace_throttled_seconds_total[70m]) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} spends most of its time waiting for a rate limit."
      - alert: HeadraceQueueStuck
        expr: >-
          min_over_time(headrace_queue_bytes[10m]) > 0
          and rate(headrace_records_total[10m]) == 0
          and on (connector, task) kafka_connect_task_status{status="running"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Kafka is taking no records from {{ $labels.connector }}."
      - alert: HeadracePayloadRetries
        expr: rate(headrace_payload_retries_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} keeps failing to read or store a payload."
      - alert: HeadraceLedgerLarge
        expr: sum by (connector) (headrace_ledger_bytes) >= 50 * 1024 * 1024
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The ledger of {{ $labels.connector }} takes {{ $value | humanize1024 }}B."
