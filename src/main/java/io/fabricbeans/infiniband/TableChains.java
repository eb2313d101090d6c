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
 * Runs chains of requests side by side, each with one in flight. An answer may arrive on the thread
 * of a sweep, where the next request of its chain is only put by. So a sweep has the port to
 * itself.
 */
final class TableChains {
  private record Question(Supplier<TableRequests.Get> get, Consumer<@Nullable Block> then) {}

  private final MadScheduler scheduler;
  private final int mostInFlight;
  private final Deque<Runnable> unbegun = new ArrayDeque<>();
  private final Deque<Question> next = new ArrayDeque<>();
  private int inFlight;

  TableChains(MadScheduler scheduler, int mostInFlight) {
    this.scheduler = scheduler;
    this.mostInFlight = mostInFlight;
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

  /** Does what can be done without waiting, and tells whether anything had arrived. */
  boolean advance() throws FabricException {
    while (inFlight < mostInFlight && !(next.isEmpty() && unbegun.isEmpty())) {
      if (next.isEmpty()) {
        unbegun.remove().run();
      } else {
        send(next.remove());
      }
    }
    return scheduler.pump();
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
