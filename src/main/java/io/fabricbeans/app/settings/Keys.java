package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import io.smallrye.config.PropertyName;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys that some settings interface declares. */
final class Keys {
  private final Set<String> declared = new TreeSet<>();

  Keys(List<Class<?>> mappings) {
    for (Class<?> mapping : mappings) {
      for (String key : ConfigMappings.getProperties(ConfigClass.configClass(mapping)).keySet()) {
        declared.add(key.replace("[*]", ""));
      }
    }
  }

  Set<String> all() {
    return declared;
  }

  /** What is wrong with the assignment's key, or null if it is declared. */
  @Nullable String complaint(Assignment assignment) {
    String key = assignment.key();
    if (declared.stream().anyMatch(known -> PropertyName.equals(known, key))) {
      return null;
    }
    String hint =
        declared.stream()
            .map(known -> namedAs(known, key))
            .filter(known -> key.length() < 100 && distance(known, key) <= 3)
            .min(Comparator.comparingInt(known -> distance(known, key)))
            .map(known -> "; did you mean " + known + "?")
            .orElse("");
    return assignment.origin() + ": unknown setting " + Assignment.shorten(key) + hint;
  }

  /** The key that {@code FABRICBEANS_HTTP_PORT} stands for, or its likeliest spelling if none. */
  String ofVariable(String variable) {
    String name = variable.toLowerCase(Locale.ROOT);
    for (String known : declared) {
      String spelt = known.replaceAll("[.-]", "_");

      Matcher wild = Pattern.compile(spelt.replace("*", "(.+)")).matcher(name);
      if (wild.matches()) {
        return known
            .replace("*", "%s")
            .formatted(IntStream.rangeClosed(1, wild.groupCount()).mapToObj(wild::group).toArray());
      }
    }
    return name.replace('_', '.');
  }

  /** The declared key, with the words that the user's key has in place of its stars. */
  private static String namedAs(String known, String key) {
    String[] words = known.split("\\.", -1);
    String[] given = key.split("\\.", -1);
    return IntStream.range(0, words.length)
        .mapToObj(n -> words[n].equals("*") && n < given.length ? given[n] : words[n])
        .collect(Collectors.joining("."));
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(change, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
