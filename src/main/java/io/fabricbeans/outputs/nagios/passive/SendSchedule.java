package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.outputs.nagios.ServicePlan;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides which verdicts one receiver needs: those that changed, and those that are due again. */
final class SendSchedule {
  /**
   * What makes a verdict news. A fabric's figures do not, as they move with every poll. A host's
   * do: they count its active ports.
   */
  private record Gist(Status status, int silenced, int findings, int causes, List<Metric> figures) {
    static Gist of(Service service, Verdict verdict) {
      // A sum, since findings change places as their figures move.
      int causes =
          verdict
              .findings()
              .mapToInt(each -> Objects.hash(each.status(), each.kind(), each.id()))
              .map(hash -> Long.hashCode(hash * 0x9E3779B97F4A7C15L))
              .sum();
      return new Gist(
          verdict.status(),
          verdict.silenced().size(),
          verdict.groups().size(),
          causes,
          service.node() == null ? List.of() : verdict.summary().metrics());
    }
  }

  private record Told(Gist gist, Instant at) {}

  private final ServicePlan plan;
  private final Map<Service, Told> told = new HashMap<>();

  SendSchedule(ServicePlan plan) {
    this.plan = plan;
  }

  /** Offers what is needed to {@code outbox}. What finds no room is offered again next time. */
  void offer(
      Map<Service, Verdict> verdicts, Instant now, BiPredicate<Result, Outbox.Urgency> outbox) {
    verdicts.forEach(
        (service, verdict) -> {
          Gist gist = Gist.of(service, verdict);
          Told last = told.get(service);
          boolean changed = last == null ? gist.status() != Status.OK : !last.gist().equals(gist);
          boolean due =
              last == null
                  || Duration.between(last.at(), now).compareTo(plan.intervalOf(service)) >= 0;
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
