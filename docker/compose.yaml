# Kafka, a worker with Headrace, a simulated Jira, Prometheus and Grafana. See docs/install.md.
name: headrace

services:
  kafka:
    image: apache/kafka:4.4.0
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: nc -z 127.0.0.1 19092
      interval: 3s
      retries: 40

  connect:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: headrace
    ports:
      - 127.0.0.1:8083:8083
    environment:
      JIRA_API_TOKEN: ${JIRA_API_TOKEN:-simulated-api-token}
    depends_on:
      kafka:
        condition: service_healthy

  jira:
    # The simulator needs only Java and Jackson, which the worker's image has.
    image: headrace
    pull_policy: never
    command: >-
      sh -c 'exec java -cp "/simulator:$$(echo /opt/connect/plugins/*/lib)/*" io.headrace.simulator.jira.Main
      --bind 0.0.0.0 --port 8080 --issues 20000 --latency --edit-every-ms 1000'
    volumes:
      - ../simulators/jira/target/classes:/simulator:ro
    healthcheck:
      test: nc -z 127.0.0.1 8080
    depends_on:
      - connect

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../config/monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    image: grafana/grafana:12.1.0
    ports:
      - 127.0.0.1:3000:3000
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/headrace.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/headrace.yaml:ro
      - ../config/monitoring/grafana-dashboard.json:/dashboards/headrace.json:ro
