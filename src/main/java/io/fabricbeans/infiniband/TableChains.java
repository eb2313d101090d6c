package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs chains of requests side by side, each with one in flight. An answer only queues the next
 * request of its chain, and {@link #advance} sends it. So no request is sent while a sweep drives
 * the port.
 */
final class TableChains {
  /**
   * In haste this many windows of requests are queued, so that the window stays full between turns.
   */
  private static final int WINDOWS_IN_HASTE = 8;

  private record Question(Supplier<TableRequests.Get> get, Consumer<@Nullable Block> then) {}

  private final MadScheduler scheduler;
  private final boolean inHaste;
  private final int mostInFlight;
  private final Deque<Runnable> unbegun = new ArrayDeque<>();
  private final Deque<Question> next = new ArrayDeque<>();
  private int inFlight;

  /** Takes half of a window of this size, or in haste all of it. */
  TableChains(MadScheduler scheduler, int window, boolean inHaste) {
    this.scheduler = scheduler;
    this.inHaste = inHaste;
    this.mostInFlight = inHaste ? WINDOWS_IN_HASTE * window : Math.max(1, window / 2);
  }

  /** Adds a chain, which {@code beginning} starts by asking something. */
  void add(Runnable beginning) {
    unbegun.add(beginning);
  }

  /**
   * Asks the next question of a chain, which ends if no answer comes.
   *
   * @param then takes the answer, or null if the subnet administrator has no such record
   */
  void ask(Supplier<TableRequests.Get> get, Consumer<@Nullable Block> then) {
    next.add(new Question(get, then));
  }

  /** Takes a turn, which waits only in haste and while replies flow. Tells whether any came. */
  boolean advance() throws FabricException {
    while (inFlight < mostInFlight && !(next.isEmpty() && unbegun.isEmpty())) {
      if (next.isEmpty()) {
        unbegun.remove().run();
      } else {
        send(next.remove());
      }
    }
    int queued = inFlight;
    boolean flowing = inHaste;
    while (flowing && inFlight > queued / 4) {
      flowing = scheduler.awaitOne();
    }
    return inFlight < queued || scheduler.pump();
  }

  boolean over() {
    return inFlight == 0 && next.isEmpty() && unbegun.isEmpty();
  }

  private void send(Question question) {
    TableRequests.Get get = question.get().get();
    Request request = get.request();
    inFlight++;
    scheduler.submit(
        request
            .inBackground()
            .then(
                reply -> {
                  inFlight--;
                  question.then().accept(reply.at(get.offset()));
                })
            .otherwise(
                failure -> {
                  inFlight--;
                  if (request.status() == Mad.STATUS_NO_RECORDS) {
                    question.then().accept(null);
                  }
                }));
  }
}
