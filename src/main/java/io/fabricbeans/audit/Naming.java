package io.fabricbeans.audit;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import org.jspecify.annotations.Nullable;

/** What nodes are called. Only what {@code show} gives is safe on one line. */
public interface Naming {
  String name(Guid guid);

  @Nullable String host(Guid guid);

  String show(Guid guid);

  String show(PortId port);

  String show(Link link);

  /** What tells an adapter from the others of its host, such as {@code mlx5_0}. May be empty. */
  default String device(Guid guid) {
    String[] words = Text.oneLine(name(guid)).split(" ", 2);
    return words.length == 2 && words[0].equals(host(guid)) ? words[1].strip() : "";
  }

  /** The same for one of its ports. */
  default String device(PortId port) {
    return (device(port.node()) + (port.number() == 1 ? "" : " port " + port.number())).strip();
  }
}
