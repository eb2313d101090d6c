package io.fabricbeans.health.plans;

import static io.fabricbeans.health.plans.PortLabel.Counting.BY_CAGE;
import static io.fabricbeans.health.plans.PortLabel.Counting.BY_NUMBER;
import static io.fabricbeans.health.plans.PortLabel.Counting.BY_SLOT_AND_CAGE;
import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.plans.Mismatch.Cause;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.AwaitedAdapters;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Targets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the port that one end of a sheet's row means. It never guesses. */
final class EndMatcher {
  private static final String PORT = "(?:port|p)?[\\s#]*(\\d{1,3})(?:\\.0)?";
  private static final Pattern NUMBER = Pattern.compile("(?i)" + PORT);
  private static final Pattern ORDINAL = Pattern.compile("(?i)(?:hca\\s*)?" + PORT);
  private static final Pattern WITH_PORT =
      Pattern.compile("(?i)(.+?)(?:\\s*[/:]\\s*|\\s+(?=p))" + PORT);

  /**
   * A port, or why there is none.
   *
   * @param device that of an absent adapter which the sheet only counts, or nothing
   */
  record Match(@Nullable PortId port, @Nullable Cause cause, String problem, String device) {
    static Match of(Guid node, int number) {
      return new Match(new PortId(node, number), null, "", "");
    }

    static Match bad(Cause cause, String problem) {
      return new Match(null, cause, problem, "");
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
  private final Map<String, List<Guid>> directors = new HashMap<>();
  private final Map<Guid, Optional<ManagedSwitch>> blades = new HashMap<>();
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

  /** The countings that the sheet may follow, the likeliest first. */
  List<PortLabel.Counting> countings(List<SheetRow.End> all) {
    List<SheetRow.End> split =
        all.stream()
            .filter(
                end ->
                    nodesAt(end).stream()
                        .anyMatch(
                            guid -> PortLabel.isSplitQuantum(known(guid).hardware().portCount())))
            .toList();
    if (split.isEmpty()) {
      return List.of(BY_NUMBER);
    }
    return split.stream()
            .flatMap(end -> PortLabel.of(end.port()).stream())
            .anyMatch(label -> label.parts().size() > 1)
        ? List.of(BY_CAGE, BY_SLOT_AND_CAGE, BY_NUMBER)
        : List.of(BY_NUMBER, BY_CAGE);
  }

  /** The nodes that an end's rack and height are those of. Of a director, that is one chip. */
  List<Guid> nodesAt(SheetRow.End end) {
    List<Guid> chips = chips(end.device());
    return chips.isEmpty()
        ? nodes(end.device())
        : PortLabel.OnBlade.of(end.port()).map(port -> chipsAt(port, chips)).orElse(List.of());
  }

  private List<Guid> chips(String device) {
    return directors.computeIfAbsent(device, names::chassisNamed);
  }

  private List<Guid> chipsAt(PortLabel.OnBlade port, List<Guid> chips) {
    List<Guid> found =
        chips.stream()
            .filter(
                guid ->
                    blades
                        .computeIfAbsent(
                            guid, unused -> ManagedSwitch.of(known(guid).description()))
                        .filter(
                            chip ->
                                chip.blade() > 0
                                    && chip.blade() == port.blade()
                                    && chip.chip() == port.chip())
                        .isPresent())
            .toList();
    // Of a blade and the one that it replaced, the one that is there.
    return found.size() > 1 ? found.stream().filter(this::present).toList() : found;
  }

  /** The switch, the adapter, or the host's adapters in order; none if unknown or ambiguous. */
  private List<Guid> nodes(String device) {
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

  Match match(SheetRow.End end, PortLabel.Counting counting) {
    if (!chips(end.device()).isEmpty()) {
      return directorPort(end, counting);
    }
    List<Guid> nodes = nodes(end.device());
    if (nodes.isEmpty()) {
      return end.device().isEmpty()
          ? Match.bad(Cause.AMBIGUOUS, "one end names no device")
          : ambiguous.containsKey(end.device())
              ? Match.bad(Cause.AMBIGUOUS, ambiguous.get(end.device()))
              : Match.bad(Cause.UNKNOWN_DEVICE, "'" + end.device() + "' is not on the fabric");
    }
    if (inventory.isSwitch(nodes.get(0))) {
      return switchPort(nodes.get(0), end.port(), PortLabel.of(end.port()).orElse(null), counting);
    }
    Matcher number = NUMBER.matcher(end.port());
    if (!end.adapter().isEmpty()) {
      return number.matches()
          ? adapterPort(end, nodes, end.adapter(), Integer.parseInt(number.group(1)))
          : adapterPort(end, nodes, end.adapter(), null);
    }
    // On a host with one adapter, a number cannot choose among adapters, so it is the port's
    // number if the adapter has such a port.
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

  private Match directorPort(SheetRow.End end, PortLabel.Counting counting) {
    PortLabel.OnBlade port = PortLabel.OnBlade.of(end.port()).orElse(null);
    if (port == null) {
      return Match.bad(
          Cause.BAD_PORT,
          "'"
              + end.port()
              + "' is no port of the director "
              + end.device()
              + ": write blade, chip and port, as in L04/U1/21");
    }
    List<Guid> chips = nodesAt(end);
    String chip = "chip " + port.chip() + " of blade " + port.blade() + " of " + end.device();
    return switch (chips.size()) {
      case 0 -> Match.bad(Cause.UNKNOWN_DEVICE, chip + " is not on the fabric");
      case 1 -> switchPort(chips.get(0), end.port(), port.label(), counting);
      default ->
          Match.bad(Cause.AMBIGUOUS, chip + " could be any of " + chips.size() + " switches");
    };
  }

  private Match switchPort(
      Guid guid, String text, @Nullable PortLabel label, PortLabel.Counting counting) {
    int ports = known(guid).hardware().portCount();
    OptionalInt number = label == null ? OptionalInt.empty() : label.numberOn(ports, counting);
    return number.isPresent()
        ? existing(guid, number.getAsInt())
        : Match.bad(
            Cause.BAD_PORT,
            "'"
                + text
                + "' is no port of "
                + names.show(guid)
                + ": write "
                + PortLabel.examples(ports));
  }

  private Match adapterPort(
      SheetRow.End end, List<Guid> nodes, String adapter, @Nullable Integer port) {
    List<Guid> found = adapter.isEmpty() ? nodes : named(nodes, adapter);
    Matcher ordinal = ORDINAL.matcher(adapter);
    String counted = "";
    if (found.isEmpty() && ordinal.matches() && nodes.stream().anyMatch(this::isOnlyCounted)) {
      found = named(nodes, requireNonNull(ordinalIn(adapter)));
    } else if (found.isEmpty() && ordinal.matches()) {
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
                + "' could be any of them");
      }
      counted = full.get(index);
      found = nodes.stream().filter(guid -> names.device(guid).equals(full.get(index))).toList();
    }
    if (found.size() != 1) {
      return found.isEmpty()
          ? new Match(
              null,
              Cause.UNKNOWN_ADAPTER,
              "adapter '" + adapter + "' of " + end.device() + " is not on the fabric",
              counted)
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
   * The devices that a host's adapter numbers stand for, in order. If the plan counts more adapters
   * than the host shows, these are the devices of the complete hosts. There are none if those hosts
   * disagree.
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

  /** Whether it is awaited, and known only by the number that a sheet gave it. */
  private boolean isOnlyCounted(Guid guid) {
    return known(guid).awaited() && names.device(guid).startsWith(AwaitedAdapters.ORDINAL);
  }

  /** What an end calls its adapter, without a host before it or a port behind it. */
  static String adapterIn(SheetRow.End end) {
    Matcher withPort = WITH_PORT.matcher(end.port());
    String adapter =
        !end.adapter().isEmpty()
            ? end.adapter()
            : withPort.matches() && ordinalIn(end.port()) == null ? withPort.group(1) : end.port();
    return adapter.replaceFirst("(?i)^" + Pattern.quote(end.device()) + "\\s+", "");
  }

  /** Such as {@code #2} for {@code HCA 2}; null if the text is no ordinal. */
  static @Nullable String ordinalIn(String adapter) {
    Matcher ordinal = ORDINAL.matcher(adapter);
    return ordinal.matches() ? AwaitedAdapters.ORDINAL + Integer.parseInt(ordinal.group(1)) : null;
  }

  private Match existing(Guid guid, int number) {
    return number >= 1 && number <= known(guid).hardware().portCount()
        ? Match.of(guid, number)
        : Match.bad(Cause.BAD_PORT, names.show(guid) + " has no port " + number);
  }

  private KnownNode known(Guid guid) {
    return inventory.baseline().node(guid);
  }

  private boolean present(Guid guid) {
    return inventory.topology().node(guid) != null;
  }
}
