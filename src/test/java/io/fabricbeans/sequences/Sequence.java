package io.fabricbeans.sequences;

import io.fabricbeans.sequences.Plant.Cable;
import io.fabricbeans.sequences.Plant.Device;
import io.fabricbeans.sequences.Step.Action;
import io.fabricbeans.sequences.Step.Then;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Steps on a fabric. */
record Sequence(Layout layout, List<Step> steps) {

  /** Mending and waiting are drawn more often than the rest. */
  private static final List<Action> ACTIONS =
      Stream.concat(
              Stream.of(Action.values()),
              Stream.of(
                  Action.PULL,
                  Action.MOVE,
                  Action.POWER_OFF,
                  Action.MEND_CABLE,
                  Action.MEND_CABLE,
                  Action.MEND_DEVICE,
                  Action.MEND_DEVICE,
                  Action.WAIT,
                  Action.WAIT))
          .toList();

  static Sequence random(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Layout layout = pick(random, Layout.ALL);
    Plant plant = new Plant(layout);
    List<Step> steps = new ArrayList<>();
    for (int left = random.nextInt(4, 17); left > 0; left--) {
      Step step = randomStep(random, plant, steps);
      plant.apply(step);
      steps.add(step);
    }
    return new Sequence(layout, steps);
  }

  private static Step randomStep(SplittableRandom random, Plant plant, List<Step> earlier) {
    Action action = pick(random, ACTIONS);
    List<String> subjects = subjects(action, plant);
    // Faults that meet at one place are the hard ones.
    List<String> near =
        subjects.stream()
            .filter(each -> earlier.stream().anyMatch(step -> areNear(step.subject(), each, plant)))
            .toList();
    if (subjects.isEmpty()) {
      return randomStep(random, plant, earlier);
    }
    String subject = pick(random, near.isEmpty() || random.nextBoolean() ? subjects : near);
    String toSwitch = "";
    int number =
        switch (action) {
          case LOSE_PACKETS -> pick(random, List.of(10, 40));
          case SILENCE -> pick(random, List.of(90, 3600));
          case SET_CLOCK -> pick(random, List.of(-86_400, -600, 600, 86_400));
          case WAIT -> pick(random, List.of(30, 90, 180, 1000, 3700));
          default -> 0;
        };
    if (action == Action.MOVE) {
      Cable cable = plant.cable(subject);
      boolean uplink = cable.lower.isSwitch();
      toSwitch =
          uplink ? cable.upper.name : pick(random, devices(plant, d -> d.name.startsWith("leaf")));
      number = random.nextInt(1, Layout.HOST_PORTS + 1);
    }
    Then then =
        pick(random, List.of(Then.NOTHING, Then.POLL, Then.POLL, Then.DISCOVERY, Then.DISCOVERY));
    return new Step(action, subject, toSwitch, number, then);
  }

  private static boolean areNear(String one, String other, Plant plant) {
    Cable cable = plant.cable(one);
    return !one.isEmpty()
        && (one.contains(other)
            || other.contains(one)
            || (cable != null && cable.upper.name.equals(other)));
  }

  /** The daemon's own cable may be pulled. Its host and its leaf stay as they are. */
  private static List<String> subjects(Action action, Plant plant) {
    Predicate<Device> theirs =
        d -> !d.host.equals(Plant.OUR_HOST) && !d.name.equals(Plant.OUR_LEAF);
    List<String> switches = devices(plant, theirs.and(Device::isSwitch));
    List<String> hosts = plant.hosts().stream().filter(h -> !h.equals(Plant.OUR_HOST)).toList();
    return switch (action) {
      case PULL -> cables(plant, cable -> cable.upperPort != 0);
      case SLOW, STICK, BOUNCE, ERRORS ->
          cables(plant, cable -> cable.upperPort != 0 && !cable.lower.host.equals(Plant.OUR_HOST));
      case MOVE -> cables(plant, cable -> !cable.lower.host.equals(Plant.OUR_HOST));
      case MEND_CABLE -> cables(plant, c -> c.pulled || c.slow || c.stuck || c.upperPort == 0);
      case ARRIVE ->
          hosts.stream().filter(host -> plant.cablesOf(host).get(0).upperPort == 0).toList();
      case REPLACE -> both(switches, devices(plant, theirs));
      case POWER_OFF, HANG, REBOOT -> both(switches, hosts);
      case LOSE_PACKETS -> switches;
      case MEND_DEVICE ->
          plant.devices().stream()
              .filter(each -> each.off || each.hung || each.lossPercent > 0)
              .map(each -> each.isSwitch() ? each.name : each.host)
              .toList();
      case SILENCE, UNSILENCE, ACCEPT -> both(both(switches, hosts), List.of("all", "all"));
      case REPAIRED -> hosts;
      case RESTART, SET_CLOCK, WAIT -> List.of("");
    };
  }

  private static List<String> devices(Plant plant, Predicate<Device> wanted) {
    return plant.devices().stream().filter(wanted).map(each -> each.name).toList();
  }

  private static List<String> cables(Plant plant, Predicate<Cable> wanted) {
    return plant.cables().stream().filter(wanted).map(each -> each.name).toList();
  }

  private static List<String> both(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).toList();
  }

  private static <T> T pick(SplittableRandom random, List<T> from) {
    return from.get(random.nextInt(from.size()));
  }

  /** Without lost packets, since which of a switch's chips they hide depends on their order. */
  Sequence withPlanes() {
    return new Sequence(
        layout.withPlanes(),
        steps.stream().filter(step -> step.action() != Action.LOSE_PACKETS).toList());
  }

  boolean has(Action action) {
    return steps.stream().anyMatch(step -> step.action() == action);
  }

  /** A sequence that still fails, from which no one step can be taken. */
  Sequence shrunk(Predicate<Sequence> fails) {
    Sequence least = this;
    for (int size = Integer.MAX_VALUE; least.steps.size() < size; ) {
      size = least.steps.size();
      least = least.or(least.steps.subList(0, size / 2), fails);
    }
    for (int size = Integer.MAX_VALUE; least.steps.size() < size; ) {
      size = least.steps.size();
      for (int n = size - 1; n >= 0; n--) {
        List<Step> fewer = new ArrayList<>(least.steps);
        fewer.remove(n);
        least = least.or(fewer, fails);
      }
    }
    // A discovery after each step is the easiest to follow.
    for (int n = 0; n < least.steps.size(); n++) {
      List<Step> plainer = new ArrayList<>(least.steps);
      plainer.set(n, plainer.get(n).followedBy(Then.DISCOVERY));
      least = least.or(plainer, fails);
    }
    return least;
  }

  private Sequence or(List<Step> others, Predicate<Sequence> fails) {
    Sequence other = new Sequence(layout, others);
    return !other.equals(this) && fails.test(other) ? other : this;
  }

  @Override
  public String toString() {
    return layout + steps.stream().map(step -> "\n  " + step).collect(Collectors.joining());
  }
}
