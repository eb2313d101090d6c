package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Finds all that a text could mean, where a target has to mean one thing. */
final class FabricSearch {
  private final Targets targets;
  private final Inventory inventory;
  private final Names names;
  private final NodeLookup lookup;

  FabricSearch(Targets targets, Inventory inventory) {
    this.targets = targets;
    this.inventory = inventory;
    this.names = inventory.names();
    this.lookup = new NodeLookup(inventory);
  }

  /** The ports, and as port 0 the nodes, with the best matches first. */
  Stream<PortId> find(String text) {
    return Stream.concat(named(text), nodesMatching(text).stream().map(PortId::ofNode));
  }

  private Stream<PortId> named(String target) {
    try {
      Selection selection = targets.single(target);
      return selection == null
          ? Stream.empty()
          : Text.sorted(selection.places().stream(), names::show).stream();
    } catch (IllegalArgumentException ambiguousOrNoSuchPort) {
      return Stream.empty();
    }
  }

  private Set<Guid> nodesMatching(String text) {
    String wanted = Names.key(text);
    Set<Guid> found = new LinkedHashSet<>(lookup.candidates(text));
    if (wanted.matches("\\d{1,9}|0x\\p{XDigit}{1,4}")) {
      int lid = wanted.startsWith("0x") ? Integer.decode(wanted) : Integer.parseInt(wanted);
      found.addAll(lookup.owners(lid));
      inventory.differences().missing().stream()
          .filter(guid -> inventory.addresses(guid).stream().anyMatch(address -> address.owns(lid)))
          .forEach(found::add);
    }
    // A search need not choose between two readings.
    for (String end : Targets.sides(text)) {
      for (Matcher port :
          List.of(Targets.WITH_PORT.matcher(end), Targets.IN_BRACKETS.matcher(end))) {
        if (port.matches()) {
          found.addAll(lookup.candidates(port.group(1).strip()));
        }
      }
    }
    found.addAll(targets.listed(text));
    boolean hex = wanted.matches("(0x)?\\p{XDigit}{4,16}");
    inventory.baseline().nodes().values().stream()
        .filter(
            node ->
                Names.key(names.name(node.guid())).contains(wanted)
                    || Names.key(node.description()).contains(wanted)
                    || (hex
                        && Stream.concat(
                                Stream.of(node.guid()),
                                inventory.addresses(node.guid()).stream().map(Address::portGuid))
                            .anyMatch(guid -> guid.toString().contains(wanted))))
        .map(KnownNode::guid)
        .sorted(Comparator.comparing(names::name).thenComparing(Comparator.naturalOrder()))
        .forEach(found::add);
    return found;
  }
}
