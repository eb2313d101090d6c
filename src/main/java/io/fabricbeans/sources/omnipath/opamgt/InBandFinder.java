package io.fabricbeans.sources.omnipath.opamgt;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.Technology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Offers this host's Omni-Path ports. On a host without any it is silent, and loads no library. */
public final class InBandFinder implements AttachmentFinder {
  private final Supplier<List<LocalPort>> hostPorts;
  private final Duration timeout;
  private final Supplier<Opamgt> loader;
  private @Nullable Opamgt library;

  /**
   * Makes a finder.
   *
   * @param hostPorts the ports of this host that may be used, of any technology
   * @param timeout how long one call into the library may take
   */
  public InBandFinder(Supplier<List<LocalPort>> hostPorts, Duration timeout) {
    this(hostPorts, timeout, Opamgt::load);
  }

  InBandFinder(Supplier<List<LocalPort>> hostPorts, Duration timeout, Supplier<Opamgt> loader) {
    this.hostPorts = hostPorts;
    this.timeout = timeout;
    this.loader = loader;
  }

  @Override
  public Scan scan() {
    List<LocalPort> ports = new ArrayList<>();
    List<Attachment> usable = new ArrayList<>();
    for (LocalPort port : hostPorts.get()) {
      if (port.technology() == Technology.OMNI_PATH) {
        ports.add(port.skipped(offer(port, usable)));
      }
    }
    return new Scan(
        ports,
        usable,
        usable.isEmpty()
            ? ports.stream()
                .map(port -> port.label() + " is skipped: " + port.skipReason())
                .toList()
            : List.of());
  }

  /** Adds the port to {@code usable}, or tells why not. */
  private @Nullable String offer(LocalPort port, List<Attachment> usable) {
    if (library == null) {
      try {
        library = loader.get();
      } catch (UnsatisfiedLinkError e) {
        return Opamgt.FILE
            + " cannot be loaded: install libopamgt, or set omni-path.fe or local-only; if JNA's"
            + " folder is noexec, name another with -Djna.tmpdir";
      }
    }
    Address address = port.address();
    LinkStatus link = port.link();
    if (link == null || address == null) {
      return "sysfs does not tell its state and GUID: check the driver";
    }
    if (!link.active()) {
      return "it is " + link.state() + ", not Active: check its cable and the fabric manager";
    }
    usable.add(new HfiPort(library, port.device(), port.number(), address.portGuid(), timeout));
    return null;
  }
}
