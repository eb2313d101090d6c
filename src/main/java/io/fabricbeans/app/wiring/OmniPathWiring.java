package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.OmniPathConfig;
import io.fabricbeans.app.tls.ClientFiles;
import io.fabricbeans.app.tls.PemKey;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.sources.local.Sysfs;
import io.fabricbeans.sources.omnipath.fe.FrontEnd;
import io.fabricbeans.sources.omnipath.opamgt.InBandFinder;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Turns {@link OmniPathConfig} into a way to the fabric manager. */
public final class OmniPathWiring {
  private static final String FE = "omni-path.fe";
  private static final String TLS = "omni-path.tls.";
  private static final String AUTHORITY = TLS + "ca-file";
  private static final Pattern ADDRESS =
      Pattern.compile("(?:([\\w.-]+)|\\[([\\p{XDigit}:.]+)])(?::(\\d{1,5}))?");

  private OmniPathWiring() {}

  /** The way to a simulated front end, which needs no TLS. */
  public static AttachmentFinder finder(Configuration configuration, SimulatedFrontEnd simulated) {
    return new FrontEnd(
        simulated.host(), simulated.port(), null, false, timeout(configuration), true);
  }

  /** A front end takes the place of this host's own ports, which most likely lead to its fabric. */
  static AttachmentFinder finder(Configuration configuration, Sysfs sysfs) {
    OmniPathConfig.Access config = configuration.get(OmniPathConfig.class).omniPath();
    if (config.fe().isEmpty()) {
      return new InBandFinder(config.inBand() ? sysfs::ports : List::of, timeout(configuration));
    }
    Matcher address = ADDRESS.matcher(config.fe().get().strip());
    if (!address.matches()) {
      throw configuration.bad(FE, "expected one HOST:PORT, such as fm1:3245 or [fd00::1]:3245");
    }
    int port =
        address.group(3) == null ? FrontEnd.DEFAULT_PORT : Integer.parseInt(address.group(3));
    if (port < 1 || port > 65_535) {
      throw configuration.bad(FE, "expected a port from 1 to 65535");
    }
    return new FrontEnd(
        address.group(1) != null ? address.group(1) : address.group(2),
        port,
        tls(configuration, config.tls()),
        config.tls().checkHostName(),
        timeout(configuration),
        false);
  }

  private static Duration timeout(Configuration configuration) {
    return configuration.atLeast(
        "omni-path.timeout",
        configuration.get(OmniPathConfig.class).omniPath().timeout(),
        Duration.ofMillis(100));
  }

  private static @Nullable SSLContext tls(Configuration configuration, OmniPathConfig.Tls files) {
    if (Stream.of(files.certificateFile(), files.keyFile(), files.caFile())
        .allMatch(Optional::isEmpty)) {
      return null;
    }
    Path authority =
        files
            .caFile()
            .orElseThrow(
                () ->
                    configuration.bad(
                        AUTHORITY,
                        "TLS needs the authority that signed the front end's certificate"));
    TrustManager[] trust = configuration.checked(AUTHORITY, () -> ClientFiles.trustIn(authority));
    return new PemKey(configuration, TLS).context(files.certificateFile(), files.keyFile(), trust);
  }
}
