package io.fabricbeans.formats;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Host lists as Slurm and pdsh write them: {@code node[001-004,007],login1}. */
public final class HostList {
  /** The most names that a list may expand to. */
  public static final int MAX_HOSTS = 100_000;

  private static final int MAX_NAME_LENGTH = 255;
  private static final Pattern LAST_NUMBER =
      Pattern.compile("((?:.*\\D)?)(\\d{1,18})(\\D*)", Pattern.DOTALL);
  private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:\\s*-\\s*(\\d{1,18}))?");
  private static final Pattern TOKEN =
      Pattern.compile("\\G(?:([^\\[\\],\\s]++)|\\[([^\\[\\]]*+)]|[,\\s]++)");

  private HostList() {}

  /** What stands around the last number of a name. */
  private record Stem(String prefix, String suffix) {}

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

  /**
   * The names that a list stands for, in its order and each once. Commas or spaces separate
   * entries, and an entry may have several brackets.
   *
   * @throws IllegalArgumentException on bad syntax, or past {@link #MAX_HOSTS} names
   */
  public static List<String> expand(String list) {
    List<String> hosts = new ArrayList<>();
    List<String> entry = List.of("");
    String text = list + ",";
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = token.end()) {
      if (!token.find()) {
        throw new IllegalArgumentException(
            "the host list has an unmatched bracket at character " + (at + 1));
      }
      if (token.group(1) != null) {
        entry = combine(entry, List.of(token.group(1)));
      } else if (token.group(2) != null) {
        entry = combine(entry, numbers(token.group(2)));
      } else {
        entry.stream().filter(host -> !host.isEmpty()).forEach(hosts::add);
        requireWithinLimit(hosts.size());
        entry = List.of("");
      }
    }
    return hosts.stream().distinct().toList();
  }

  private static List<String> combine(List<String> starts, List<String> ends) {
    requireWithinLimit((long) starts.size() * ends.size());
    List<String> names = new ArrayList<>();
    for (String start : starts) {
      for (String end : ends) {
        if (start.length() + end.length() > MAX_NAME_LENGTH) {
          throw new IllegalArgumentException(
              "a name in the host list is longer than " + MAX_NAME_LENGTH + " characters");
        }
        names.add(start + end);
      }
    }
    return names;
  }

  private static List<String> numbers(String ranges) {
    List<String> numbers = new ArrayList<>();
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
      requireWithinLimit(numbers.size() + last - first + 1);
      for (long number = first; number <= last; number++) {
        numbers.add(padded(number, range.group(1).length()));
      }
    }
    return numbers;
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  private static void requireWithinLimit(long count) {
    if (count > MAX_HOSTS) {
      throw new IllegalArgumentException("the host list names more than " + MAX_HOSTS + " hosts");
    }
  }
}
