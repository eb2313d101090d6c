package io.fabricbeans.snapshot.baseline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the host and the device in an adapter's name, and which host names are one host's. */
public final class HostNames {
  private static final String HOST = "(?<host>[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*)";
  private static final String DRIVER = "mlx\\d_\\w+|(?:mlx\\d|hfi1|qib|mthca)_?\\d+";
  private static final String DEVICE = "HCA-\\d+|" + DRIVER;
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  /** The first that fits counts. */
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(HOST + "(?:[:/_]|-(?=mlx|hfi))(?<device>" + DEVICE + ")", FLAGS),
          Pattern.compile(HOST + "[:/](?<device>ib[ps]?\\d\\w*)", FLAGS),
          Pattern.compile("(?<device>" + DEVICE + "|QLogic Infiniband HCA)\\s+" + HOST, FLAGS));

  private static final Pattern FIRST_WORD = Pattern.compile(HOST + "(?<device>\\s.*|)", FLAGS);

  /** What firmware says before the host has set a description. */
  private static final Pattern FACTORY =
      Pattern.compile(
          ".*\\b(Mellanox|NVIDIA) Technologies\\b.*|MT\\d{4,5} (ConnectX|InfiniHost|BlueField).*"
              + "|(Mellanox|NVIDIA|QLogic|Intel|Cornelis|Voltaire)\\b.*\\b(Infiniband|Omni-Path|ConnectX|Networks).*|(ConnectX|BlueField)-?\\w*"
              + " .*",
          FLAGS);

  /** What a host says before it knows its name, or when the name is empty. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("localhost(\\..*)?|unknown|none|" + DEVICE, FLAGS);

  private static final Pattern BARE_DEVICE = Pattern.compile(DEVICE, FLAGS);
  private static final Pattern ADDRESS = Pattern.compile("[\\d.]+");
  private static final int MOST_LABELS = 16;

  private HostNames() {}

  static @Nullable String of(String name) {
    Matcher parts = parts(name);
    return parts == null ? null : parts.group("host");
  }

  /** What stands beside the host, such as {@code mlx5_0}. Empty if the name has no host. */
  static String deviceOf(String name) {
    Matcher parts = parts(name);
    return parts == null ? "" : parts.group("device").strip();
  }

  private static @Nullable Matcher parts(String untrimmed) {
    String name = untrimmed.strip();
    Matcher parts = FIRST_WORD.matcher(name);
    boolean found =
        FORMS.stream().anyMatch(form -> parts.usePattern(form).matches())
            || (parts.usePattern(FIRST_WORD).matches() && !FACTORY.matcher(name).matches());
    return found && !PLACEHOLDER.matcher(parts.group("host")).matches() ? parts : null;
  }

  static boolean isDevice(String text) {
    return BARE_DEVICE.matcher(text).matches();
  }

  /** Whether two names can be one host's: they differ at most in case, and in how much domain. */
  static boolean same(String host, @Nullable String other) {
    return other != null && (isFormOf(host, other) || isFormOf(other, host));
  }

  private static boolean isFormOf(String shorter, String host) {
    return shorter.equalsIgnoreCase(host)
        || shorterForms(host).stream().anyMatch(shorter::equalsIgnoreCase);
  }

  /** What all names of one host have in common. */
  static String key(String host) {
    return shortName(host).toLowerCase(Locale.ROOT);
  }

  /** Without its domain. An address has none. */
  static String shortName(String host) {
    List<String> shorter = shorterForms(host);
    return shorter.isEmpty() ? host : shorter.get(0);
  }

  /**
   * For each name in lower case, the one that its host goes by. {@code n1} and {@code n1.cluster}
   * are one host, which goes by the shorter. {@code n1.storage} and {@code n1.compute} are two, and
   * an {@code n1} beside them could be either, so it joins neither.
   */
  static Map<String, String> joined(Collection<String> hosts) {
    Map<String, Set<String>> completions = new HashMap<>();
    Map<String, String> byLongest = new HashMap<>();
    Map<String, String> longestOf = new HashMap<>();
    Comparator<String> longestFirst =
        Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.reverseOrder());
    for (String host : spellings(hosts.stream()).stream().sorted(longestFirst).toList()) {
      String key = host.toLowerCase(Locale.ROOT);
      Set<String> fuller = completions.getOrDefault(key, Set.of());
      if (fuller.isEmpty()) {
        shorterForms(key)
            .forEach(each -> completions.computeIfAbsent(each, unused -> new HashSet<>()).add(key));
      }
      String longest = fuller.size() == 1 ? fuller.iterator().next() : key;
      longestOf.put(key, longest);
      byLongest.put(longest, host);
    }
    longestOf.replaceAll((key, longest) -> byLongest.getOrDefault(longest, key));
    return longestOf;
  }

  /** In order, and without spellings that differ only in letter case. */
  public static Set<String> oneSpellingEach(Stream<String> hosts) {
    Set<String> ordered = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    ordered.addAll(spellings(hosts));
    return ordered;
  }

  /** Of spellings that differ only in letter case, the lower case wins. */
  private static Collection<String> spellings(Stream<String> hosts) {
    return hosts
        .collect(
            Collectors.toMap(
                host -> host.toLowerCase(Locale.ROOT),
                host -> host,
                BinaryOperator.maxBy(Comparator.<String>naturalOrder())))
        .values();
  }

  /** {@code a} and {@code a.b} for {@code a.b.c}. */
  private static List<String> shorterForms(String host) {
    int dot = host.indexOf('.');
    if (dot < 0 || ADDRESS.matcher(host).matches()) {
      return List.of();
    }
    List<String> forms = new ArrayList<>();
    for (; dot > 0 && forms.size() < MOST_LABELS; dot = host.indexOf('.', dot + 1)) {
      forms.add(host.substring(0, dot));
    }
    return forms;
  }
}
