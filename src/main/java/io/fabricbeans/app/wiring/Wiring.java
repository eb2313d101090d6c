package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.model.AttachmentFinder;
import java.util.List;

/** The sources that the daemon has. */
public final class Wiring {

  private Wiring() {}

  /** The ways into this host's real fabrics. */
  public static List<AttachmentFinder> finders(Configuration configuration) {
    return List.of(HostWiring.finder(configuration));
  }
}
