package io.fabricbeans.sequences;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The devices and cables as they really are, and what each step does to them. */
final class Plant {

  static final String OUR_HOST = "mon";
  static final String OUR_LEAF = "leaf1";

  /** A switch, or a place for an adapter in a host. Only a switch has an empty host. */
  static final class Device {
    final String name;
    final String host;
    int generation;
    int boots;
    boolean off;
    boolean hung;
    int lossPercent;

    Device(String name, String host) {
      this.name = name;
      this.host = host;
    }

    boolean isSwitch() {
      return host.isEmpty();
    }
  }

  /** From an adapter up to a leaf, or from a leaf up to a spine. */
  static final class Cable {
    final String name;
    final Device lower;
    final int lowerPort;
    final Device planned;
    Device upper;

    /** 0 while the upper end is in no port. */
    int upperPort;

    boolean pulled;
    boolean slow;
    boolean stuck;

    /** How often the link has gone down or been retrained, and how often it has taken errors. */
    int drops;

    int errorBursts;

    Cable(String name, Device lower, int lowerPort, Device upper, int upperPort) {
      this.name = name;
      this.lower = lower;
      this.lowerPort = lowerPort;
      this.planned = upper;
      this.upper = upper;
      this.upperPort = upperPort;
    }

    boolean linked() {
      return upperPort != 0 && !pulled && !lower.off && !upper.off;
    }

    List<Object> socket() {
      return List.of(upper.name, upper.generation, upperPort);
    }

    /** What a link cannot change without going down. */
    private List<Object> training() {
      return List.of(linked(), slow, socket(), lower.generation, lower.boots, upper.boots);
    }
  }

  private final Map<String, Device> devices = new LinkedHashMap<>();
  private final Map<String, Cable> cables = new LinkedHashMap<>();

  Plant(Layout layout) {
    IntStream.rangeClosed(1, layout.spines()).forEach(n -> add("spine" + n, ""));
    for (int leaf = 1; leaf <= layout.leaves(); leaf++) {
      Device lower = add("leaf" + leaf, "");
      for (int spine = 1; spine <= layout.spines(); spine++) {
        Device upper = device("spine" + spine);
        String name = lower.name + "-" + upper.name;
        cables.put(name, new Cable(name, lower, Layout.HOST_PORTS + spine, upper, leaf));
      }
    }
    addAdapter(OUR_HOST, 0, 1, true);
    for (int n = 1; n <= layout.singles(); n++) {
      addAdapter("cn" + n, 0, n % layout.leaves() + 1, n < layout.singles());
    }
    for (int n = 1; n <= layout.multiples(); n++) {
      for (int rail = 0; rail < layout.adaptersOfMultiples(); rail++) {
        addAdapter("gpu" + n, rail, layout.leaves() - rail, n < layout.multiples());
      }
    }
  }

  private Device add(String name, String host) {
    devices.put(name, new Device(name, host));
    return device(name);
  }

  private void addAdapter(String host, int number, int leafNumber, boolean cabled) {
    Device adapter = add(host + " mlx5_" + number, host);
    Device leaf = device("leaf" + leafNumber);
    cables.put(
        adapter.name, new Cable(adapter.name, adapter, 1, leaf, cabled ? freePort(leaf) : 0));
  }

  Device device(String name) {
    return devices.get(name);
  }

  Cable cable(String name) {
    return cables.get(name);
  }

  Collection<Device> devices() {
    return devices.values();
  }

  Collection<Cable> cables() {
    return cables.values();
  }

  List<String> hosts() {
    return devices().stream().filter(each -> !each.isSwitch()).map(d -> d.host).distinct().toList();
  }

  /** A switch or an adapter, or all the adapters of a host. */
  List<Device> named(String name) {
    return devices().stream().filter(d -> d.name.equals(name) || d.host.equals(name)).toList();
  }

  List<Cable> cablesOf(String host) {
    return named(host).stream().map(adapter -> cable(adapter.name)).toList();
  }

  /** What is joined to a device by links of some sort, with no hung device on the way. */
  Set<Device> reach(Device start, Predicate<Cable> usable) {
    Set<Device> reached = new HashSet<>(Set.of(start));
    for (Deque<Device> todo = new ArrayDeque<>(reached); !todo.isEmpty(); ) {
      Device from = todo.pop();
      cables().stream()
          .filter(cable -> cable.lower == from || cable.upper == from)
          .filter(cable -> cable.linked() && usable.test(cable))
          .map(cable -> cable.lower == from ? cable.upper : cable.lower)
          .filter(far -> !far.hung && reached.add(far))
          .forEach(todo::push);
    }
    return reached;
  }

  void apply(Step step) {
    Map<Cable, List<Object>> linked = new LinkedHashMap<>();
    cables().stream().filter(Cable::linked).forEach(each -> linked.put(each, each.training()));
    Cable cable = cable(step.subject());
    List<Device> named = named(step.subject());
    switch (step.action()) {
      case PULL -> cable.pulled = true;
      case SLOW -> cable.slow = true;
      case STICK -> {
        cable.drops += cable.linked() && !cable.stuck ? 1 : 0;
        cable.stuck = true;
      }
      case BOUNCE -> cable.drops += cable.linked() ? 1 : 0;
      case ERRORS -> cable.errorBursts += cable.linked() ? 1 : 0;
      case MEND_CABLE -> {
        cable.pulled = false;
        cable.slow = false;
        cable.stuck = false;
        plugIn(cable);
      }
      case MOVE -> move(cable, device(step.toSwitch()), step.number());
      case ARRIVE -> cablesOf(step.subject()).forEach(this::plugIn);
      case REPLACE -> named.forEach(Plant::replace);
      case POWER_OFF -> named.forEach(each -> each.off = true);
      case HANG -> named.forEach(each -> each.hung = true);
      case LOSE_PACKETS -> named.forEach(each -> each.lossPercent = step.number());
      case REBOOT -> named.stream().filter(each -> !each.off).forEach(each -> each.boots++);
      case MEND_DEVICE -> named.forEach(Plant::mend);
      default -> {} // The others touch no hardware.
    }
    linked.forEach((each, was) -> each.drops += was.equals(each.training()) ? 0 : 1);
  }

  private static void mend(Device device) {
    device.boots += device.off ? 1 : 0;
    device.off = false;
    device.hung = false;
    device.lossPercent = 0;
  }

  private static void replace(Device device) {
    if (device.generation + 1 < Layout.GENERATIONS) {
      device.generation++;
      mend(device);
    }
  }

  /** Nobody takes the daemon's port, or that of a cable between switches. */
  private void move(Cable cable, Device upper, int port) {
    Cable there = cableIn(upper, port);
    if (there == null || !(there.lower.isSwitch() || there.lower.host.equals(OUR_HOST))) {
      Stream.ofNullable(there).forEach(each -> each.upperPort = 0);
      cable.upper = upper;
      cable.upperPort = port;
      cable.pulled = false;
    }
  }

  /** A loose cable goes into a free port of its last leaf, or else of any. */
  private void plugIn(Cable cable) {
    if (cable.upperPort == 0) {
      cable.upper =
          Stream.concat(Stream.of(cable.upper), devices().stream())
              .filter(each -> each.name.startsWith("leaf") && freePort(each) != 0)
              .findFirst()
              .orElseThrow();
      cable.upperPort = freePort(cable.upper);
    }
  }

  private int freePort(Device leaf) {
    return IntStream.rangeClosed(1, Layout.HOST_PORTS)
        .filter(port -> cableIn(leaf, port) == null)
        .findFirst()
        .orElse(0);
  }

  private Cable cableIn(Device upper, int port) {
    return cables().stream()
        .filter(each -> each.upper == upper && each.upperPort == port)
        .findFirst()
        .orElse(null);
  }
}
