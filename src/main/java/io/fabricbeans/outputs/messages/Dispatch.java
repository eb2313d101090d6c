package io.fabricbeans.outputs.messages;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.CoalescingTask;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import io.fabricbeans.state.StateStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One receiver's outbox, and when to try it. Its own thread sends, so it keeps nothing waiting. */
final class Dispatch {
  private static final Logger LOG = System.getLogger(Dispatch.class.getName());
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

  /** More messages than this that wait become one summary. */
  private static final int MOST_SINGLY = 5;

  private static final int MOST_PER_MINUTE = 10;

  private final String name;
  private final StateStore store;
  private final SteadyClock clock;
  private final CoalescingTask sending;
  private final Object oneAtATime = new Object();

  private MessageReceiver receiver;
  private Sender sender;
  private MessageOutbox outbox;
  private boolean repeats;
  private boolean retired;
  private final Deque<Instant> sentAt = new ArrayDeque<>();
  private Instant repeatAt = Instant.MIN;
  private Instant retryAt = Instant.MIN;
  private Duration retry = FIRST_RETRY;
  private @Nullable String trouble;

  Dispatch(MessageReceiver receiver, Sender sender, StateStore store, SteadyClock clock) {
    this.name = receiver.name();
    this.receiver = receiver;
    this.sender = sender;
    this.store = store;
    this.clock = clock;
    this.outbox = store.outbox(name);
    this.sending = new CoalescingTask("messages-" + name, this::sendWhatIsDue);
  }

  /** New settings may be the cure, so they are tried at once. */
  synchronized void use(MessageReceiver other, Sender from) {
    receiver = other;
    sender = from;
    retryAt = Instant.MIN;
    repeatAt = Instant.MIN;
    trouble = null;
    retired = false;
  }

  synchronized boolean inUse() {
    return !retired;
  }

  /** Puts what is news to the receiver into its outbox. */
  synchronized void offer(OpenAlerts all) {
    OpenAlerts open = all.without(name);
    keep(receiver.next(new AlertNews(outbox, open, receiver.lowest(), clock.wall())));
    repeats = receiver.repeats(open.monitor());
  }

  /** Has its own thread send what is due. */
  void wake() {
    sending.request();
  }

  synchronized ComponentHealth health() {
    if (trouble == null || retired) {
      return sending.health().working()
          ? new ComponentHealth(name, true, "sending")
          : sending.health();
    }
    int waiting = outbox.waiting().size();
    return new ComponentHealth(
        name,
        false,
        trouble + (waiting == 0 ? "" : "; " + Text.count(waiting, "change") + " not yet sent"));
  }

  void sendWhatIsDue() {
    synchronized (oneAtATime) {
      receiver().prepare();
      for (Message message = due(); message != null; message = due()) {
        try {
          receiver().send(message);
          sent(message, null);
        } catch (DeliveryException e) {
          if (e.partly()) {
            sent(message, e.getMessage());
          } else {
            failed(e);
          }
        }
      }
    }
  }

  /** Begins no further message, unless it is given a receiver again. */
  synchronized void retire() {
    retired = true;
  }

  /** Lets a message that is under way arrive, which would else be sent again after a restart. */
  void close() throws InterruptedException {
    retire();
    sending.finish();
  }

  private synchronized MessageReceiver receiver() {
    return receiver;
  }

  private synchronized @Nullable Message due() {
    Instant now = clock.instant();
    List<AlertChange> waiting = outbox.waiting();
    if (retired || store.takenOver() || now.isBefore(retryAt)) {
      return null;
    }
    if (repeats) {
      return waiting.isEmpty() && now.isBefore(repeatAt)
          ? null
          : new Message(sender, waiting, false, outbox.told(), clock.wall());
    }
    sentAt.removeIf(time -> !now.isBefore(time.plus(MINUTE)));
    if (waiting.isEmpty() || sentAt.size() >= MOST_PER_MINUTE) {
      return null;
    }
    boolean summary = waiting.stream().map(AlertChange::at).distinct().count() > MOST_SINGLY;
    List<AlertChange> changes =
        waiting.stream().filter(each -> summary || each.at().equals(waiting.get(0).at())).toList();
    return new Message(sender, changes, summary, List.of(), clock.wall());
  }

  private synchronized void sent(Message message, @Nullable String flaw) {
    keep(outbox.delivered(message.changes()));
    if (!repeats) {
      sentAt.add(clock.instant());
    }
    repeatAt = clock.instant().plus(MINUTE);
    retry = FIRST_RETRY;
    report(flaw);
  }

  private synchronized void failed(DeliveryException failure) {
    retryAt = clock.instant().plus(Collections.max(List.of(retry, failure.retryAfter())));
    retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
    report(failure.getMessage());
  }

  private void report(@Nullable String now) {
    if (!Objects.equals(now, trouble)) {
      LOG.log(
          now == null ? Level.INFO : Level.WARNING,
          () -> name + ": " + (now == null ? "messages arrive again" : now));
    }
    trouble = now;
  }

  private void keep(MessageOutbox next) {
    if (!next.equals(outbox)) {
      outbox = next;
      store.saveOutbox(name, next);
    }
  }
}
