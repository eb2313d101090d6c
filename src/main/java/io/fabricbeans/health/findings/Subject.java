package io.fabricbeans.health.findings;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The one thing that a finding is about. */
public sealed interface Subject {
  Subject FABRIC = new OfFabric();

  /** The ports that stand for it. Port 0 stands for a whole node. */
  List<PortId> ports();

  /** What it is stored and identified by, which {@link #parse} reads. */
  String key();

  static Subject of(Guid node) {
    return new OfNode(node);
  }

  static Subject of(PortId port) {
    return port.isNode() ? of(port.node()) : new OfPort(port);
  }

  static Subject of(Link cable) {
    return new OfCable(cable);
  }

  /** The cable that is in this port, or that should be; else the port itself. */
  static Subject cableIn(Inventory inventory, PortId port) {
    Link link = inventory.linkAt(port);
    return link == null ? of(port) : of(link);
  }

  /**
   * The subject of a {@link #key}.
   *
   * @throws IllegalArgumentException if it is none
   */
  static Subject parse(String key) {
    if (key.equals(FABRIC.key())) {
      return FABRIC;
    }
    if (key.startsWith(OfHost.PREFIX)) {
      return new OfHost(key.substring(OfHost.PREFIX.length()));
    }
    List<PortId> ends =
        Stream.of(key.split("-", 2))
            .map(end -> end.split(":", 2))
            .map(
                parts ->
                    new PortId(
                        Guid.parse(parts[0])
                            .orElseThrow(() -> new IllegalArgumentException("no subject: " + key)),
                        parts.length == 1 ? 0 : Integer.parseInt(parts[1])))
            .toList();
    return ends.size() == 1 ? of(ends.get(0)) : of(new Link(ends.get(0), ends.get(1)));
  }

  /** The fabric as a whole, or the daemon. */
  record OfFabric() implements Subject {
    @Override
    public List<PortId> ports() {
      return List.of();
    }

    @Override
    public String key() {
      return "fabric";
    }
  }

  /** A host, whichever adapters it has. Its name is kept in small letters. */
  record OfHost(String name) implements Subject {
    private static final String PREFIX = "host:";

    public OfHost {
      name = name.toLowerCase(Locale.ROOT);
    }

    @Override
    public List<PortId> ports() {
      return List.of();
    }

    @Override
    public String key() {
      return PREFIX + name;
    }
  }

  /** A switch, an adapter or a router. */
  record OfNode(Guid guid) implements Subject {
    @Override
    public List<PortId> ports() {
      return List.of(PortId.ofNode(guid));
    }

    @Override
    public String key() {
      return guid.toString();
    }
  }

  /** One port, whatever is plugged into it. */
  record OfPort(PortId port) implements Subject {
    @Override
    public List<PortId> ports() {
      return List.of(port);
    }

    @Override
    public String key() {
      return port.node() + ":" + port.number();
    }
  }

  /** The cable between two ports. */
  record OfCable(Link link) implements Subject {
    @Override
    public List<PortId> ports() {
      return List.of(link.first(), link.second());
    }

    @Override
    public String key() {
      return of(link.first()).key() + "-" + of(link.second()).key();
    }
  }
}
