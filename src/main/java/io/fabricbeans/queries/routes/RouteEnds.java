package io.fabricbeans.queries.routes;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where one route begins and is to end: each a port of an adapter or router, or a whole switch. */
record RouteEnds(PortId from, PortId to) {
  private static final int MOST_ADAPTERS = 64;

  /** Of two hosts with several adapters, each is paired with the one on its rail. */
  static List<RouteEnds> between(Snapshot snapshot, String from, String to) {
    List<PortId> sources = ports(snapshot, from);
    List<PortId> targets = ports(snapshot, to);
    Names names = snapshot.names();
    if (sources.size() == 1 || targets.size() == 1) {
      return sources.stream()
          .flatMap(source -> targets.stream().map(target -> new RouteEnds(source, target)))
          .toList();
    }
    List<RouteEnds> pairs = new ArrayList<>();
    boolean namedAlike =
        devices(names, sources).containsAll(devices(names, targets))
            || devices(names, targets).containsAll(devices(names, sources));
    for (int n = 0; n < sources.size(); n++) {
      PortId source = sources.get(n);
      Stream<PortId> partner =
          namedAlike && devices(names, sources).size() == sources.size()
              ? targets.stream().filter(target -> names.device(target).equals(names.device(source)))
              : targets.stream().skip(n);
      partner.findFirst().ifPresent(target -> pairs.add(new RouteEnds(source, target)));
    }
    return pairs;
  }

  private static Set<String> devices(Names names, List<PortId> ports) {
    return ports.stream().map(names::device).collect(Collectors.toSet());
  }

  private static List<PortId> ports(Snapshot snapshot, String target) {
    Inventory inventory = snapshot.inventory();
    Selection selection = snapshot.targets().resolve(target);
    Names names = inventory.names();
    List<PortId> ports =
        Stream.concat(
                selection.nodes().stream().flatMap(node -> inventory.portsOf(node).stream()),
                selection.ports().stream())
            .map(port -> inventory.isSwitch(port.node()) ? PortId.ofNode(port.node()) : port)
            .distinct()
            .sorted()
            .toList();
    long things =
        ports.stream()
            .map(
                port ->
                    requireNonNullElse(names.host(port.node()), "" + port.node())
                        .toLowerCase(Locale.ROOT))
            .distinct()
            .count();
    if (things != 1 || ports.size() > MOST_ADAPTERS) {
      throw new IllegalArgumentException(
          "each end of a path must be one host, node or port, but '"
              + Text.oneLine(target)
              + "' names several or none");
    }
    return Text.sorted(ports.stream(), names::device);
  }
}
