package io.fabricbeans.outputs.http.metrics;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Names;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each node stands in the fabric and in the room, as labels to join other series with. */
final class NodeMetrics {
  private record Subject(FabricReading fabric, Guid guid, Shape shape) {}

  private NodeMetrics() {}

  static void write(List<FabricReading> fabrics, OutputStream out) throws IOException {
    List<Subject> nodes =
        fabrics.stream().filter(FabricReading::current).flatMap(NodeMetrics::nodes).toList();
    new Family<>(nodes, each -> each.fabric().labels(each.guid()), out)
        .info("node", "A node's kind, host, rail, tier, pod and location", NodeMetrics::facts);
  }

  private static Stream<Subject> nodes(FabricReading fabric) {
    Shape shape = fabric.snapshot().inventory().asBuilt().shape();
    return shape.topology().nodes().keySet().stream().map(guid -> new Subject(fabric, guid, shape));
  }

  private static Labels facts(Subject each) {
    Names names = each.fabric().snapshot().names();
    Shape shape = each.shape();
    Node node = requireNonNull(shape.topology().nodes().get(each.guid()));
    // An adapter is on the rail of the leaf that it is cabled to.
    Stream<Guid> leaves =
        node.isSwitch()
            ? Stream.of(node.guid())
            : node.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .map(PortId::node);
    return Labels.of(
        "host", text(names.host(node.guid())),
        "kind", node.kind().label().toLowerCase(Locale.ROOT),
        "location", text(names.location(node.guid())),
        "pod", text(shape.podOf(node.guid())),
        "rail", text(leaves.map(shape::rail).filter(Objects::nonNull).findFirst().orElse(null)),
        "tier", text(shape.tierOf(node.guid())));
  }

  private static String text(@Nullable Object value) {
    return Text.oneLine(Objects.toString(value, ""));
  }
}
