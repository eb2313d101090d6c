package io.fabricbeans.health;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the host in an adapter's name. */
final class HostNames {
  private static final Pattern HOST =
      Pattern.compile("([\\p{L}\\p{N}][\\p{L}\\p{N}._-]*)(?:\\s.*)?", Pattern.DOTALL);

  /** What firmware says before the host has set a description. */
  private static final Pattern FACTORY =
      Pattern.compile(
          "(?i).*\\b(Mellanox|NVIDIA) Technologies\\b.*|MT\\d{4,5} (ConnectX|InfiniHost|BlueField).*"
              + "|(Mellanox|NVIDIA|QLogic|Intel|Cornelis|Voltaire)\\b.*\\b(Infiniband|Omni-Path|ConnectX|Networks).*"
              + "|(ConnectX|BlueField)-?\\w* .*",
          Pattern.DOTALL);

  /** What a host says before it knows its name, or when the name is empty. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)localhost(\\..*)?|unknown|none|HCA-\\d+|(mlx\\d|hfi1|qib|mthca)_?\\d+");

  private HostNames() {}

  static @Nullable String of(String name) {
    Matcher host = HOST.matcher(name.strip());
    boolean real =
        host.matches()
            && !FACTORY.matcher(name.strip()).matches()
            && !PLACEHOLDER.matcher(host.group(1)).matches();
    return real ? host.group(1) : null;
  }
}
