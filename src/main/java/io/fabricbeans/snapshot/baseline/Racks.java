package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The nodes in each rack, as far as a cabling plan has placed them. */
final class Racks {
  static final String PREFIX = "rack:";

  /** As a target is written, or as a finding gives a place: {@code rack A01 U12}. */
  private static final Pattern WRITTEN = Pattern.compile("(?is)(rack(?![a-z]).+?)(?:\\sU(\\S+))?");

  private static final Pattern THE_WORD = Pattern.compile("(?i)^(?:rack[:\\s_-]*+){1,2}(?=.)");

  private final Map<String, Map<Guid, Location>> byName = new HashMap<>();

  Racks(Baseline baseline, Names names) {
    baseline
        .remarks()
        .locations()
        .forEach(
            (guid, place) -> {
              if (!place.rack().isEmpty() && baseline.nodes().containsKey(guid)) {
                Map<Guid, Location> rack =
                    byName.computeIfAbsent(key(place.rack()), unused -> new HashMap<>());
                rack.put(guid, place);
                // A sheet may list only some of a host's adapters.
                Stream.ofNullable(names.host(guid))
                    .flatMap(host -> names.adaptersOf(host).stream())
                    .filter(adapter -> names.location(adapter) == null)
                    .forEach(adapter -> rack.put(adapter, place));
              }
            });
  }

  /** The nodes of the rack that the text names; none if it names no rack. */
  List<Guid> nodesOf(String text) {
    Matcher written = WRITTEN.matcher(text);
    if (!written.matches()) {
      return List.of();
    }
    Map<Guid, Location> whole = byName.get(key(text));
    return whole != null
        ? whole.keySet().stream().sorted().toList()
        : byName.getOrDefault(key(written.group(1)), Map.of()).entrySet().stream()
            .filter(each -> each.getValue().height().equalsIgnoreCase(written.group(2)))
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
  }

  /** Each rack as a target. */
  Stream<String> targets() {
    return byName.values().stream()
        .map(
            rack ->
                PREFIX
                    + bare(
                        Collections.min(rack.values(), Comparator.comparing(Location::rack))
                            .rack()));
  }

  static boolean isTarget(String text) {
    return text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** Without the word "rack", which some sheets write and others do not. */
  static String bare(String rack) {
    return THE_WORD.matcher(rack).replaceFirst("");
  }

  private static String key(String rack) {
    return bare(rack).toLowerCase(Locale.ROOT);
  }
}
