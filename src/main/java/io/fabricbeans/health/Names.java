package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the nodes of a baseline are called, and which adapters make up each host. */
public final class Names {
  private final Baseline baseline;
  private final Map<Guid, String> nameMap;
  private final Map<String, List<Guid>> byName = new HashMap<>();
  private final SortedMap<String, List<Guid>> byHost = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<Guid, String> shown = new ConcurrentHashMap<>();

  public Names(Baseline baseline, Map<Guid, String> nameMap) {
    this.baseline = baseline;
    this.nameMap = nameMap;
    for (KnownNode node : baseline.nodes().values()) {
      byName.computeIfAbsent(key(name(node.guid())), unused -> new ArrayList<>(1)).add(node.guid());
      if (node.host() != null) {
        byHost.computeIfAbsent(node.host(), unused -> new ArrayList<>(1)).add(node.guid());
      }
    }
  }

  public Map<Guid, String> nameMap() {
    return nameMap;
  }

  /** From the node-name-map, else the description, else the GUID. Untrusted text. */
  public String name(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    String name = nameMap.getOrDefault(guid, node == null ? "" : node.description()).strip();
    return name.isEmpty() ? guid.toString() : name;
  }

  public @Nullable String host(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    return node == null ? null : node.host();
  }

  /** Each host with its adapters. */
  public SortedMap<String, List<Guid>> hosts() {
    return Collections.unmodifiableSortedMap(byHost);
  }

  /** The adapters of this host, in any letter case. */
  public List<Guid> adaptersOf(String host) {
    return List.copyOf(byHost.getOrDefault(host, List.of()));
  }

  /** The nodes with this name, in any letter case. */
  public List<Guid> named(String name) {
    return List.copyOf(byName.getOrDefault(key(name), List.of()));
  }

  /** The name on one line, with the GUID added where the name alone would not tell which node. */
  public String show(Guid guid) {
    return shown.computeIfAbsent(guid, this::unambiguous);
  }

  private String unambiguous(Guid guid) {
    String name = name(guid);
    boolean shared = byName.getOrDefault(key(name), List.of()).size() > 1;
    return Text.oneLine(name) + (shared ? " (" + guid + ")" : "");
  }

  public String show(PortId port) {
    return show(port.node()) + "[" + port.number() + "]";
  }

  /** Both ends: a switch before an adapter, and otherwise in order of name. */
  public String show(Link link) {
    String first = show(link.first());
    String second = show(link.second());
    boolean firstIsSwitch = isSwitch(link.first().node());
    boolean inOrder =
        firstIsSwitch == isSwitch(link.second().node())
            ? first.compareTo(second) <= 0
            : firstIsSwitch;
    return inOrder ? first + " <-> " + second : second + " <-> " + first;
  }

  private boolean isSwitch(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    return node != null && node.isSwitch();
  }

  private static String key(String name) {
    return Text.oneLine(name).toLowerCase(Locale.ROOT);
  }
}
