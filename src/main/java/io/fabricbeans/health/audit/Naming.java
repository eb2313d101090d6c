package io.fabricbeans.health.audit;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import org.jspecify.annotations.Nullable;

/** What nodes are called. Only what {@code show} gives is safe on one line. */
public interface Naming {
  String name(Guid guid);

  @Nullable String host(Guid guid);

  /** The host that an adapter itself gives, whatever the node-name-map calls it. */
  @Nullable String describedHost(Guid guid);

  /** The host that an adapter's description names, if that is not the one that it belongs to. */
  @Nullable String claim(Guid guid);

  /** False while a host reboots: its adapters keep their host, but have the factory's name. */
  boolean namesItsHost(Guid guid);

  /** The name, safe on one line, that stands for the whole director of this switch, if any does. */
  @Nullable String chassis(Guid chip);

  String show(Guid guid);

  String show(PortId port);

  String show(Link link);

  /** A port, or for port 0 its node. */
  default String showPlace(PortId place) {
    return place.isNode() ? show(place.node()) : show(place);
  }

  /** What tells an adapter from the others of its host, such as {@code mlx5_0}. May be empty. */
  String device(Guid guid);

  /** The same for one of its ports. */
  default String device(PortId port) {
    return (device(port.node()) + (port.number() == 1 ? "" : " port " + port.number())).strip();
  }
}
