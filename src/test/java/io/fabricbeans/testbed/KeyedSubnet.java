package io.fabricbeans.testbed;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.KeySettings;
import io.fabricbeans.infiniband.VendorKeys;
import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each simulated node keys of its own, and keeps their files as a subnet manager does. */
public final class KeyedSubnet {
  private static final List<String> KEY_FILES = List.of("guid2mkey", "guid2vskey", "guid2pmkey");

  /** Nodes that the files know nothing of. */
  public final Set<Guid> unlisted = new HashSet<>();

  private final Simulator sim;
  private final Topology topology;
  private final Path directory;
  private final Set<Long> everUsed = new HashSet<>();
  private int seed;

  public KeyedSubnet(Simulator sim, Topology topology, Path directory) throws IOException {
    this.sim = sim;
    this.topology = topology;
    this.directory = directory;
    sim.network().mKey(0, true);
    changeKeys();
    write();
  }

  public InfinibandSettings settings() throws FormatException {
    return InfinibandSettings.DEFAULT.keyedBy(
        new KeySettings(null, VendorKeys.NONE, List.of(new KeyDirectory(directory))));
  }

  public long key(Guid node, String file) {
    long key =
        new SplittableRandom(node.value() * 1000 + seed * 10L + KEY_FILES.indexOf(file)).nextLong();
    everUsed.add(key);
    return key;
  }

  /** At the nodes, and not yet in the files. */
  public void changeKeys() {
    seed++;
    for (Guid node : topology.nodes().keySet()) {
      sim.node(node)
          .mKey(key(node, "guid2mkey"))
          .vendorKey(key(node, "guid2vskey"))
          .performanceKey(key(node, "guid2pmkey"));
    }
  }

  public void write() throws IOException {
    for (String file : KEY_FILES) {
      write(file, port -> "0x%016x 0x%016x".formatted(guidOf(port), key(port.id().node(), file)));
    }
    write(
        "guid2lid",
        port -> "0x%016x 0x%04x 0x%2$04x".formatted(guidOf(port), sim.port(port.id()).lid()));
    write("neighbors", port -> end(port) + " " + end(topology.peerOf(port)));
  }

  private void write(String file, Function<Port, String> line) throws IOException {
    String text =
        topology
            .ports()
            .filter(port -> port.peer() != null)
            .filter(
                port ->
                    !unlisted.contains(port.id().node()) && !unlisted.contains(port.peer().node()))
            .map(port -> line.apply(port) + "\n\n")
            .distinct()
            .collect(Collectors.joining());
    Files.move(
        Files.writeString(directory.resolve(file + ".tmp"), text),
        directory.resolve(file),
        ATOMIC_MOVE);
  }

  private static long guidOf(Port port) {
    return port.address().portGuid().value();
  }

  private static String end(Port port) {
    return "0x%016x:%d".formatted(guidOf(port), port.id().number());
  }

  /** Those of the keys that some bytes hold: in hexadecimal, in decimal or as they are sent. */
  public List<Long> keysIn(byte[] bytes) {
    String raw = new String(bytes, StandardCharsets.ISO_8859_1);
    String text = raw.toLowerCase(Locale.ROOT);
    return everUsed.stream()
        .filter(
            key ->
                Stream.of(Long.toHexString(key), Long.toString(key), Long.toUnsignedString(key))
                        .anyMatch(text::contains)
                    || raw.contains(
                        new String(
                            ByteBuffer.allocate(8).putLong(key).array(),
                            StandardCharsets.ISO_8859_1)))
        .toList();
  }
}
