package io.fabricbeans.health.audit;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the adapters that no host check can cover. */
final class NameAudit {
  private NameAudit() {}

  static Stream<AuditFinding> findings(Shape shape) {
    Naming names = shape.names();
    List<Guid> adapters =
        shape.switches().stream()
            .flatMap(guid -> shape.served(guid).stream())
            .map(PortId::node)
            .distinct()
            .filter(guid -> shape.node(guid).kind() == NodeKind.HCA)
            .toList();
    Tally<String> spoken = Tally.of(adapters.stream().filter(names::namesItsHost).map(names::name));
    List<Guid> unnamed =
        adapters.stream()
            .filter(guid -> names.host(guid) == null && names.claim(guid) == null)
            .toList();
    List<Guid> repeated =
        adapters.stream().filter(guid -> spoken.count(names.name(guid)) > 1).toList();
    Function<Guid, String> socket =
        guid ->
            names.show(
                shape.node(guid).ports().stream()
                    .map(Port::peer)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow());
    List<Guid> all = Text.sorted(Stream.concat(unnamed.stream(), repeated.stream()), socket);
    if (all.isEmpty()) {
      return Stream.empty();
    }
    Tally<String> descriptions = Tally.of(all.stream().map(guid -> Text.oneLine(names.name(guid))));
    List<String> commonestFirst =
        descriptions.values().stream()
            .sorted(Comparator.comparing(descriptions::count).reversed())
            .toList();
    String text =
        Text.count(all.size(), "adapter")
            + " with a factory or repeated description, so that their hosts are not known: "
            + Text.some(
                commonestFirst, name -> descriptions.count(name) + " called \"" + name + "\"", 3)
            + ". They are cabled to "
            + Text.some(all, socket, 3);
    return Stream.of(
        new AuditFinding(
            AuditFinding.Kind.NAMES,
            text,
            all.stream().map(guid -> List.of(PortId.ofNode(guid))).toList()));
  }
}
