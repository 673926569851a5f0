package io.headrace.ingest;

import io.headrace.ingest.settings.NameFilter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Why a job runs. */
public sealed interface Firing {
    /** The same in every task and after a restart, so that a job can name a run by it. */
    String id();

    /** When a schedule was due; for other firings, when this partition first took them up. */
    Instant time();

    /** The partitions asked for. A job whose partition covers several names narrows its work to these. */
    default NameFilter partitions() {
        return NameFilter.ALL;
    }

    default Parameters parameters() {
        return Parameters.NONE;
    }

    /** The zone in which {@link #time} has its day. */
    default ZoneId zone() {
        return ZoneOffset.UTC;
    }

    /** The start of a streaming job, or of a batch job that runs once or at every start. */
    record Start(Instant time) implements Firing {
        @Override
        public String id() {
            return "start";
        }
    }

    /** A turn of a job that runs at an interval. Tasks do not share these. */
    record Interval(Instant time) implements Firing {
        @Override
        public String id() {
            return "interval@" + time;
        }
    }

    record Scheduled(Schedule schedule, Instant time) implements Firing {
        @Override
        public String id() {
            return "schedule:" + schedule.name() + "@" + time;
        }

        @Override
        public NameFilter partitions() {
            return schedule.partitions();
        }

        @Override
        public Parameters parameters() {
            return schedule.parameters();
        }

        @Override
        public ZoneId zone() {
            return schedule.zone();
        }
    }

    record Triggered(Trigger trigger, Instant time) implements Firing {
        @Override
        public String id() {
            return "trigger:" + trigger.id();
        }

        @Override
        public NameFilter partitions() {
            return trigger.partitions();
        }

        @Override
        public Parameters parameters() {
            return trigger.parameters();
        }
    }

    /** A request to send a range again. An absent end is open. */
    record Resend(String requestId, Optional<Instant> from, Optional<Instant> to, Instant time) implements Firing {
        @Override
        public String id() {
            return "resend:" + requestId;
        }
    }
}
