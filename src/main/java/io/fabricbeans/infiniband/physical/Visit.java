package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to one device, one at a time. An answer from a LID does not say whose it is, so a
 * visit begins and ends by asking who is there, and is void unless both times it was the device.
 *
 * <p>A reply may arrive on the thread of a sweep, where it is only put by. All else happens in
 * {@link #advance}.
 */
final class Visit {
  private static final int ATTEMPTS = 2;

  /** The subjects from here up are ports whose link is down, which refuse more. */
  private static final int DOWN = 256;

  private sealed interface Step {}

  private record Ask(Question question, int number, int subject, Consumer<Words> then)
      implements Step {}

  private record Do(Runnable action) implements Step {}

  final InspectedDevice device;
  final NodeMemory memory;

  private final Inspector inspector;
  private final boolean insist;
  private final Deque<Step> steps = new ArrayDeque<>();

  /** What the step in hand has added, which goes ahead of the older steps. */
  private final Deque<Step> added = new ArrayDeque<>();

  /** Not even a visit that insists asks these again, for each of the other ports. */
  private final Set<Question> lacking = EnumSet.noneOf(Question.class);

  private @Nullable Runnable outcome;
  private boolean inFlight;
  private int attempts;
  private int lapses;
  private int sent;

  Visit(Inspector inspector, InspectedDevice device, NodeMemory memory, boolean insist) {
    this.inspector = inspector;
    this.device = device;
    this.memory = memory;
    this.insist = insist;
  }

  /** Asks about the node. {@code then} runs only if an answer comes. */
  void ask(Question question, Consumer<Words> then) {
    ask(question, 0, true, then);
  }

  /** The same about a port or a tachometer. */
  void ask(Question question, int number, boolean up, Consumer<Words> then) {
    added.add(new Ask(question, number, up ? number : DOWN + number, then));
  }

  /** Runs {@code action} after what has been asked so far, and all that follows from that. */
  void next(Runnable action) {
    added.add(new Do(action));
  }

  /** Goes on only if the device is the one that answers at its LID. */
  void confirm() {
    ask(
        Question.IDENTITY,
        info -> {
          if (!device.answered(info.block())) {
            abandon();
          }
        });
  }

  /** How many questions have had neither an answer nor a refusal of their own. */
  int lapses() {
    return lapses;
  }

  int sent() {
    return sent;
  }

  /** Whether to ask what kinds of error a port has had. */
  boolean wantsDetailsOf(int port) {
    return insist || !inspector.inHaste() || device.mayHaveErrors(port);
  }

  long nowMillis() {
    return inspector.nowMillis();
  }

  boolean over() {
    return !inFlight && outcome == null && steps.isEmpty() && added.isEmpty();
  }

  /** Works up to the next request, and tells whether there was anything to do. */
  boolean advance() {
    boolean moved = false;
    while (!inFlight) {
      Runnable arrived = outcome;
      outcome = null;
      if (arrived != null) {
        arrived.run();
        moved = true;
      }
      while (!added.isEmpty()) {
        steps.addFirst(added.removeLast());
      }
      Step step = steps.peek();
      if (step == null || (step instanceof Ask ask && !inspector.hasRoomFor(ask.question()))) {
        return moved;
      }
      moved = true;
      take(steps.remove());
    }
    return moved;
  }

  private void take(Step step) {
    if (step instanceof Do todo) {
      todo.action().run();
    } else if (!device.reachable()) {
      abandon();
    } else if (step instanceof Ask ask) {
      Question question = ask.question();
      if (lacking.contains(question) || (!insist && memory.stillLacks(question, nowMillis()))) {
        lapses++;
      } else if (insist || !memory.stillRefuses(question, ask.subject(), nowMillis())) {
        send(ask);
      }
    }
  }

  /** The scheduler's own retries would count towards the node's record of losses. */
  private void send(Ask ask) {
    Question question = ask.question();
    Request request =
        question.to(device, ask.number()).inBackground().retriedIf(false).mayBeIgnored();
    inFlight = true;
    sent++;
    inspector.submit(
        request
            .then(
                reply -> {
                  Words answer = question.answerIn(reply);
                  land(request, () -> answered(ask, answer));
                })
            .otherwise(failure -> land(request, () -> failed(ask, failure, request.status()))));
  }

  private void land(Request request, Runnable next) {
    inspector.ended(request);
    inFlight = false;
    outcome = next;
  }

  private void answered(Ask ask, Words answer) {
    attempts = 0;
    memory.answered(ask.question(), ask.subject());
    ask.then().accept(answer);
  }

  private void failed(Ask ask, Failure failure, int status) {
    Question question = ask.question();
    if (failure == Failure.SILENT && ++attempts < ATTEMPTS) {
      added.add(ask);
      return;
    }
    attempts = 0;
    if (question == Question.IDENTITY) {
      abandon();
    } else if (failure == Failure.REFUSED && status == Mad.STATUS_INVALID_VALUE) {
      memory.refused(question, ask.subject(), nowMillis());
    } else {
      lapses++;
      if (failure != Failure.BUSY && failure != Failure.SKIPPED) {
        // The silence of a node that has died says nothing of what it can answer.
        if (failure == Failure.SILENT) {
          confirm();
        }
        next(() -> lacks(question));
      }
    }
  }

  private void lacks(Question question) {
    memory.lacks(question, nowMillis());
    lacking.add(question);
  }

  private void abandon() {
    steps.clear();
    added.clear();
  }
}
