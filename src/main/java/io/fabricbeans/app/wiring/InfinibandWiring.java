package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.InfinibandConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.infiniband.DiscoveryMethod;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.KeySettings;
import io.fabricbeans.infiniband.VendorKeys;
import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns {@link InfinibandConfig} into what the InfiniBand finder takes. */
public final class InfinibandWiring {
  private static final Pattern LOCAL_PORT =
      Pattern.compile("[\\w.-]+(:\\d{1,3})?|(\\p{XDigit}{4}:){3}\\p{XDigit}{4}");
  private static final int MAX_WINDOW = 4096;

  private InfinibandWiring() {}

  public static InfinibandSettings settings(Configuration configuration) {
    InfinibandConfig config = configuration.get(InfinibandConfig.class);
    InfinibandConfig.Mads mad = config.mad();
    List<String> ports = config.ports().orElse(List.of()).stream().map(String::strip).toList();
    if (!ports.stream().allMatch(port -> LOCAL_PORT.matcher(port).matches())) {
      throw configuration.bad(
          "ports", "expected names such as mlx5_0:1 or GUIDs, with commas between");
    }
    int farthest = InfinibandSettings.NO_HOP_LIMIT;
    return new InfinibandSettings(
        ports,
        configuration.within("max-hops", config.maxHops().orElse(farthest), 1, farthest),
        limits(configuration, mad),
        keys(configuration, mad),
        partitionKey(configuration, mad.partitionKey()),
        mad.sl().isPresent() ? configuration.within("mad.sl", mad.sl().getAsInt(), 0, 15) : null,
        Stream.of(DiscoveryMethod.values())
            .filter(method -> method.name().equalsIgnoreCase(config.discovery().strip()))
            .findFirst()
            .orElseThrow(() -> configuration.bad("discovery", "expected smp, sa or auto")));
  }

  private static MadLimits limits(Configuration configuration, InfinibandConfig.Mads mad) {
    if (mad.timeout().toMillis() < 1 || mad.timeout().toMillis() > 60_000) {
      throw configuration.bad("mad.timeout", "expected 1ms to 60s");
    }
    return new MadLimits(
        configuration.within("mad.smp-window", mad.smpWindow(), 1, MAX_WINDOW),
        configuration.within("mad.counter-window", mad.counterWindow(), 1, MAX_WINDOW),
        configuration.within("mad.per-node", mad.perNode(), 1, MAX_WINDOW),
        mad.timeout(),
        configuration.within("mad.retries", mad.retries(), 0, 100));
  }

  private static KeySettings keys(Configuration configuration, InfinibandConfig.Mads mad) {
    List<KeyDirectory> directories =
        mad.keyDirectory().orElse(List.of()).stream()
            .map(path -> configuration.checked("mad.key-directory", () -> new KeyDirectory(path)))
            .toList();
    return new KeySettings(
        mad.managementKeyFile().map(file -> managementKey(configuration, file)).orElse(null),
        mad.vendorKeyFile()
            .map(file -> VendorKeyFile.read(configuration, file))
            .orElse(VendorKeys.NONE),
        directories);
  }

  private static long managementKey(Configuration configuration, Path file) {
    try {
      return number(Text.oneLine(configuration.contentOf("mad.m-key-file", file)));
    } catch (NumberFormatException e) {
      throw configuration.bad("mad.m-key-file", "expected one 64-bit number in it, such as 0x1234");
    }
  }

  private static int partitionKey(Configuration configuration, String text) {
    SetupException wrong =
        configuration.bad("mad.p-key", "expected a P_Key from 0x0001 to 0xffff, not 0x8000");
    try {
      long key = number(text);
      if (key < 0 || key > 0xFFFF || (key & 0x7FFF) == 0) {
        throw wrong;
      }
      return (int) key;
    } catch (NumberFormatException e) {
      throw wrong;
    }
  }

  static long number(String text) {
    return text.regionMatches(true, 0, "0x", 0, 2)
        ? Long.parseUnsignedLong(text.substring(2), 16)
        : Long.parseUnsignedLong(text);
  }
}
