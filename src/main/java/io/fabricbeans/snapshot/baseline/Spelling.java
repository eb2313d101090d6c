package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes nodes, ports and cables on one line, and so that each is a target. */
public final class Spelling {
  private final Predicate<Guid> isSwitch;
  private final Function<Guid, String> ofNode;
  private final Map<Guid, String> shown = new ConcurrentHashMap<>();

  public Spelling(Predicate<Guid> isSwitch, Function<Guid, String> ofNode) {
    this.isSwitch = isSwitch;
    this.ofNode = ofNode;
  }

  public String show(Guid guid) {
    return shown.computeIfAbsent(guid, ofNode);
  }

  public String show(PortId port) {
    return show(port.node()) + "[" + port.number() + "]";
  }

  public String show(Link link) {
    return ends(link).stream().map(this::show).collect(Collectors.joining(" <-> "));
  }

  /** A switch before an adapter, and otherwise in order of name. */
  List<PortId> ends(Link link) {
    return link.ends()
        .sorted(
            Comparator.comparing((PortId end) -> !isSwitch.test(end.node()))
                .thenComparing(end -> show(end)))
        .toList();
  }
}
