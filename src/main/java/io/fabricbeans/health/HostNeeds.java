package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  List<Finding> unmet(String label, List<PortId> ports, LocalCheck.Demands demands) {
    List<Finding> findings = new ArrayList<>();
    List<PortId> serving = ports.stream().filter(this::serves).toList();
    Integer least = demands.minActive();
    if (least != null && serving.size() < least) {
      String text =
          Text.oneLine(label)
              + ": "
              + Text.count(serving.size(), "port")
              + " active, fewer than "
              + least;
      findings.add(
          new Finding(
              Status.CRITICAL,
              "few",
              text,
              null,
              ports.stream().map(List::of).toList(),
              Set.of(),
              0));
    }
    BigDecimal slowest = demands.minRateGbps();
    for (PortId port : serving) {
      LinkRate rate = requireNonNull(inventory.topology().port(port)).link().rate();
      if (slowest != null
          && rate != null
          && rate.known()
          && rate.nominalGbps() < slowest.doubleValue()) {
        findings.add(
            Finding.about(
                situation.cableOf(port),
                Status.CRITICAL,
                "slow",
                inventory.showCable(port) + ": " + rate + ", below " + slowest + " Gb/s",
                null));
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

  private Optional<Finding> lostUplinks(Guid leaf) {
    List<Port> uplinks = inventory.asBuilt().shape().uplinks(leaf);
    List<List<PortId>> lost =
        uplinks.stream()
            .map(Port::id)
            .filter(port -> !serves(port))
            .map(situation::cableOf)
            .toList();
    String text =
        "its leaf "
            + situation.names().show(leaf)
            + " has lost "
            + lost.size()
            + " of "
            + Text.count(uplinks.size(), "uplink");
    return lost.isEmpty() || 2 * lost.size() < uplinks.size()
        ? Optional.empty()
        : Optional.of(new Finding(Status.WARNING, "uplinks", text, null, lost, Set.of(), 0));
  }

  private boolean serves(PortId id) {
    Port port = inventory.topology().port(id);
    return port != null && (port.link().active() || situation.comingUp(id));
  }
}
