package io.fabricbeans.nagios.passive;

import java.util.function.BiPredicate;
import java.time.Duration;
import java.util.HashMap;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import io.fabricbeans.nagios.Service;
import io.fabricbeans.nagios.ServicePlan;
import java.util.Set;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;

/** Decides which verdicts one receiver needs: those that changed, and those that are due again. */
final class Timetable {
  /** What makes a verdict news. Its figures do not: they move with every poll. */
  private record Gist(Status status, int silenced, int findings, int causes) {
    static Gist of(Verdict verdict) {
      // A sum, since findings change places as their figures move.
      int causes =
          verdict.findings().stream()
              .mapToInt(each -> Objects.hash(each.status(), each.kind(), each.subjects()))
              .map(hash -> Long.hashCode(hash * 0x9E3779B97F4A7C15L))
              .sum();
      return new Gist(verdict.status(), verdict.silenced(), verdict.findings().size(), causes);
    }
  }

  private record Told(Gist gist, Instant at) {}

  private final ServicePlan plan;
  private final Map<Service, Told> told = new HashMap<>();

  Timetable(ServicePlan plan) {
    this.plan = plan;
  }

  /** Offers what is needed to {@code outbox}. What finds no room is offered again next time. */
  void offer(Map<Service, Verdict> verdicts, Instant now, BiPredicate<Result, Outbox.Urgency> outbox) {
    verdicts.forEach(
        (service, verdict) -> {
          Gist gist = Gist.of(verdict);
          Told last = told.get(service);
          boolean changed = last == null ? gist.status() != Status.OK : !last.gist().equals(gist);
          boolean due =
              last == null || Duration.between(last.at(), now).abs().compareTo(plan.intervalOf(service)) >= 0;
          Outbox.Urgency urgency =
              service.node() == null
                  ? Outbox.Urgency.CHECK
                  : changed ? Outbox.Urgency.HOST_CHANGE : Outbox.Urgency.ROUTINE;
          if ((changed || due) && outbox.test(new Result(service, verdict, now), urgency)) {
            told.put(service, new Told(gist, now));
          }
        });
  }

  void retain(Set<Service> services) {
    told.keySet().retainAll(services);
  }
}
