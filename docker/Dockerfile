# A Connect worker with Headrace installed. From the repository's root:
#   mvn -q -DskipTests package && docker build -f docker/Dockerfile -t headrace .
FROM apache/kafka:4.4.0

USER root
COPY distribution/target/headrace-connectors-*.zip /tmp/headrace.zip
COPY sandbox/target/jmx_prometheus_javaagent.jar config/monitoring/jmx-exporter.yaml /opt/connect/
COPY config/worker.properties /tmp/shipped.properties
COPY docker/worker.properties /tmp/container.properties
RUN mkdir -p /opt/connect/plugins \
    && unzip -q /tmp/headrace.zip -d /opt/connect/plugins \
    && cat /tmp/shipped.properties /tmp/container.properties > /opt/connect/worker.properties \
    && rm /tmp/headrace.zip /tmp/shipped.properties /tmp/container.properties
USER appuser

ENV HEADRACE_BOOTSTRAP_SERVERS=kafka:19092 \
    KAFKA_HEAP_OPTS=-Xmx1g \
    KAFKA_OPTS=-javaagent:/opt/connect/jmx_prometheus_javaagent.jar=9404:/opt/connect/jmx-exporter.yaml \
    LOG_DIR=/tmp/logs
EXPOSE 8083 9404
HEALTHCHECK --interval=5s --start-period=2m CMD wget -qO- http://127.0.0.1:8083/health || exit 1
CMD ["/opt/kafka/bin/connect-distributed.sh", "/opt/connect/worker.properties"]
