package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column of a cabling sheet holds what, going by its headings. */
public final class SheetColumns {
  private static final List<String> SIDES = List.of("from", "to");
  private static final Map<String, Integer> SIDE_WORDS =
      words(
          Map.of(
              0,
              "from start source src a local near 1",
              1,
              "to end destination dest dst target b z remote far peer 2"));
  private static final Map<String, Role> ROLE_WORDS =
      words(
          Map.of(
              Role.DEVICE, "device name node host hostname server switch leaf spine system",
              Role.ADAPTER, "hca hfi adapter nic",
              Role.PORT, "port interface",
              Role.RACK, "rack cabinet",
              Role.HEIGHT, "u ru height unit elevation"));
  private static final Set<String> FILLERS = Set.of("side", "number", "no", "id", "fields");
  private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})|\\d+");
  private static final Pattern JOINED =
      Pattern.compile("(start|end|source|src|destination|dest|dst)(device|port|rack|name)");
  private static final Pattern SECOND_NAME = Pattern.compile("(?i)\\s*name[-_ ]?2\\s*");

  /**
   * A Name-2 cell of Omni-Path's sheet completes the name only if it is a director's chip or an
   * adapter.
   */
  private static final Pattern NAME_SUFFIX = Pattern.compile("(?i)[LS]\\d{3}[AB]|hfi\\d_\\d+");

  private static final Pattern NTH = Pattern.compile("(.+)#([1-9])");

  /** Of several in one heading, as in "Switch port" or "Rack unit", the last here counts. */
  private enum Role {
    DEVICE,
    ADAPTER,
    PORT,
    RACK,
    HEIGHT
  }

  private record Heading(int column, Role role, @Nullable Integer side) {}

  private final Map<String, Integer> columns = new HashMap<>();

  private final Set<Integer> secondNames;

  private SheetColumns(List<String> cells) {
    // A single Name-2 heading names the second end. Omni-Path's sheet has one at each end.
    Set<Integer> found =
        IntStream.range(0, cells.size())
            .filter(column -> SECOND_NAME.matcher(cells.get(column)).matches())
            .boxed()
            .collect(Collectors.toSet());
    secondNames = found.size() > 1 ? found : Set.of();
  }

  /** What can be given a heading of the user's choice: {@code from-device} and so on. */
  public static List<String> keys() {
    return Stream.of(0, 1)
        .flatMap(side -> Stream.of(Role.values()).map(role -> key(side, role)))
        .toList();
  }

  /**
   * Empty unless these cells are headings that name both ends' devices and ports.
   *
   * @param chosen headings by their keys. {@code Port#2} is the second heading "Port".
   */
  static Optional<SheetColumns> of(List<String> cells, Map<String, String> chosen) {
    SheetColumns found = new SheetColumns(cells);
    chosen.forEach((key, heading) -> found.columns.put(key, indexOf(heading, cells)));
    if (found.columns.containsValue(-1)) {
      return Optional.empty();
    }
    List<Heading> headings =
        IntStream.range(0, cells.size())
            .filter(
                column ->
                    !found.columns.containsValue(column) && !found.secondNames.contains(column))
            .mapToObj(column -> heading(column, cells.get(column)))
            .flatMap(Optional::stream)
            .toList();
    for (Role role : Role.values()) {
      found.assign(role, headings.stream().filter(each -> each.role() == role).toList());
    }
    return found.complete(0) && found.complete(1) ? Optional.of(found) : Optional.empty();
  }

  SheetRow read(String row, List<String> cells) {
    return new SheetRow(row, end(0, cells), end(1, cells));
  }

  private SheetRow.End end(int side, List<String> cells) {
    Function<Role, String> cell =
        role -> {
          int column = columns.getOrDefault(key(side, role), cells.size());
          return column < cells.size() ? cells.get(column).replace('\u00a0', ' ') : "";
        };
    int next = columns.getOrDefault(key(side, Role.DEVICE), cells.size()) + 1;
    String suffix =
        secondNames.contains(next) && next < cells.size() ? cells.get(next).strip() : "";
    return new SheetRow.End(
        cell.apply(Role.DEVICE).strip()
            + (NAME_SUFFIX.matcher(suffix).matches() ? " " + suffix : ""),
        cell.apply(Role.ADAPTER),
        cell.apply(Role.PORT),
        cell.apply(Role.RACK),
        cell.apply(Role.HEIGHT));
  }

  /** Headings that name no side take the free ones in order. A lone port's follows its device. */
  private void assign(Role role, List<Heading> headings) {
    headings.stream()
        .filter(each -> each.side() != null)
        .forEach(
            each -> columns.putIfAbsent(key(requireNonNull(each.side()), role), each.column()));
    List<Heading> plain = headings.stream().filter(each -> each.side() == null).toList();
    List<Integer> free = Stream.of(0, 1).filter(side -> !has(side, role)).toList();
    if (plain.size() == 1 && free.size() == 2 && (role == Role.PORT || role == Role.ADAPTER)) {
      int column = plain.get(0).column();
      free =
          free.stream()
              .filter(side -> columns.getOrDefault(key(side, Role.DEVICE), column) < column)
              .max(
                  Comparator.comparing(side -> requireNonNull(columns.get(key(side, Role.DEVICE)))))
              .stream()
              .toList();
    }
    if (plain.size() == 2 && role != Role.DEVICE) {
      free =
          free.stream()
              .sorted(Comparator.comparing(side -> columns.getOrDefault(key(side, Role.DEVICE), 0)))
              .toList();
    }
    // More than there is room for would be a guess.
    for (int n = 0; n < plain.size() && plain.size() <= free.size(); n++) {
      columns.put(key(free.get(n), role), plain.get(n).column());
    }
  }

  private boolean complete(int side) {
    return has(side, Role.DEVICE) && (has(side, Role.PORT) || has(side, Role.ADAPTER));
  }

  private boolean has(int side, Role role) {
    return columns.containsKey(key(side, role));
  }

  private static String key(int side, Role role) {
    return SIDES.get(side) + "-" + role.name().toLowerCase(Locale.ROOT);
  }

  private static int indexOf(String heading, List<String> cells) {
    Matcher nth = NTH.matcher(heading);
    String text = (nth.matches() ? nth.group(1) : heading).strip();
    return IntStream.range(0, cells.size())
        .filter(column -> cells.get(column).strip().equalsIgnoreCase(text))
        .skip(nth.matches() ? Integer.parseInt(nth.group(2)) - 1 : 0)
        .findFirst()
        .orElse(-1);
  }

  /** Empty for a heading with any other word, such as "Port speed". */
  private static Optional<Heading> heading(int column, String text) {
    List<String> words =
        WORD.matcher(text)
            .results()
            .map(word -> JOINED.matcher(word.group().toLowerCase(Locale.ROOT)).replaceAll("$1 $2"))
            .flatMap(word -> Stream.of(word.split(" ", -1)))
            .filter(word -> !FILLERS.contains(word))
            .toList();
    if (words.isEmpty()
        || !words.stream()
            .allMatch(word -> SIDE_WORDS.containsKey(word) || ROLE_WORDS.containsKey(word))) {
      return Optional.empty();
    }
    Role role =
        words.stream()
            .map(ROLE_WORDS::get)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(Role.DEVICE);
    // In "A end" and "End A", it is the letter that tells.
    Integer side =
        words.stream()
            .map(SIDE_WORDS::get)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return Optional.of(new Heading(column, role, side));
  }

  private static <T> Map<String, T> words(Map<T, String> lists) {
    Map<String, T> words = new HashMap<>();
    lists.forEach(
        (meaning, list) ->
            Stream.of(list.split(" ", -1)).forEach(word -> words.put(word, meaning)));
    return words;
  }
}
