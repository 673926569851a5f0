package io.headrace.simulator.jira;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a simulated site until the process is ended. */
public final class Main {
    private static final String USAGE = """
            Options:
              --deployment cloud|dc   default cloud
              --issues N              generated issues, default 1000
              --recorded DIR          serve recorded responses instead
              --port P                default any free one
              --bind ADDRESS          default 127.0.0.1
              --context-path /PATH
              --custom-fields N
              --text-bytes N          size of a description
              --seed N
              --edit-every-ms N       keep changing the site
              --latency               answer as slowly as a real site
              --anonymous             let anyone browse""";
    private static final Set<String> FLAGS = Set.of("--latency", "--anonymous");

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            System.out.println("Listening on " + start(options(args)).url());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            System.err.println(e.getMessage() + "\n" + USAGE);
            System.exit(2);
        }
        Thread.currentThread().join();
    }

    static Map<String, String> options(String... args) {
        Map<String, String> options = new HashMap<>();
        for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
            String name = rest.next();
            if (!USAGE.contains("  " + name + " ") && !USAGE.contains("  " + name + "\n")) {
                throw new IllegalArgumentException("Unknown option " + name);
            }
            if (!FLAGS.contains(name) && !rest.hasNext()) {
                throw new IllegalArgumentException(name + " needs a value");
            }
            options.put(name, FLAGS.contains(name) ? "" : rest.next());
        }
        return options;
    }

    static JiraServer start(Map<String, String> options) throws IOException {
        Deployment deployment = switch (options.getOrDefault("--deployment", "cloud")) {
            case "cloud" -> Deployment.CLOUD;
            case "dc" -> Deployment.DATA_CENTER;
            default -> throw new IllegalArgumentException("--deployment is cloud or dc");
        };
        String recorded = options.get("--recorded");
        JiraSimulator.Builder builder = JiraSimulator.builder(deployment)
                .seed(number(options, "--seed", 0))
                .customFields(number(options, "--custom-fields", 0))
                .textBytes(number(options, "--text-bytes", 400))
                .contextPath(options.getOrDefault("--context-path", ""));
        JiraSimulator jira = (recorded == null
                        ? builder.issues(number(options, "--issues", 1000))
                        : builder.recorded(Path.of(recorded)))
                .build();
        jira.behaviour().latencyModel(options.containsKey("--latency"));
        jira.accounts().anonymousBrowsing(options.containsKey("--anonymous"));
        JiraServer server = jira.serve(
                InetAddress.getByName(options.getOrDefault("--bind", "127.0.0.1")), number(options, "--port", 0));
        int period = number(options, "--edit-every-ms", 0);
        if (period > 0) {
            server.onClose(
                    new RandomEditor(jira, number(options, "--seed", 0)).start(Duration.ofMillis(period))::close);
        }
        return server;
    }

    private static int number(Map<String, String> options, String name, int byDefault) {
        String value = options.getOrDefault(name, Integer.toString(byDefault));
        if (!value.matches("\\d{1,9}")) {
            throw new IllegalArgumentException(name + " takes a whole number, not " + value);
        }
        return Integer.parseInt(value);
    }
}
