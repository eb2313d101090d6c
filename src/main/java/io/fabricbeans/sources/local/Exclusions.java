package io.fabricbeans.sources.local;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The devices and ports to leave alone, named as {@code mlx5_2}, {@code mlx4_0:2} or {@code
 * mlx5_bond*}.
 */
public final class Exclusions {
  private static final Pattern FORM = Pattern.compile("[\\w.*-]+(:\\d{1,3})?");

  private final List<Pattern> patterns;

  /** Throws an IllegalArgumentException if a name has none of those forms. */
  public Exclusions(List<String> names) {
    patterns = names.stream().map(String::strip).map(Exclusions::compile).toList();
  }

  boolean coverDevice(String device) {
    return patterns.stream()
        .anyMatch(pattern -> !pattern.pattern().contains(":") && pattern.matcher(device).matches());
  }

  /** Takes a port as {@code DEVICE:NUMBER}. */
  boolean coverPort(String label) {
    return coverDevice(label.replaceFirst(":\\d+$", ""))
        || patterns.stream()
            .anyMatch(
                pattern -> pattern.pattern().contains(":") && pattern.matcher(label).matches());
  }

  private static Pattern compile(String name) {
    if (!FORM.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "expected names such as mlx5_2, mlx4_0:2 or mlx5_bond*, with commas between");
    }
    return Pattern.compile(
        name.replace(".", "\\.").replaceAll("\\*+", ".*"), Pattern.CASE_INSENSITIVE);
  }
}
