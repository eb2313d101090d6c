package io.fabricbeans.sequences;

import io.fabricbeans.sequences.Plant.Cable;
import io.fabricbeans.sequences.Plant.Device;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a daemon must say of a {@link Plant}, given when it has looked and what operators have told
 * it. Between "whole" and "cannot pass traffic" lie hosts of which nothing is demanded, such as one
 * whose link dropped three times a while ago.
 */
final class Truth {

  /** The manual's figures, in seconds. Errors count for an hour, and may be held for a half. */
  private static final long DROPS_COUNT = 3600;

  private static final long ERRORS_COUNT = 5400;
  private static final long LINK_GRACE = 120;
  private static final int FLAPPING_DROPS = 3;

  /** The longest time between two looks, by which anything that is dated by a look can be late. */
  static final int LONGEST_PAUSE = 1800;

  /** What has been seen of a cable. A drop or a burst of errors is dated by the next look. */
  private static final class Past {
    final List<Long> drops = new ArrayList<>();
    int dropsSeen;
    int burstsSeen;
    long erredAt = Integer.MIN_VALUE;
    boolean sound;

    /** After a switch has come back or been replaced, its links have some time to train. */
    boolean outOfSight;

    int replacements;
    long trainingUntil;

    /** Which adapter was last seen on it, or -1, and the switch port in which it belongs. */
    int generation = -1;

    List<Object> home = List.of();
    long soundSince;
  }

  final Plant plant;
  private final Map<Cable, Past> pasts = new HashMap<>();

  /** The devices and cables that a discovery has shown, and no accept has given up since. */
  private final Set<Object> expected = new HashSet<>();

  private final Set<Cable> acceptedSlow = new HashSet<>();

  /**
   * New adapters of a known host that are neither in their predecessor's port nor on their rail's
   * leaf. Only the host's root says whose they are, so they wait for an accept.
   */
  private final Set<Device> unvouched = new HashSet<>();

  /** Those that an accept has dropped. Back in another port, an adapter may wait for an accept. */
  private final Set<Device> givenUp = new HashSet<>();

  private Set<Device> visible = Set.of();
  private Set<Device> served = Set.of();
  private Set<Device> wellServed = Set.of();
  private long now;
  private boolean rebuilt;
  private boolean surveyed;

  Truth(Layout layout) {
    plant = new Plant(layout);
    plant.cables().forEach(cable -> pasts.put(cable, new Past()));
  }

  void apply(Step step) {
    plant.apply(step);
    switch (step.action()) {
      case MOVE, ARRIVE, REPLACE -> rebuilt = true;
      case MEND_CABLE -> rebuilt |= !expected.contains(plant.cable(step.subject()));
      default -> {}
    }
    // No trap is delivered here, and a poll does not look at ports that are not known to be in use.
    surveyed &= !rebuilt;
  }

  /** The daemon has polled, or discovered, so many seconds after it last did. */
  void looked(long seconds, boolean discovery) {
    now += seconds;
    Device leaf = plant.device(Plant.OUR_LEAF);
    visible = plant.reach(plant.named(Plant.OUR_HOST).get(0), cable -> true);
    served = plant.reach(leaf, cable -> !cable.stuck);
    wellServed =
        plant.reach(leaf, c -> !c.stuck && c.lower.lossPercent == 0 && c.upper.lossPercent == 0);
    surveyed |= discovery && sighted();
    pasts.forEach(this::note);
    noteNewAdapters(discovery && !losesPackets());
    if (discovery && !losesPackets()) {
      expected.addAll(visible);
      for (Cable cable : plant.cables()) {
        if (isSeenLinked(cable)) {
          expected.add(cable);
          acceptedSlow.removeIf(each -> each == cable && !cable.slow);
        }
      }
    }
  }

  private void note(Cable cable, Past past) {
    past.soundSince = past.sound && past.dropsSeen == cable.drops ? past.soundSince : now;
    past.sound = surveyed && sighted() && isSound(cable) && !losesPackets();
    noteTraining(cable, past);
    // What happens out of sight is found in the counters later.
    if (sighted() && served.contains(cable.upper)) {
      for (; past.dropsSeen < cable.drops; past.dropsSeen++) {
        past.drops.add(now);
      }
    }
    if (sighted() && isSound(cable) && past.burstsSeen < cable.errorBursts) {
      past.burstsSeen = cable.errorBursts;
      past.erredAt = now;
    }
  }

  private void noteTraining(Cable cable, Past past) {
    int replacements = cable.lower.generation + cable.upper.generation;
    boolean justBack = past.outOfSight || past.replacements != replacements;
    past.replacements = replacements;
    past.trainingUntil = isSeenLinked(cable) ? 0 : justBack ? now + LINK_GRACE : past.trainingUntil;
    past.outOfSight = !visible.contains(cable.lower) || !visible.contains(cable.upper);
  }

  private void noteNewAdapters(boolean surely) {
    List<String> known =
        plant.hosts().stream()
            .filter(
                host -> plant.cablesOf(host).stream().anyMatch(c -> pasts.get(c).generation >= 0))
            .toList();
    for (Cable cable : plant.cables()) {
      Past past = pasts.get(cable);
      if (visible.contains(cable.lower) && past.generation != cable.lower.generation) {
        boolean inPlace =
            past.home.isEmpty() ? cable.upper == cable.planned : past.home.equals(cable.socket());
        if (known.contains(cable.lower.host) && !inPlace) {
          unvouched.add(cable.lower);
        }
        if (surely) {
          past.generation = cable.lower.generation;
          past.home = past.home.isEmpty() ? cable.socket() : past.home;
        }
      }
    }
  }

  /** An operator has said that the target is meant to be as it is. */
  void accepted(String target) {
    rebuilt = true;
    boolean ofHost = plant.hosts().contains(target);
    for (Cable cable : plant.cables()) {
      // Accepting a host that has taken another's port gives the other up.
      if (!ofHost || cable.lower.host.equals(target) || cable.upperPort == 0) {
        if (isSeenLinked(cable) && (target.equals("all") || target.equals(cable.lower.host))) {
          unvouched.remove(cable.lower);
          givenUp.remove(cable.lower);
          pasts.get(cable).home = cable.socket();
        }
        if (cable.slow) {
          acceptedSlow.add(cable);
        }
        if (!isSeenLinked(cable) || losesPackets()) {
          expected.remove(cable);
        }
        Stream.of(cable.lower, cable.upper)
            .filter(each -> !visible.contains(each) || losesPackets())
            .filter(expected::remove)
            .forEach(givenUp::add);
      }
    }
  }

  /** An operator has vouched for a host's cables. */
  void repaired(String host) {
    for (Cable cable : plant.cablesOf(host)) {
      if (isSound(cable)) {
        pasts.get(cable).drops.clear();
        pasts.get(cable).erredAt = Integer.MIN_VALUE;
      }
    }
  }

  /** Whether the daemon's own cable is in. */
  boolean sighted() {
    return visible.size() > 1;
  }

  boolean losesPackets() {
    return plant.devices().stream().anyMatch(each -> each.lossPercent > 0);
  }

  /** Whether cables or devices have changed places, or an operator has accepted something. */
  boolean rebuilt() {
    return rebuilt;
  }

  /**
   * None of its adapters has a way to the subnet manager over Active links, or one that is expected
   * has none. A job that spans hosts would fail.
   */
  boolean cannotPassTraffic(String host) {
    List<Device> adapters = plant.named(host);
    return adapters.stream().noneMatch(served::contains)
        || adapters.stream().anyMatch(each -> isExpected(each) && !served.contains(each));
  }

  private boolean isExpected(Device adapter) {
    Cable cable = plant.cable(adapter.name);
    boolean backElsewhere =
        givenUp.contains(adapter) && !pasts.get(cable).home.equals(cable.socket());
    return expected.contains(adapter) && !unvouched.contains(adapter) && !backElsewhere;
  }

  /** One of its known links is slow, and nobody has said that it is meant so. */
  boolean isSlow(String host) {
    return plant.cablesOf(host).stream()
        .anyMatch(
            cable ->
                cable.slow
                    && expected.contains(cable)
                    && isExpected(cable.lower)
                    && !acceptedSlow.contains(cable));
  }

  /**
   * Every adapter is cabled at the full rate, and has a way to the subnet manager on which no
   * packet is lost. None of its cables has taken errors or dropped three times lately, unless it
   * was repaired. It does not matter where a cable is plugged in, whether a part has been replaced,
   * or what else is broken. The daemon has had its chance to find any new cable, and to tell whose
   * any new adapter is.
   */
  boolean isWhole(String host) {
    return surveyed
        && plant.named(host).stream().noneMatch(unvouched::contains)
        && plant.cablesOf(host).stream().allMatch(c -> isSound(c) && hasCleanPast(c));
  }

  /** It has been whole for longer than a link takes to settle, on a fabric that loses nothing. */
  boolean hasLongBeenWhole(String host) {
    return isWhole(host)
        && sighted()
        && !losesPackets()
        && plant.cablesOf(host).stream().allMatch(c -> pasts.get(c).soundSince + LINK_GRACE < now);
  }

  private boolean isSound(Cable cable) {
    return wellServed.contains(cable.lower) && !cable.slow;
  }

  private boolean hasCleanPast(Cable cable) {
    Past past = pasts.get(cable);
    // A leaf that loses its only uplink takes its hosts' service away as a drop of their own does.
    List<Cable> uplinks =
        plant.cables().stream().filter(each -> each.lower == cable.upper).toList();
    return past.burstsSeen == cable.errorBursts
        && past.erredAt + ERRORS_COUNT + LONGEST_PAUSE < now
        && Stream.concat(Stream.of(cable), uplinks.size() == 1 ? uplinks.stream() : Stream.empty())
            .allMatch(
                each ->
                    pasts.get(each).drops.stream().filter(at -> at + DROPS_COUNT >= now).count()
                        < FLAPPING_DROPS);
  }

  private boolean isSeenLinked(Cable cable) {
    return cable.linked() && visible.contains(cable.lower) && visible.contains(cable.upper);
  }

  /** The expected switches and adapters that cannot be reached. */
  List<Device> devicesAway() {
    return outages(
        plant.devices().stream(),
        device -> !visible.contains(device) && !unvouched.contains(device));
  }

  /** The expected cables that are down between two switches that can be reached. */
  List<Cable> uplinksDown() {
    return outages(
        plant.cables().stream(),
        c ->
            c.lower.isSwitch()
                && !c.linked()
                && !pasts.get(c).outOfSight
                && pasts.get(c).trainingUntil < now);
  }

  private <T> List<T> outages(Stream<T> all, Predicate<T> away) {
    return all.filter(each -> sighted() && expected.contains(each) && away.test(each)).toList();
  }
}
