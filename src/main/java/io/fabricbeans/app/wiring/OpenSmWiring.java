package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.MonitorConfig;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.Technology;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.sources.opensm.OpenSmLog;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows OpenSM's log if there is one, and keeps it informed of this host's ports. */
public final class OpenSmWiring implements FabricListener {
  private volatile Set<Guid> localPorts = Set.of();

  /** Hands whatever must be closed to {@code parts}. */
  public List<NoticeFeed> feeds(Configuration configuration, Consumer<AutoCloseable> parts) {
    MonitorConfig.Traps traps = configuration.get(MonitorConfig.class).traps();
    Guid port = port(configuration);
    if (traps.opensmLog().isEmpty()) {
      return List.of();
    }
    OpenSmLog log =
        new OpenSmLog(
            traps.opensmLog().get().toAbsolutePath(), port, guid -> localPorts.contains(guid));
    parts.accept(log);
    return List.of(log);
  }

  @Override
  public void scanned(List<LocalPort> ports) {
    localPorts =
        ports.stream()
            .filter(port -> port.technology() == Technology.INFINIBAND)
            .flatMap(port -> Stream.ofNullable(port.address()))
            .map(Address::portGuid)
            .collect(Collectors.toUnmodifiableSet());
  }

  static @Nullable Guid port(Configuration configuration) {
    return configuration
        .get(MonitorConfig.class)
        .traps()
        .opensmPort()
        .map(text -> port(configuration, text))
        .orElse(null);
  }

  private static Guid port(Configuration configuration, String text) {
    return Guid.parse(text)
        .orElseThrow(
            () ->
                configuration.bad(
                    "traps.opensm-port", "expected a GUID such as 0x0002c903007b78b1"));
  }
}
