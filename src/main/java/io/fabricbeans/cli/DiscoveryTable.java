package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.cli.output.Table;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A discovery for people: a row for each cable, then a summary. */
record DiscoveryTable(Discovery discovery, Function<Guid, String> names) {
  private static final List<String> HEADINGS =
      List.of("NODE", "PORT", "LID", "PEER", "PORT", "LID", "RATE", "STATE", "NOTES");

  private Topology topology() {
    return discovery.survey().topology();
  }

  void write(Writer out) throws IOException {
    Comparator<Port> order =
        Comparator.comparing(
                (Port port) -> !requireNonNull(topology().node(port.id().node())).isSwitch())
            .thenComparing(port -> names.apply(port.id().node()))
            .thenComparing(Port::id);
    List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
    topology()
        .ports()
        .filter(port -> port.link().up())
        .filter(port -> port.peer() == null || order.compare(port, topology().peerOf(port)) < 0)
        .sorted(order)
        .forEach(port -> rows.add(row(port, topology().peerOf(port))));
    out.write(Table.unbroken(rows) + "\n" + summary() + "\n");
  }

  private List<String> row(Port port, @Nullable Port peer) {
    List<String> row = new ArrayList<>(end(port));
    List<String> notes = new ArrayList<>();
    if (peer == null) {
      row.addAll(List.of("-", "-", "-"));
      notes.add(topology().unresponsive().contains(port.id()) ? "no answer" : "not followed");
    } else {
      row.addAll(end(peer));
      LinkRate expected = port.link().enabled().bestWith(peer.link().enabled());
      LinkRate rate = requireNonNull(port.link().rate());
      if (expected != null && rate.known() && rate.dataGbps() < expected.dataGbps()) {
        notes.add("expected " + expected);
      }
      notes.addAll(errors(port, ""));
      notes.addAll(errors(peer, "peer "));
    }
    Port lagging = peer != null && port.link().active() ? peer : port;
    row.addAll(
        List.of(
            String.valueOf(port.link().rate()),
            lagging.link().state().toString(),
            String.join(", ", notes)));
    return row;
  }

  private List<String> end(Port port) {
    return List.of(
        Text.oneLine(names.apply(port.id().node())),
        Integer.toString(port.id().number()),
        Objects.toString(port.address().lid(), "-"));
  }

  private List<String> errors(Port port, String prefix) {
    CounterSample sample = discovery.survey().samples().get(port.id());
    if (sample == null) {
      return List.of(prefix + "counters unread");
    }
    return sample.layout().counters().stream()
        .filter(
            counter -> counter.kind() == Counter.Kind.ERROR && sample.exact(counter).signum() != 0)
        .map(
            counter ->
                prefix
                    + counter.label()
                    + (sample.saturated(counter) ? ">=" : "=")
                    + sample.exact(counter))
        .toList();
  }

  private String summary() {
    Attachment way = discovery.way();
    return String.format(
        Locale.ROOT,
        "%s%s through %s: %s, %s, %s and %s, in %.1f s and %s",
        way.simulated() ? "SIMULATED " : "",
        way.technology().label(),
        Text.oneLine(way.label()),
        Text.count(topology().count(NodeKind.SWITCH), "switch"),
        Text.count(topology().count(NodeKind.HCA), "adapter"),
        Text.count(topology().count(NodeKind.ROUTER), "router"),
        Text.count(topology().links().count(), "link"),
        discovery.took().toMillis() / 1000.0,
        Text.count(discovery.survey().mads(), "request"));
  }
}
