# For the Prometheus JMX exporter, as an agent of each Connect worker:
#   KAFKA_OPTS=-javaagent:jmx_prometheus_javaagent.jar=9404:jmx-exporter.yaml
includeObjectNames:
  - "kafka.connect:type=plugins,*"
  - "kafka.connect:type=connector-task-metrics,*"
  - "kafka.connect:type=connect-coordinator-metrics,*"
rules:
  # If other plugins on the worker publish plugin metrics, narrow the connector's name in these two patterns.
  - pattern: 'kafka.connect<type=plugins, connector="?(.+?)"?, task=(\d+)(?:, (\w+)="?(.+?)"?)?><>([a-z-]+-total):'
    name: headrace_$5
    type: COUNTER
    labels: {connector: $1, task: $2, $3: $4}
  - pattern: 'kafka.connect<type=plugins, connector="?(.+?)"?, task=(\d+)(?:, (\w+)="?(.+?)"?)?><>([a-z-]+):'
    name: headrace_$5
    type: GAUGE
    labels: {connector: $1, task: $2, $3: $4}
  - pattern: 'kafka.connect<type=connector-task-metrics, connector="?(.+?)"?, task=(\d+)><>status: (\w+)'
    name: kafka_connect_task_status
    type: GAUGE
    value: 1
    labels: {connector: $1, task: $2, status: $3}
  - pattern: 'kafka.connect<type=connect-coordinator-metrics, .+><>last-heartbeat-seconds-ago:'
    name: kafka_connect_last_heartbeat_age_seconds
    type: GAUGE
