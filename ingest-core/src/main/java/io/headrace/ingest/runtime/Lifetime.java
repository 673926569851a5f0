package io.headrace.ingest.runtime;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Owns a task's threads and resources, and ends them all in under two seconds. */
final class Lifetime {
    private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);
    private static final Duration WAIT_FOR_JOBS = Duration.ofSeconds(1);
    private static final Duration WAIT_FOR_RESOURCES = Duration.ofMillis(500);

    private final String name;
    private final Consumer<Throwable> onFailure;
    private final @Nullable Map<String, String> loggingContext = MDC.getCopyOfContextMap();
    private final Set<Thread> threads = new HashSet<>();
    private final Set<AutoCloseable> cancellations = new HashSet<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final Map<String, ExecutorService> pools = new HashMap<>();
    private boolean ended;

    Lifetime(String name, Consumer<Throwable> onFailure) {
        this.name = name;
        this.onFailure = onFailure;
    }

    /** Does work on a new thread, unless the task has stopped. */
    synchronized void spawn(String purpose, Jobs.Step work) {
        if (!ended) {
            threads.add(start(purpose, () -> runReportingFailure(work)));
        }
    }

    /** Runs each step at once, on an idle thread or a new one. A step that throws fails the task. */
    synchronized Executor pool(String purpose) {
        return pools.computeIfAbsent(purpose, this::newPool);
    }

    private ExecutorService newPool(String purpose) {
        AtomicInteger count = new AtomicInteger();
        ExecutorService pool = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                worker -> pooledThread(purpose + "-" + count.incrementAndGet(), worker),
                (step, closed) -> {
                    throw new CancellationException("The task is stopping");
                });

        if (ended) {
            pool.shutdownNow();
        }
        return pool;
    }

    private synchronized Thread pooledThread(String purpose, Runnable worker) {
        Thread thread = newThread(purpose, () -> runReportingFailure(worker::run));
        threads.add(thread);
        return thread;
    }

    private void runReportingFailure(Jobs.Step work) {
        try {
            work.run();
        } catch (Throwable failure) {
            onFailure.accept(failure);
        } finally {
            synchronized (this) {
                threads.remove(Thread.currentThread());
            }
        }
    }

    synchronized JobContext.Hook onStop(AutoCloseable cancel) {
        if (ended) {
            start("cancel", () -> closeLogging(cancel));
        } else {
            cancellations.add(cancel);
        }
        return () -> withdraw(cancel);
    }

    private synchronized void withdraw(AutoCloseable cancel) {
        cancellations.remove(cancel);
    }

    synchronized void closeOnStop(AutoCloseable resource) {
        if (ended) {
            start("close", () -> closeLogging(resource));
        } else {
            resources.push(resource);
        }
    }

    /** Cancelling and closing can block on a dead network, so they too get threads that may be left behind. */
    void end() {
        List<Thread> ending = new ArrayList<>();
        List<AutoCloseable> open;
        synchronized (this) {
            if (ended) {
                return;
            }
            ended = true;
            cancellations.forEach(cancel -> ending.add(start("cancel", () -> closeLogging(cancel))));
            pools.values().forEach(ExecutorService::shutdownNow);
            threads.forEach(Thread::interrupt);
            ending.addAll(threads);
            open = List.copyOf(resources);
        }
        join(ending, WAIT_FOR_JOBS);
        join(List.of(start("close", () -> open.forEach(Lifetime::closeLogging))), WAIT_FOR_RESOURCES);
    }

    private Thread start(String purpose, Runnable body) {
        Thread thread = newThread(purpose, body);
        thread.start();
        return thread;
    }

    private Thread newThread(String purpose, Runnable body) {
        Thread thread = new Thread(
                () -> {
                    if (loggingContext != null) {
                        MDC.setContextMap(loggingContext);
                    }
                    body.run();
                },
                "headrace-" + name + "-" + purpose);
        thread.setDaemon(true);
        return thread;
    }

    private static void join(List<Thread> ending, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            for (Thread thread : ending) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                if (thread.isAlive()) {
                    LOG.warn("Thread {} is slow to stop, and is left to end by itself", thread.getName());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void closeLogging(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            LOG.warn("Could not release a resource of the stopped task", e);
        }
    }
}
