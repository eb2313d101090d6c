package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds nodes and cables by their serial numbers, in any letter case and with or without S/N. */
public final class SerialNumbers {
  private static final Pattern LABEL = Pattern.compile("^(?:cable )?s/n:? *");
  private static final int SHORTEST_PART = 4;

  private final Inventory inventory;
  private final Function<PortId, @Nullable String> serialNumberAt;

  /** Made when first needed, since it takes a walk over the fabric. */
  private @Nullable Map<String, List<PortId>> index;

  /** {@code serialNumberAt} tells of the cable in a port, and for port 0 of the node. */
  public SerialNumbers(Inventory inventory, Function<PortId, @Nullable String> serialNumberAt) {
    this.inventory = inventory;
    this.serialNumberAt = serialNumberAt;
  }

  /** The nodes, or both ends of the cables, that have this number, or null if there are none. */
  @Nullable Selection find(String text) {
    // A host list is no serial number, and must not cost the walk.
    List<PortId> places = text.contains("[") || text.contains(",") ? null : index().get(key(text));
    return places == null
        ? null
        : new Selection(
            false,
            places.stream().filter(PortId::isNode).map(PortId::node).collect(Collectors.toSet()),
            places.stream().filter(place -> !place.isNode()).collect(Collectors.toSet()));
  }

  /** The ports, and as port 0 the nodes, whose number holds the text. */
  Stream<PortId> search(String text) {
    String part = key(text);
    return part.length() < SHORTEST_PART
        ? Stream.empty()
        : index().entrySet().stream()
            .filter(entry -> entry.getKey().contains(part))
            .flatMap(entry -> entry.getValue().stream())
            .sorted();
  }

  private static String key(String serial) {
    return LABEL.matcher(serial.strip().toLowerCase(Locale.ROOT)).replaceFirst("");
  }

  private Map<String, List<PortId>> index() {
    if (index == null) {
      index = new HashMap<>();
      for (Guid node : inventory.baseline().nodes().keySet()) {
        for (PortId place :
            Stream.concat(Stream.of(PortId.ofNode(node)), inventory.portsOf(node).stream())
                .toList()) {
          String serial = serialNumberAt.apply(place);
          if (serial != null) {
            List<PortId> places = index.computeIfAbsent(key(serial), unused -> new ArrayList<>(2));
            places.add(place);
            Stream.ofNullable(inventory.farEnd(place)).forEach(places::add);
          }
        }
      }
    }
    return index;
  }
}
