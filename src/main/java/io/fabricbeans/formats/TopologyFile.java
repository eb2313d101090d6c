package io.fabricbeans.formats;

import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The topology format that {@code ibnetdiscover} writes and {@code ibsim} loads. */
public final class TopologyFile {
  private static final int MAX_MEBIBYTES = 128;

  private TopologyFile() {}

  /**
   * Reads {@code ibnetdiscover} output, or a cabling plan in the same form, of up to 128 MiB and a
   * million ports. Every cable is Active, with just its rate enabled. The origin is null unless the
   * file says from which adapter it was made.
   */
  public static Topology read(Path file) throws FormatException {
    TopologyParser parser = new TopologyParser();
    Line.forEach(file, MAX_MEBIBYTES, parser::accept);
    return parser.finish(file.toString());
  }

  /** The same from a stream, which is left open, and which an error calls {@code source}. */
  public static Topology read(String source, InputStream in) throws IOException, FormatException {
    TopologyParser parser = new TopologyParser();
    Line.forEach(source, in, MAX_MEBIBYTES, parser::accept);
    return parser.finish(source);
  }

  /** Writes switches, then adapters, then routers. */
  public static void write(Topology topology, Appendable out) throws IOException {
    new TopologyWriter(topology, out).write();
  }
}
