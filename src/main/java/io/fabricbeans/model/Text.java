package io.fabricbeans.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes text from the fabric or from a user safe to put on one line. */
public final class Text {
  /** Puts {@code mlx5_2} before {@code mlx5_10}. */
  public static final Comparator<String> NATURAL_ORDER = Comparator.comparing(Text::padded);

  private static final int FEW = 5;
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Turns line breaks, terminal escapes and other invisible characters into spaces, and trims. */
  public static String oneLine(String untrusted) {
    for (int i = 0; i < untrusted.length(); i++) {
      if (untrusted.charAt(i) < ' ' || untrusted.charAt(i) > '~') {
        return UNPRINTABLE.matcher(untrusted).replaceAll(" ").strip();
      }
    }
    return untrusted.strip();
  }

  /** A count with its noun: "1 link", "2 links", "2 switches". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
  }

  /** The first few of a list that may be very long, and how many more there are. */
  public static <T> String some(Collection<T> all, Function<T, String> show) {
    return some(all, show, FEW);
  }

  /** The same of texts. */
  public static String some(Collection<String> all) {
    return some(all, each -> each);
  }

  /** The same, with up to {@code most} shown. */
  public static <T> String some(Collection<T> all, Function<T, String> show, int most) {
    String shown = all.stream().limit(most).map(show).collect(Collectors.joining(", "));
    return all.size() > most ? shown + " and " + (all.size() - most) + " more" : shown;
  }

  /** The same, as in "1, 2 and 3". */
  public static String and(List<String> all, int most) {
    int last = all.size() - 1;
    return last < 1 || last >= most
        ? some(all, each -> each, most)
        : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
  }

  /** In natural order. */
  public static List<String> sorted(Stream<String> all) {
    return sorted(all, each -> each);
  }

  /** In the natural order of their names, each of which is worked out once. */
  public static <T> List<T> sorted(Stream<T> all, Function<T, String> name) {
    return all.map(each -> Map.entry(padded(name.apply(each)), each))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static String padded(String text) {
    return DIGITS
        .matcher(text)
        .replaceAll(run -> "0".repeat(Math.max(0, 10 - run.group().length())) + run.group());
  }
}
