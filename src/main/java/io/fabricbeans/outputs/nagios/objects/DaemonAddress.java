package io.fabricbeans.outputs.nagios.objects;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How {@code check_fabric} reaches the daemon. Throws IllegalArgumentException for a value that
 * would need quoting, since it passes through a configuration file, macros and a shell.
 */
public record DaemonAddress(
    String host, int port, boolean tls, @Nullable Path caFile, @Nullable Path loginFile) {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:@+,=-]+");

  public DaemonAddress {
    for (Object value : Arrays.asList(host, caFile, loginFile)) {
      if (value != null && !PLAIN.matcher(value.toString()).matches()) {
        throw new IllegalArgumentException(
            "cannot put '"
                + value
                + "' into a check command: use letters, digits and ./:@+,=_- only");
      }
    }
  }
}
