package io.fabricbeans.state.saved;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stand-ins for GUIDs, names and serial numbers. Each is a rank among the originals, so nothing can
 * be worked back from it, and things sort as they did. All are first met once, and then {@link
 * #rank}ed.
 */
final class Pseudonyms {
  /** No vendor has this prefix. It is not 0x02 either, which stands for a GUID that is made up. */
  private static final long FIRST_GUID = 0x06fb_0000_0000_0001L;

  private static final long FIRST_MADE_UP_GUID = 0x02fb_0000_0000_0001L;

  /** What makers and drivers put into a description, and the rules go by. It names no site. */
  private static final String STOCK =
      String.join(
          "|",
          "(?<![\\p{L}\\p{N}])(?:HCA-\\d{1,2}|(?:mlx\\d|hfi1|qib|mthca)_?\\d{1,3}|localhost|unknown|none)(?![\\p{L}\\p{N}])",
          "(?<![\\p{L}\\p{N}])mlx\\d_|(?<=[:/])ib[ps]?\\d",
          "(?<!\\S)(?:(?:Mellanox|NVIDIA)"
              + " Technologies|Mellanox|NVIDIA|QLogic|Intel|Cornelis|Voltaire|Infiniband|Omni-Path|Networks|HCA|Aggregation"
              + " Node|MT\\d{4,5}|(?:ConnectX|BlueField|InfiniHost|Quantum|SwitchIB|SwitchX)(?:-?\\d)?)(?![^\\s,(])",
          "^\\s*MF\\d;|(?<=:)M?(?:QM|CS|SB|SX|Q)\\d{4}(?=/)|/[LSU]\\d{1,3}(?=/|\\s*$)");

  /** Its groups are stock, a GUID and a number. What is none of them is a word. */
  private static final Pattern PART =
      Pattern.compile(
          "(" + STOCK + ")|(\\b0x\\p{XDigit}{16}\\b)|(\\p{N}+)|[\\p{L}\\p{M}]+",
          Pattern.CASE_INSENSITIVE);

  private final Ranks<Guid> guids = new Ranks<>(Guid::compareTo);
  private final Ranks<String> words = new Ranks<>(String::compareTo);
  private final Ranks<String> numbers =
      new Ranks<>(Text.NATURAL_ORDER.thenComparing(Comparator.naturalOrder()));
  private final Ranks<String> serials = new Ranks<>(String::compareTo);
  private final Ranks<String> users = new Ranks<>(String::compareTo);
  private final Ranks<String> fabrics = new Ranks<>(String::compareTo);
  private final Set<String> names = new HashSet<>();
  private String initial = "z";

  private static final class Ranks<T> {
    private final Comparator<T> order;
    private final Map<T, Integer> ranks = new HashMap<>();
    private int sorted;

    Ranks(Comparator<T> order) {
      this.order = order;
    }

    int of(T original) {
      return ranks.computeIfAbsent(original, unused -> ranks.size());
    }

    void sort() {
      List<T> all = ranks.keySet().stream().sorted(order).toList();
      ranks.clear();
      all.forEach(this::of);
      sorted = all.size();
    }

    /** The rank from 1, with as many digits as the highest has. */
    String digits(T original, int radix) {
      String digits = Integer.toString(of(original) + 1, radix);
      return "0".repeat(Math.max(0, Integer.toString(sorted, radix).length() - digits.length()))
          + digits;
    }
  }

  /** Puts what has been met in order. What is met later goes to the end. */
  void rank() {
    Stream.of(guids, words, numbers, serials, users).forEach(Ranks::sort);
    while (words.ranks.keySet().stream().anyMatch(word -> word.startsWith(initial))) {
      initial += "q";
    }
  }

  static boolean isStandIn(Guid guid) {
    return guid.value() >>> Integer.SIZE
        == (guid.madeUp() ? FIRST_MADE_UP_GUID : FIRST_GUID) >>> Integer.SIZE;
  }

  /** Zero means none, and stays. */
  Guid guid(Guid original) {
    return original.value() == 0
        ? original
        : new Guid((original.madeUp() ? FIRST_MADE_UP_GUID : FIRST_GUID) + guids.of(original));
  }

  /**
   * Replaces each word and each number, so that names which were alike still are: {@code gpu07
   * mlx5_0} and {@code gpu08 mlx5_0} become {@code zc12 mlx5_0} and {@code zc13 mlx5_0}.
   */
  String name(String original) {
    names.add(original.strip());
    return PART.matcher(original).replaceAll(this::part);
  }

  private String part(MatchResult match) {
    String text = match.group();
    if (match.group(1) != null) {
      return text;
    }
    if (match.group(2) != null) {
      return guid(Guid.parse(text).orElseThrow()).toString();
    }
    if (match.group(3) != null) {
      return numbers.digits(text, 10);
    }
    String lower = text.toLowerCase(Locale.ROOT);
    StringBuilder word = new StringBuilder(initial);
    words
        .digits(lower, 26)
        .chars()
        .forEach(digit -> word.append((char) ('a' + Character.digit(digit, 26))));
    int capitals =
        text.equals(lower) ? 0 : text.equals(text.toUpperCase(Locale.ROOT)) ? word.length() : 1;
    return word.substring(0, capitals).toUpperCase(Locale.ROOT) + word.substring(capitals);
  }

  String serial(String original) {
    return "SERIAL-" + serials.digits(original, 10);
  }

  /** The names that the daemon gives by itself stay. */
  String fabric(String original) {
    return original.matches("fabric\\d+") ? original : "fabric-" + fabrics.digits(original, 10);
  }

  String user(String original) {
    return "user-" + users.digits(original, 10);
  }

  /** Blanks every GUID, name and serial number that has been met, wherever a device has put it. */
  String reply(String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    ByteBuffer original = ByteBuffer.wrap(bytes.clone());
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    for (int from = 0; from < bytes.length; from++) {
      if (from + Long.BYTES <= bytes.length
          && guids.ranks.containsKey(new Guid(original.getLong(from)))) {
        Arrays.fill(bytes, from, from + Long.BYTES, (byte) 0);
      }
      for (int to = from + 1; to <= bytes.length && text.charAt(to - 1) >= ' '; to++) {
        String part = text.substring(from, to);
        // Any three bytes may happen to spell a short name.
        if (part.length() > 3 && (names.contains(part) || serials.ranks.containsKey(part))) {
          Arrays.fill(bytes, from, to, (byte) '?');
        }
      }
    }
    return HexFormat.of().formatHex(bytes);
  }
}
