package io.fabricbeans.outputs.http.page;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes, ports and hosts that a line may name. They are gathered from the data that the line
 * was made of, and never from its words. {@link #link} then only finds where each of them stands.
 */
final class Mentions {
  /** A longer host list would not fit into the address of a search. */
  private static final int LONGEST_LINK = 1000;

  /**
   * A piece of a line: plain text, or the name of something that has a page.
   *
   * @param place the node or port that the text names
   * @param hosts true if the text names hosts with several adapters, which a search then lists
   */
  record Fragment(String text, @Nullable Place place, @Nullable Boolean hosts) {
    static Fragment plain(String text) {
      return new Fragment(text, null, null);
    }
  }

  private final Inventory inventory;
  private final Names names;
  private final Set<PortId> withCables = new HashSet<>();
  private final Map<String, Fragment> bySpelling = new HashMap<>();
  private final NavigableSet<Integer> lengths = new TreeSet<>();

  Mentions(Snapshot snapshot) {
    this.inventory = snapshot.inventory();
    this.names = snapshot.names();
    snapshot.managers().all().forEach(manager -> node(manager.node()));
  }

  /** Adds what the findings are about, who suffers from them, and what else they name. */
  Mentions findings(List<Finding> findings) {
    for (Finding finding : findings) {
      finding.ports().forEach(this::withItsCables);
      finding.mentioned().forEach(this::port);
      finding.hosts(names).forEach(this::host);
    }
    findings.stream().map(Finding::sufferers).distinct().forEach(this::adapters);
    // A group lists the hosts of all its members, or of those with which the same is wrong.
    adapters(findings.stream().flatMap(Finding::ports).map(PortId::node).toList());
    adapters(findings.stream().flatMap(each -> each.sufferers().stream()).toList());
    findings.stream()
        .collect(
            Collectors.groupingBy(
                Finding::detail, Collectors.flatMapping(Finding::nodes, Collectors.toSet())))
        .values()
        .forEach(this::adapters);
    return this;
  }

  /**
   * Adds a port with the cable that is in it and the one that should be. A whole node brings all
   * its ports.
   */
  void withItsCables(PortId port) {
    if (!withCables.add(port)) {
      return;
    }
    port(port);
    if (port.isNode()) {
      inventory.portsOf(port.node()).forEach(this::withItsCables);
    } else {
      Stream.ofNullable(inventory.farEnd(port)).forEach(this::port);
      Stream.ofNullable(inventory.baseline().cableAt(port))
          .flatMap(expected -> expected.link().ends())
          .forEach(this::port);
    }
  }

  private void port(PortId port) {
    node(port.node());
    if (!port.isNode()) {
      add(names.show(port), Place.of(port, names));
    }
  }

  void node(Guid guid) {
    if (inventory.baseline().nodes().containsKey(guid)
        && add(guid.toString(), Place.of(guid, names))) {
      add(names.show(guid), Place.of(guid, names));
      Stream.of(names.host(guid), names.claim(guid)).filter(Objects::nonNull).forEach(this::host);
    }
  }

  /** Adds the hosts as one host list, such as {@code gpu[07-08]}. */
  void hosts(Collection<String> hosts) {
    String list = HostList.compress(hosts);
    if (hosts.size() == 1) {
      host(list);
    } else if (list.length() <= LONGEST_LINK) {
      add(list, null);
    }
  }

  private void adapters(Collection<Guid> adapters) {
    adapters.forEach(this::node);
    hosts(adapters.stream().map(names::host).filter(Objects::nonNull).distinct().toList());
  }

  private void host(String name) {
    List<Guid> adapters = names.adaptersOf(name);
    if (!adapters.isEmpty()) {
      add(Text.oneLine(name), adapters.size() == 1 ? Place.of(adapters.get(0), names) : null);
    }
  }

  /** Returns whether the spelling is new. One that has no place is searched for as hosts. */
  private boolean add(String spelling, @Nullable Place place) {
    if (spelling.isEmpty() || bySpelling.containsKey(spelling)) {
      return false;
    }
    bySpelling.put(spelling, new Fragment(spelling, place, place == null ? true : null));
    lengths.add(spelling.length());
    return true;
  }

  /** The line in fragments, which give the line again if they are put together. */
  List<Fragment> link(String untrusted) {
    String line = Text.oneLine(untrusted);
    List<Fragment> fragments = new ArrayList<>();
    int plainFrom = 0;
    int at = 0;
    while (at < line.length()) {
      Fragment name = inAName(line, at - 1) ? null : longestAt(line, at);
      if (name == null) {
        at++;
      } else {
        fragments.add(Fragment.plain(line.substring(plainFrom, at)));
        fragments.add(name);
        at += name.text().length();
        plainFrom = at;
      }
    }
    fragments.add(Fragment.plain(line.substring(plainFrom)));
    return fragments.stream().filter(each -> !each.text().isEmpty()).toList();
  }

  /** The ports that a line links to. Port 0 stands for a whole node. */
  static Stream<PortId> portsIn(List<Fragment> line) {
    return line.stream()
        .flatMap(each -> Stream.ofNullable(each.place()))
        .map(place -> new PortId(place.guid(), place.port()));
  }

  private @Nullable Fragment longestAt(String line, int start) {
    for (int length : lengths.headSet(line.length() - start, true).descendingSet()) {
      Fragment name = bySpelling.get(line.substring(start, start + length));
      if (name != null && !inAName(line, start + length)) {
        return name;
      }
    }
    return null;
  }

  /** Keeps {@code leaf1} from being found in {@code leaf10} or in {@code old-leaf1}. */
  private static boolean inAName(String line, int index) {
    return index >= 0
        && index < line.length()
        && (Character.isLetterOrDigit(line.charAt(index)) || "_-".indexOf(line.charAt(index)) >= 0);
  }
}
