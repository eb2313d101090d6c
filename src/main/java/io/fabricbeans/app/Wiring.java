package io.fabricbeans.app;

import io.fabricbeans.model.AttachmentFinder;
import java.util.List;

/** The lists that a new part of the daemon joins. */
public final class Wiring {
  /** Every {@code @ConfigMapping} interface. A key that none of them declares is refused. */
  static final List<Class<?>> SETTINGS =
      List.of(
          ServerConfig.class,
          MonitorConfig.class,
          InfinibandConfig.class,
          OmniPathConfig.class,
          LocalConfig.class,
          PassiveConfig.class);

  /** Started in this order. */
  static final List<Feature> FEATURES = List.of(PassiveWiring::start);

  private Wiring() {}

  /** The ways into this host's real fabrics. */
  public static List<AttachmentFinder> finders(Configuration configuration) {
    return List.of(HostWiring.finder(configuration));
  }
}
