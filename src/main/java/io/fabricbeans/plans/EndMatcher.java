package io.fabricbeans.plans;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Names;
import io.fabricbeans.health.Targets;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.plans.Mismatch.Cause;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the port that one end of a sheet's row means. It never guesses. */
final class EndMatcher {
  private static final String PORT = "(?:port|p)?[\\s#]*(\\d{1,3})(?:\\.0)?";
  private static final Pattern NUMBER = Pattern.compile("(?i)" + PORT);
  private static final Pattern CAGE =
      Pattern.compile("(?i)(?:port|p|sw|ib)?\\s*(?:1/)?(\\d{1,3})\\s*[/p]\\s*([12])");
  private static final Pattern ORDINAL = Pattern.compile("(?i)(?:hca\\s*)?" + PORT);
  private static final Pattern WITH_PORT =
      Pattern.compile("(?i)(.+?)(?:\\s*[/:]\\s*|\\s+(?=p))" + PORT);

  /** A port, or why there is none. */
  record Match(@Nullable PortId port, @Nullable Cause cause, String problem) {
    static Match of(Guid node, int number) {
      return new Match(new PortId(node, number), null, "");
    }

    static Match bad(Cause cause, String problem) {
      return new Match(null, cause, problem);
    }

    /** Whether the end is well written, and names what the fabric lacks. */
    boolean absent() {
      return cause == Cause.UNKNOWN_DEVICE || cause == Cause.UNKNOWN_ADAPTER;
    }
  }

  private final Inventory inventory;
  private final Names names;
  private final Targets targets;
  private final Map<String, List<Guid>> devices = new HashMap<>();
  private final Map<String, String> ambiguous = new HashMap<>();
  private final Map<Guid, Integer> highestOrdinal = new HashMap<>();
  private final Set<List<String>> deviceLists = new HashSet<>();
  private int firstOrdinal = 1;

  /** What an ordinal means depends on all the ends of the sheet. */
  EndMatcher(Inventory inventory, List<SheetRow.End> all) {
    this.inventory = inventory;
    this.names = inventory.names();
    this.targets = new Targets(inventory);
    for (SheetRow.End end : all) {
      List<Guid> nodes = nodes(end.device());
      Matcher ordinal = ORDINAL.matcher(end.adapter().isEmpty() ? end.port() : end.adapter());
      if (!nodes.isEmpty() && !inventory.isSwitch(nodes.get(0)) && ordinal.matches()) {
        int number = Integer.parseInt(ordinal.group(1));
        highestOrdinal.merge(nodes.get(0), number, Math::max);
        firstOrdinal = Math.min(firstOrdinal, number);
        deviceLists.add(devicesOf(nodes));
      }
    }
  }

  /** The switch, the adapter, or the host's adapters in order; none if unknown or ambiguous. */
  List<Guid> nodes(String device) {
    return devices.computeIfAbsent(
        device,
        unused -> {
          try {
            List<Guid> nodes =
                device.isEmpty() || !targets.knows(device) ? List.of() : targets.nodes(device);
            // Of a node and the one that it replaced, the one that is there.
            return Text.sorted(
                nodes.stream()
                    .filter(
                        guid ->
                            present(guid)
                                || nodes.stream()
                                    .noneMatch(
                                        other ->
                                            present(other)
                                                && names.name(other).equals(names.name(guid)))),
                names::name);
          } catch (IllegalArgumentException e) {
            ambiguous.put(device, "" + e.getMessage());
            return List.of();
          }
        });
  }

  Match match(SheetRow.End end) {
    List<Guid> nodes = nodes(end.device());
    if (nodes.isEmpty()) {
      return end.device().isEmpty()
          ? Match.bad(Cause.AMBIGUOUS, "one end names no device")
          : ambiguous.containsKey(end.device())
              ? Match.bad(Cause.AMBIGUOUS, ambiguous.get(end.device()))
              : Match.bad(Cause.UNKNOWN_DEVICE, "'" + end.device() + "' is not on the fabric");
    }
    if (inventory.isSwitch(nodes.get(0))) {
      return switchPort(nodes.get(0), end.port());
    }
    Matcher number = NUMBER.matcher(end.port());
    if (!end.adapter().isEmpty()) {
      return number.matches()
          ? adapterPort(end, nodes, end.adapter(), Integer.parseInt(number.group(1)))
          : adapterPort(end, nodes, end.adapter(), null);
    }
    // One adapter has no ordinal but the first, so a higher number is its port's, if it has one.
    if (nodes.size() == 1
        && number.matches()
        && Integer.parseInt(number.group(1)) > 0
        && inventory.hasPort(new PortId(nodes.get(0), Integer.parseInt(number.group(1))))
        && fullDevices(nodes).size() < 2) {
      return Match.of(nodes.get(0), Integer.parseInt(number.group(1)));
    }
    Matcher withPort = WITH_PORT.matcher(end.port());
    return withPort.matches() && named(nodes, end.port()).isEmpty()
        ? adapterPort(end, nodes, withPort.group(1), Integer.parseInt(withPort.group(2)))
        : adapterPort(end, nodes, end.port(), null);
  }

  private Match switchPort(Guid guid, String text) {
    Matcher number = NUMBER.matcher(text);
    Matcher cage = CAGE.matcher(text);
    if (number.matches()) {
      return existing(guid, Integer.parseInt(number.group(1)));
    }
    return cage.matches()
        ? existing(
            guid, 2 * (Integer.parseInt(cage.group(1)) - 1) + Integer.parseInt(cage.group(2)))
        : Match.bad(
            Cause.BAD_PORT,
            "'" + text + "' is no port of " + names.show(guid) + ": write 21, Port 21 or 11/1");
  }

  private Match adapterPort(
      SheetRow.End end, List<Guid> nodes, String adapter, @Nullable Integer port) {
    List<Guid> found = adapter.isEmpty() ? nodes : named(nodes, adapter);
    Matcher ordinal = ORDINAL.matcher(adapter);
    if (found.isEmpty() && ordinal.matches()) {
      int index = Integer.parseInt(ordinal.group(1)) - firstOrdinal;
      List<String> full = fullDevices(nodes);
      if (index >= full.size()) {
        return Match.bad(
            Cause.AMBIGUOUS,
            end.device()
                + " shows "
                + Text.count(nodes.size(), "adapter")
                + ", fewer than the plan counts, so '"
                + adapter
                + "' could be any");
      }
      found = nodes.stream().filter(guid -> names.device(guid).equals(full.get(index))).toList();
    }
    if (found.size() != 1) {
      return found.isEmpty()
          ? Match.bad(
              Cause.UNKNOWN_ADAPTER,
              "adapter '" + adapter + "' of " + end.device() + " is not on the fabric")
          : Match.bad(
              Cause.AMBIGUOUS, "'" + end + "' could be any of " + found.size() + " adapters");
    }
    Guid guid = found.get(0);
    List<PortId> ports = inventory.portsOf(guid);
    if (port == null && ports.size() > 1) {
      return Match.bad(
          Cause.AMBIGUOUS,
          names.show(guid) + " has several ports: say which, as in " + names.device(guid) + "/2");
    }
    return existing(guid, port != null ? port : ports.isEmpty() ? 1 : ports.get(0).number());
  }

  /**
   * The devices that a host's ordinals count. If the plan counts more than it shows, they are those
   * of the other hosts, if these agree; and otherwise none.
   */
  private List<String> fullDevices(List<Guid> nodes) {
    List<String> own = devicesOf(nodes);
    int counted = highestOrdinal.getOrDefault(nodes.get(0), 0) - firstOrdinal + 1;
    if (counted <= own.size()) {
      return own;
    }
    List<List<String>> fuller =
        deviceLists.stream()
            .filter(list -> list.size() >= counted && list.containsAll(own))
            .toList();
    return fuller.size() == 1 ? fuller.get(0) : List.of();
  }

  private List<String> devicesOf(List<Guid> nodes) {
    return nodes.stream().map(names::device).toList();
  }

  private List<Guid> named(List<Guid> nodes, String adapter) {
    List<Guid> described = adapter.contains(" ") ? nodes(adapter) : List.of();
    String device = adapter.replaceFirst("^\\S+\\s+", "");
    boolean ofThisHost =
        adapter.contains(" ") && nodes(adapter.split(" ", 2)[0]).containsAll(nodes);
    return nodes.stream()
        .filter(
            guid ->
                described.contains(guid)
                    || names.device(guid).equalsIgnoreCase(ofThisHost ? device : adapter)
                    || names.name(guid).equalsIgnoreCase(adapter))
        .toList();
  }

  private Match existing(Guid guid, int number) {
    return number >= 1
            && number
                <= requireNonNull(inventory.baseline().nodes().get(guid)).hardware().portCount()
        ? Match.of(guid, number)
        : Match.bad(Cause.BAD_PORT, names.show(guid) + " has no port " + number);
  }

  private boolean present(Guid guid) {
    return inventory.topology().node(guid) != null;
  }
}
