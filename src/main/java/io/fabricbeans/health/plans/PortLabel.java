package io.fabricbeans.health.plans;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A switch's port as a sheet writes it: {@code 21}, {@code IB1/21}, {@code 1/11/1} and so on. Which
 * port that is depends on the switch, whose number of ports tells how its cages are divided.
 *
 * @param slotted whether it begins with {@code IB}, after which the switch's own shell puts a slot
 */
public record PortLabel(List<Integer> parts, boolean slotted) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)(?:port|swp?|p|ib)?[\\s#]*\\d{1,3}(?:\\.0|(?:\\s*[/p]\\s*\\d{1,3}){0,3})");
  private static final Pattern BLADE =
      Pattern.compile(
          "(?i)(?:blade|leaf|l|ib)?\\s*\\d{1,3}(?:[\\s_/]*(?:port|u)\\s*|\\s*/\\s*)\\d{1,3}(?:\\s*/\\s*p?\\d{1,3}){1,2}");
  private static final Pattern NUMBER = Pattern.compile("(?<![.\\d])\\d+");

  /** The ways to count the ports of a Quantum in split mode, which has two numbers for a cage. */
  enum Counting {
    /** As ibnetdiscover does: 5 is port 5. */
    BY_NUMBER,
    /** As the faceplate does: 5 is port 9, and 5/2 is port 10. */
    BY_CAGE,
    /** As the switch's shell does: 1/5 is port 9, and 1/5/2 is port 10. */
    BY_SLOT_AND_CAGE
  }

  /** A port of a director: a leaf blade, one of its chips, and that chip's port. */
  record OnBlade(int blade, int chip, PortLabel label) {
    static Optional<OnBlade> of(String text) {
      List<Integer> parts = BLADE.matcher(text).matches() ? numbers(text) : List.of();
      return parts.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new OnBlade(
                  parts.get(0),
                  parts.get(1),
                  new PortLabel(parts.subList(2, parts.size()), false)));
    }
  }

  static Optional<PortLabel> of(String text) {
    return FORM.matcher(text).matches()
        ? Optional.of(new PortLabel(numbers(text), text.regionMatches(true, 0, "ib", 0, 2)))
        : Optional.empty();
  }

  /** The label of a port on the face of a switch with so many ports: its cage, then its halves. */
  public static PortLabel onFace(int number, int ports) {
    int halvings = isSplitQuantum2(ports) ? 2 : ports >= 64 ? 1 : 0;
    List<Integer> parts = new ArrayList<>(List.of(((number - 1) >> halvings) + 1));
    for (int level = halvings - 1; level >= 0; level--) {
      parts.add(((number - 1) >> level) % 2 + 1);
    }
    return new PortLabel(parts, false);
  }

  /** Of a label {@link #onFace}. */
  public int cage() {
    return parts.get(0);
  }

  @Override
  public String toString() {
    return parts.stream().map(String::valueOf).collect(Collectors.joining("/"));
  }

  private static List<Integer> numbers(String text) {
    return NUMBER.matcher(text).results().map(MatchResult::group).map(Integer::valueOf).toList();
  }

  /** Whether the counting matters on a switch with so many ports. SHARP's port may be the last. */
  static boolean isSplitQuantum(int ports) {
    return ports == 80 || ports == 81;
  }

  private static boolean isSplitQuantum2(int ports) {
    return ports == 128 || ports == 129;
  }

  private static boolean hasTwinCages(int ports) {
    return ports >= 64 && !isSplitQuantum(ports);
  }

  /** What a switch with so many ports takes, for a message. */
  static String examples(int ports) {
    if (hasTwinCages(ports)) {
      return isSplitQuantum2(ports) ? "21, 1/6/1 or 1/6/1/2" : "21, Port 21 or 11/1";
    }
    return isSplitQuantum(ports) ? "21, 11/1 or IB1/11/1" : "21, Port 21 or IB1/21";
  }

  /** Empty if a switch with so many ports has no labels of this form. */
  OptionalInt numberOn(int ports, Counting counting) {
    if (isSplitQuantum(ports)) {
      boolean slot =
          parts.size() == 3
              || (parts.size() == 2
                  && (slotted || parts.get(1) > 2 || counting == Counting.BY_SLOT_AND_CAGE));
      return parts.size() == 1 && counting == Counting.BY_NUMBER
          ? within(false, 0)
          : within(slot, 1);
    }
    if (parts.size() == 1) {
      return within(false, 0);
    }
    return hasTwinCages(ports)
        ? within(parts.size() > 2, isSplitQuantum2(ports) ? 2 : 1)
        : within(true, 0);
  }

  /**
   * The number of a cage that is halved so many times. A half that the label leaves out is the
   * first, which is the number that a port has while it is not split.
   */
  private OptionalInt within(boolean afterSlot, int halvings) {
    List<Integer> path = parts.subList(afterSlot ? 1 : 0, parts.size());
    if ((afterSlot && parts.get(0) != 1)
        || path.size() > halvings + 1
        || path.stream().skip(1).anyMatch(half -> half < 1 || half > 2)) {
      return OptionalInt.empty();
    }
    int number = path.get(0);
    for (int level = 1; level <= halvings; level++) {
      number = 2 * (number - 1) + (level < path.size() ? path.get(level) : 1);
    }
    return OptionalInt.of(number);
  }
}
