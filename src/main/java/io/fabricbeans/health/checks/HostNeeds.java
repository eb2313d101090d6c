package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Differences;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What a host needs besides sound cables: enough ports, at a rate, and a way off their leaves. */
final class HostNeeds {
  private final Situation situation;
  private final Inventory inventory;
  private final Map<Guid, Optional<Finding>> starved = new ConcurrentHashMap<>();

  HostNeeds(Situation situation) {
    this.situation = situation;
    this.inventory = situation.inventory();
  }

  /**
   * A finding for each port of an adapter that should have a link and has none. The other checks
   * may not name that port: they may blame the node that has taken its place, or know of no cable.
   */
  List<Finding> unlinked() {
    Differences differences = inventory.differences();
    return Stream.of(
            differences.missing().stream()
                .flatMap(guid -> inventory.baseline().cabledPorts(guid).stream()),
            differences.down().stream().flatMap(Link::ends),
            differences.moved().stream()
                .flatMap(Link::ends)
                .flatMap(
                    end ->
                        Stream.ofNullable(inventory.baseline().cableAt(end))
                            .map(cable -> cable.otherEnd(end))))
        .flatMap(ports -> ports)
        .filter(port -> !inventory.isSwitch(port.node()) && !inventory.hasPeer(port))
        .filter(port -> !inventory.replacedWithinItsHost(port.node()))
        .distinct()
        .map(
            port ->
                Finding.of(Kind.NO_LINK, Subject.of(port), Status.CRITICAL, "has no link")
                    .startedAt(situation.snapshot().since(port)))
        .toList();
  }

  List<Finding> unmet(String label, List<PortId> ports, LocalCheck.Demands demands) {
    List<Finding> findings = new ArrayList<>();
    List<PortId> serving = ports.stream().filter(situation::serves).toList();
    Integer least = demands.minActive();
    if (least != null && serving.size() < least) {
      String text =
          Text.oneLine(label)
              + ": "
              + Text.count(serving.size(), "port")
              + " active, fewer than "
              + least;
      findings.add(Finding.of(Kind.BELOW_DEMAND, Subject.FABRIC, Status.CRITICAL, text));
    }
    BigDecimal slowest = demands.minRateGbps();
    for (PortId port : serving) {
      LinkRate rate = requireNonNull(inventory.topology().port(port)).link().rate();
      if (slowest != null
          && rate != null
          && rate.known()
          && rate.nominalGbps() < slowest.doubleValue()) {
        findings.add(
            Finding.of(
                Kind.BELOW_DEMAND,
                Subject.cableIn(situation.inventory(), port),
                Status.CRITICAL,
                rate + ", below " + slowest + " Gb/s"));
      }
    }
    Differences differences = inventory.differences();
    if (!differences.down().isEmpty()
        || !differences.missing().isEmpty()
        || !differences.inactive().isEmpty()) {
      serving.stream()
          .filter(port -> !inventory.isSwitch(port.node()))
          .flatMap(port -> Stream.ofNullable(inventory.farEnd(port)))
          .map(PortId::node)
          .filter(inventory::isSwitch)
          .distinct()
          .forEach(
              leaf -> starved.computeIfAbsent(leaf, this::lostUplinks).ifPresent(findings::add));
    }
    return findings;
  }

  /**
   * A finding if the leaf has lost at least half of its uplinks. A silence of the leaf covers the
   * finding, and so do silences of all the lost uplinks.
   */
  private Optional<Finding> lostUplinks(Guid leaf) {
    List<PortId> uplinks = inventory.uplinks(leaf);
    List<PortId> lost = uplinks.stream().filter(port -> !situation.serves(port)).toList();
    if (lost.isEmpty() || 2 * lost.size() < uplinks.size()) {
      return Optional.empty();
    }
    boolean planned = lost.stream().map(situation::cableOf).allMatch(situation::silenced);
    String text = "has lost " + lost.size() + " of " + Text.count(uplinks.size(), "uplink");
    return Optional.of(
        Finding.of(Kind.LEAF_SHORT_OF_UPLINKS, Subject.of(leaf), Status.WARNING, text)
            .relatedTo(planned ? situation.cableOf(lost.get(0)) : List.of()));
  }
}
