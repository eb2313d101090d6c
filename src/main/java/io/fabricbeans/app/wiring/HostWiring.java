package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.umad.UmadPorts;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.sources.local.Exclusions;
import io.fabricbeans.sources.local.HostFinder;
import io.fabricbeans.sources.local.Sysfs;
import java.nio.file.Files;
import java.util.List;

/** Makes the finder for this host's ports and the fabrics behind them. */
public final class HostWiring {
  private HostWiring() {}

  /** The ways into this host's real fabrics. */
  public static List<AttachmentFinder> finders(Configuration configuration) {
    LocalConfig config = configuration.get(LocalConfig.class);
    if (configuration.isSet("sysfs-root") && !Files.isDirectory(config.sysfsRoot())) {
      throw configuration.bad("sysfs-root", "expected the folder that holds class/infiniband");
    }
    Sysfs sysfs =
        new Sysfs(
            config.sysfsRoot(),
            configuration.checked(
                "local.exclude", () -> new Exclusions(config.exclude().orElse(List.of()))));
    if (config.localOnly()) {
      if (configuration.isSet("omni-path.fe")) {
        throw configuration.bad("omni-path.fe", "no fabric is watched while local-only is set");
      }
      return List.of(HostFinder.localOnly(sysfs));
    }
    InfinibandSettings infiniband = InfinibandWiring.settings(configuration);
    return List.of(
        HostFinder.of(
            sysfs,
            new InfinibandFinder(new UmadPorts(), infiniband),
            !infiniband.ports().isEmpty(),
            OmniPathWiring.finder(configuration, sysfs)));
  }
}
