package io.fabricbeans.outputs.nagios.passive;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.runtime.Deadline;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Takes results to one receiver on threads of its own, and tries again until they arrive. */
final class ResultSender implements AutoCloseable {
  private static final Logger LOG = System.getLogger(ResultSender.class.getName());

  /** More than the hosts of a full subnet. */
  private static final int CAPACITY = 65_536;

  private record Refusal(Result result, String reason) {}

  private final Receiver receiver;
  private final Duration pause;
  private final Outbox outbox;
  private final Deadline deadline;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("passive-sender"));
  private final Map<Service, Refusal> refused = new LinkedHashMap<>();
  private volatile @Nullable String failure;

  /** {@code pause} lies between tries, and {@code longestTry} bounds each. */
  ResultSender(Receiver receiver, Duration pause, Duration longestTry) {
    this.deadline = new Deadline("passive-exchange", longestTry);
    this.receiver = receiver;
    this.pause = pause;
    this.outbox = new Outbox(CAPACITY, receiver.pace());
    threads.execute(this::dispatch);
  }

  String name() {
    return receiver.name();
  }

  boolean offer(Result result, Outbox.Urgency urgency) {
    return outbox.offer(result, urgency);
  }

  /** Stops minding that the receiver refuses services which are gone. */
  synchronized void retain(Set<Service> services) {
    refused.keySet().retainAll(services);
  }

  /** Whether the last try failed to reach the receiver. */
  boolean cutOff() {
    return failure != null;
  }

  synchronized ComponentHealth health() {
    String cause = failure;
    if (cause != null) {
      return new ComponentHealth(
          name(), false, cause + ", with " + Text.count(outbox.size(), "result") + " waiting");
    }
    if (refused.isEmpty()) {
      return new ComponentHealth(name(), true, "taking results");
    }
    Service first = Collections.min(refused.keySet(), Comparator.comparing(Service::toString));
    String more = refused.size() == 1 ? "" : " and " + (refused.size() - 1) + " more";
    String reason = requireNonNull(refused.get(first)).reason();
    return new ComponentHealth(
        name(), false, Text.oneLine("refuses " + first + more + ": " + reason));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void dispatch() {
    try {
      while (true) {
        if (cutOff()) {
          Thread.sleep(pause.toMillis());
        }
        Result next = outbox.take(pause);
        if (next == null) {
          retryOneRefused();
        } else {
          threads.execute(() -> send(next));
        }
      }
    } catch (InterruptedException | RejectedExecutionException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void send(Result result) {
    try {
      deadline.call(
          () -> {
            receiver.send(result);
            return result;
          },
          RefusedException.class);
      accepted(result);
    } catch (RefusedException e) {
      refused(new Refusal(result, String.valueOf(e.getMessage())));
    } catch (IOException | RuntimeException e) {
      report(
          e instanceof UnknownHostException
              ? "its name does not resolve"
              : Text.oneLine(Objects.requireNonNullElse(e.getMessage(), e.toString())));
      outbox.giveBack(result);
      return;
    }
    report(null);
    outbox.done(result);
  }

  private synchronized void report(@Nullable String cause) {
    if (cause != null && failure == null) {
      LOG.log(Level.WARNING, () -> name() + ": " + cause);
    } else if (cause == null && failure != null) {
      LOG.log(Level.INFO, () -> name() + " answers again");
    }
    failure = cause;
  }

  /**
   * A service that the receiver has learnt means a new configuration, with the others in it too.
   */
  private synchronized void accepted(Result result) {
    if (refused.remove(result.service()) != null && result.service().node() == null) {
      refused.values().forEach(refusal -> outbox.retry(refusal.result()));
    }
  }

  private synchronized void refused(Refusal refusal) {
    refused.remove(refusal.result().service());
    refused.put(refusal.result().service(), refusal);
  }

  /** They take turns, so a receiver that refuses thousands is asked no more often. */
  private synchronized void retryOneRefused() {
    refused.values().stream().findFirst().ifPresent(refusal -> outbox.retry(refusal.result()));
  }
}
