package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.formats.HostList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a target from the settings names on one fabric. Unlike a command's target, it may also list
 * what is on another fabric, or has not been installed yet.
 *
 * @param inRacks what is named only through its rack
 * @param unmatched the entries of the target that name nothing here
 */
public record TargetMatch(Selection named, Selection inRacks, Set<String> unmatched) {

  static TargetMatch of(Inventory inventory, String target) {
    Targets targets = new Targets(inventory);
    List<Selection> named = new ArrayList<>();
    List<Selection> racks = new ArrayList<>();
    Set<String> unmatched = new TreeSet<>();
    // A name may itself hold a comma.
    for (String entry : targets.knows(target) ? List.of(target) : entriesOf(target)) {
      List<Selection> found = partsOf(entry, targets);
      (Racks.isTarget(entry) || targets.isRack(entry) ? racks : named).addAll(found);
      if (found.isEmpty()) {
        unmatched.add(entry);
      }
    }
    return new TargetMatch(union(named), union(racks), unmatched);
  }

  /** The parts between the commas that are outside brackets. */
  public static List<String> entriesOf(String target) {
    return Targets.split(target, character -> character == ',');
  }

  /** Of a host list, those hosts that the fabric has. */
  private static List<Selection> partsOf(String entry, Targets targets) {
    try {
      return List.of(targets.resolve(entry));
    } catch (IllegalArgumentException notAllKnown) {
      List<Selection> found = new ArrayList<>();
      try {
        HostList.forEach(
            entry, name -> Stream.ofNullable(targets.single(name)).forEach(found::add));
        return found;
      } catch (IllegalArgumentException ambiguousOrNoList) {
        return List.of();
      }
    }
  }

  private static Selection union(List<Selection> parts) {
    return new Selection(
        parts.stream().anyMatch(Selection::all),
        parts.stream().flatMap(part -> part.nodes().stream()).collect(Collectors.toSet()),
        parts.stream().flatMap(part -> part.ports().stream()).collect(Collectors.toSet()));
  }
}
