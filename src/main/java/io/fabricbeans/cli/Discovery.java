package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one discovery found, and through which way in. */
record Discovery(Attachment way, Survey survey, Duration took) {
  private static final int MAX_LISTED = 10;

  /** From the node-name-map, else the description, else the GUID. */
  Function<Guid, String> names(Map<Guid, String> nameMap) {
    return guid -> {
      String name =
          nameMap
              .getOrDefault(guid, requireNonNull(survey.topology().node(guid)).description())
              .strip();
      return name.isEmpty() ? guid.toString() : name;
    };
  }

  boolean complete() {
    return survey.topology().unresponsive().isEmpty();
  }

  /** Whether another way in leads to this same subnet. */
  boolean covers(Attachment other) {
    Guid port = Guid.parse(other.key()).orElse(null);
    return survey.topology().ports().anyMatch(each -> each.address().portGuid().equals(port));
  }

  /** What the reader must know in order not to take the result for more than it is. */
  Stream<String> warnings(Map<Guid, String> nameMap) {
    Topology topology = survey.topology();
    Function<PortId, String> show =
        port -> names(nameMap).apply(port.node()) + "[" + port.number() + "]";
    List<String> warnings = new ArrayList<>();
    if (way.technology() == Technology.INFINIBAND && survey.management().copied()) {
      warnings.add(
          "this is the subnet administrator's view, as of the manager's last sweep, and may be"
              + " partial");
    }
    if (!complete()) {
      warnings.add(
          (topology.keyless().isEmpty()
                  ? "nothing answered behind "
                  : "no answer, or no M_Key, behind ")
              + Text.some(topology.unresponsive().stream().sorted().toList(), show, MAX_LISTED));
    }
    topology
        .duplicates()
        .forEach(
            each ->
                warnings.add(
                    "a second node claims "
                        + each.guid()
                        + " behind "
                        + show.apply(each.behind())));
    if (survey.management().masters().isEmpty()) {
      warnings.add("no master subnet manager answered");
    }
    long unread =
        topology
            .ports()
            .filter(port -> port.peer() != null && !survey.samples().containsKey(port.id()))
            .count();
    if (unread > 0) {
      warnings.add("the counters of " + Text.count(unread, "linked port") + " could not be read");
    }
    return warnings.stream().map(warning -> way.label() + ": " + warning);
  }
}
