package io.fabricbeans.formats;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Host lists as Slurm and pdsh write them: {@code node[001-004,007],login1}. */
public final class HostList {
  /** The most names that a list may expand to. */
  public static final int MAX_HOSTS = 100_000;

  /** The most characters in all names together, since a short list can expand to long names. */
  private static final int MAX_CHARACTERS = 4_000_000;

  private static final int MAX_NAME_LENGTH = 255;
  private static final Pattern LAST_NUMBER =
      Pattern.compile("((?:.*\\D)?)(\\d{1,18})(\\D*)", Pattern.DOTALL);
  private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:\\s*-\\s*(\\d{1,18}))?");
  private static final Pattern TOKEN =
      Pattern.compile("\\G(?:([^\\[\\],\\s]++)|\\[([^\\[\\]]*+)]|[,\\s]++)");

  private HostList() {}

  /** What stands around the last number of a name. */
  private record Stem(String prefix, String suffix) {}

  /** Plain text, or one range of numbers in brackets: {@code count} spellings, made on demand. */
  private record Run(long count, LongFunction<String> spelling) {
    int longest() {
      return spelling.apply(count - 1).length();
    }
  }

  /** Folds names by their last number, in sorted order and each once. No names give "". */
  public static String compress(Collection<String> hosts) {
    Comparator<String> numerically =
        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
    Map<Stem, SortedSet<String>> numbers = new HashMap<>();
    SortedSet<String> parts = new TreeSet<>();
    for (String host : hosts) {
      Matcher name = LAST_NUMBER.matcher(host);
      if (name.matches()) {
        numbers
            .computeIfAbsent(
                new Stem(name.group(1), name.group(3)), stem -> new TreeSet<>(numerically))
            .add(name.group(2));
      } else {
        parts.add(host);
      }
    }
    numbers.forEach((stem, each) -> parts.add(stem.prefix + fold(each) + stem.suffix));
    return String.join(",", parts);
  }

  private static String fold(SortedSet<String> numbers) {
    if (numbers.size() == 1) {
      return numbers.first();
    }
    StringJoiner ranges = new StringJoiner(",", "[", "]");
    Deque<String> rest = new ArrayDeque<>(numbers);
    while (!rest.isEmpty()) {
      String first = rest.remove();
      String last = first;
      while (padded(Long.parseLong(last) + 1, first.length()).equals(rest.peek())) {
        last = rest.remove();
      }
      ranges.add(first.equals(last) ? first : first + "-" + last);
    }
    return ranges.toString();
  }

  /** The names of a list, in its order and each once. */
  public static List<String> expand(String list) {
    Set<String> names = new LinkedHashSet<>();
    forEach(list, names::add);
    return List.copyOf(names);
  }

  /**
   * Hands over the names that a list stands for one by one, in its order and as often as it has
   * them, and keeps none. Commas or spaces separate entries, and an entry may have several
   * brackets.
   *
   * @throws IllegalArgumentException before the first name, on bad syntax or past the limits
   */
  public static void forEach(String list, Consumer<String> action) {
    parse(list, new Size()::add);
    parse(list, entry -> spell("", entry, 0, action));
  }

  /** Adds up how many names and characters the entries would expand to, and refuses too many. */
  private static final class Size {
    private long hosts;
    private long characters;

    void add(List<List<Run>> entry) {
      long count = 1;
      long length = 0;
      for (List<Run> part : entry) {
        count *= part.stream().mapToLong(Run::count).sum();
        requireWithinLimit(hosts + count);
        length += part.stream().mapToInt(Run::longest).max().orElseThrow();
      }
      requireShortName(length);
      hosts += count;
      characters += count * length;
      if (characters > MAX_CHARACTERS) {
        throw new IllegalArgumentException(
            "the names in the host list come to more than " + MAX_CHARACTERS + " characters");
      }
    }
  }

  private static void requireShortName(long length) {
    if (length > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "a name in the host list is longer than " + MAX_NAME_LENGTH + " characters");
    }
  }

  private static void spell(
      String start, List<List<Run>> entry, int part, Consumer<String> action) {
    if (part == entry.size()) {
      action.accept(start);
      return;
    }
    for (Run run : entry.get(part)) {
      for (long index = 0; index < run.count; index++) {
        spell(start + run.spelling.apply(index), entry, part + 1, action);
      }
    }
  }

  /** Each entry as its parts: plain text, or what one pair of brackets holds. */
  private static void parse(String list, Consumer<List<List<Run>>> entries) {
    // No list within the limit has so many commas, and each would cost memory.
    requireWithinLimit(list.chars().filter(character -> character == ',').count());
    List<List<Run>> entry = new ArrayList<>();
    String text = list + ",";
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = token.end()) {
      if (!token.find()) {
        throw new IllegalArgumentException(
            "the host list has an unmatched bracket at character " + (at + 1));
      }
      String plain = token.group(1);
      if (plain != null) {
        entry.add(List.of(new Run(1, unused -> plain)));
      } else if (token.group(2) != null) {
        entry.add(runs(token.group(2)));
      } else if (!entry.isEmpty()) {
        entries.accept(entry);
        entry = new ArrayList<>();
      }
      requireShortName(entry.size());
    }
  }

  private static List<Run> runs(String ranges) {
    List<Run> runs = new ArrayList<>();
    for (String each : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(each.strip());
      if (!range.matches()) {
        throw new IllegalArgumentException(
            "brackets in a host list hold numbers and ranges, as in node[001-004,007]");
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (last < first) {
        throw new IllegalArgumentException(
            "the range " + first + "-" + last + " in the host list runs backwards");
      }
      requireWithinLimit(last - first + 1);
      int width = range.group(1).length();
      runs.add(new Run(last - first + 1, index -> padded(first + index, width)));
    }
    return runs;
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  /** For a caller that reads several lists as one. */
  public static void requireWithinLimit(long count) {
    if (count > MAX_HOSTS) {
      throw new IllegalArgumentException("the host list names more than " + MAX_HOSTS + " hosts");
    }
  }
}
