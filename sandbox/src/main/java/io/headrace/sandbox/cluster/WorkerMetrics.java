package io.headrace.sandbox.cluster;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;

/** What a worker shows over JMX. */
public final class WorkerMetrics implements AutoCloseable {
    private final JMXConnector jmx;

    public WorkerMetrics(Worker worker) throws IOException {
        this.jmx = worker.jmx();
    }

    /** One value from each of a connector's tasks that publishes the metric. */
    public List<Double> values(String connector, String metric) throws IOException, JMException {
        MBeanServerConnection server = jmx.getMBeanServerConnection();
        List<Double> values = new ArrayList<>();
        for (ObjectName bean :
                server.queryNames(new ObjectName("kafka.connect:type=plugins,connector=" + connector + ",*"), null)) {
            try {
                // Kafka logs a stack trace when it is asked for a metric that the bean lacks.
                if (Arrays.stream(server.getMBeanInfo(bean).getAttributes())
                        .noneMatch(info -> info.getName().equals(metric))) {
                    continue;
                }
                for (Attribute attribute :
                        server.getAttributes(bean, new String[] {metric}).asList()) {
                    values.add(((Number) attribute.getValue()).doubleValue());
                }
            } catch (InstanceNotFoundException e) {
                // Kafka registers a task's bean anew for each metric that the task adds. It counts as not there yet.
            }
        }
        return values;
    }

    public long sum(String connector, String metric) throws IOException, JMException {
        return values(connector, metric).stream().mapToLong(Double::longValue).sum();
    }

    /** The heap in use after a full collection. */
    public long liveHeapBytes() throws IOException {
        MemoryMXBean memory = ManagementFactory.getPlatformMXBean(jmx.getMBeanServerConnection(), MemoryMXBean.class);
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    @Override
    public void close() throws IOException {
        jmx.close();
    }
}
