package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.formats.HostList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A target, parted into what one fabric knows and what it does not. A job's hosts need not all be
 * on each fabric, nor on any.
 *
 * @param known a target; empty if the fabric knows none of it
 * @param unknown the other names, one by one
 */
public record KnownPart(String known, List<String> unknown) {

  /** Throws an IllegalArgumentException if the target is ambiguous, or is no host list. */
  public static KnownPart of(Targets targets, String target) {
    String text = Targets.tidy(target);
    if (text.isEmpty()
        || text.length() > Targets.LONGEST_TARGET
        || text.equalsIgnoreCase("all")
        || targets.single(text) != null) {
      return new KnownPart(text, List.of());
    }
    if (!text.contains("[") && !text.contains(",")) {
      return new KnownPart("", List.of(text));
    }
    Parting parting = new Parting(targets);
    new LinkedHashSet<>(Targets.split(text, character -> character == ',')).forEach(parting::add);
    return new KnownPart(
        parting.unknown.isEmpty() ? text : String.join(",", parting.known),
        List.copyOf(parting.unknown));
  }

  /** The names that none of several fabrics knows, as a host list. */
  public static String unknownToAll(Collection<KnownPart> parts) {
    Set<String> names = new HashSet<>();
    parts.stream().findAny().ifPresent(part -> names.addAll(part.unknown));
    parts.forEach(part -> names.retainAll(new HashSet<>(part.unknown)));
    return HostList.compress(names);
  }

  /** The known part, or with none the whole target, whose refusal then has the near matches. */
  public String knownOr(String whole) {
    return known.isEmpty() ? whole : known;
  }

  /** The unknown names, as a host list. */
  public String leftOut() {
    return HostList.compress(unknown);
  }

  private static final class Parting {
    private final Targets targets;
    private final List<String> known = new ArrayList<>();
    private final Set<String> unknown = new LinkedHashSet<>();
    private int spelled;

    Parting(Targets targets) {
      this.targets = targets;
    }

    void add(String entry) {
      if (targets.single(entry) != null) {
        known.add(entry);
        return;
      }
      List<String> lacking = new ArrayList<>();
      List<String> words =
          Targets.split(entry, Character::isWhitespace).stream()
              .map(word -> knownOf(word, lacking))
              .toList();
      if (words.size() > 1 && words.contains("")) {
        // Such as "node1 mlx5_1", which is an adapter of another fabric and not the host.
        unknown.add(entry);
      } else {
        words.stream().filter(word -> !word.isEmpty()).forEach(known::add);
        unknown.addAll(lacking);
      }
    }

    private String knownOf(String word, List<String> lacking) {
      if (targets.single(word) != null) {
        return word;
      }
      List<String> hosts = new ArrayList<>();
      HostList.forEach(
          word,
          name -> {
            targets.requireNoMoreThanFit(++spelled);
            (targets.knows(name) || targets.isRack(name) ? hosts : lacking).add(name);
          });
      return HostList.compress(hosts);
    }
  }
}
