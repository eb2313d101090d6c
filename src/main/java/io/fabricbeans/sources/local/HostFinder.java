package io.fabricbeans.sources.local;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.PortFunction;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This host as one finder: the ports in sysfs, joined with what the finders of fabrics make of
 * them. A host that is on one kind of fabric is not blamed for lacking the other.
 */
public final class HostFinder implements AttachmentFinder {
  private static final Scan NOTHING = new Scan(List.of(), List.of(), List.of());

  private static final String NVSWITCH = "it manages this host's NVSwitches";

  private final Sysfs sysfs;
  private final @Nullable AttachmentFinder infiniband;
  private final boolean infinibandAskedFor;
  private final AttachmentFinder omniPath;

  private HostFinder(
      Sysfs sysfs,
      @Nullable AttachmentFinder infiniband,
      boolean infinibandAskedFor,
      AttachmentFinder omniPath) {
    this.sysfs = sysfs;
    this.infiniband = infiniband;
    this.infinibandAskedFor = infinibandAskedFor;
    this.omniPath = omniPath;
  }

  /** Finds no fabric: only the host's own ports are watched. */
  public static HostFinder localOnly(Sysfs sysfs) {
    return new HostFinder(sysfs, null, false, () -> NOTHING);
  }

  /**
   * {@code infinibandAskedFor}: whether the settings name InfiniBand ports, which must then exist.
   */
  public static HostFinder of(
      Sysfs sysfs,
      AttachmentFinder infiniband,
      boolean infinibandAskedFor,
      AttachmentFinder omniPath) {
    return new HostFinder(sysfs, infiniband, infinibandAskedFor, omniPath);
  }

  @Override
  public Scan scan() {
    List<LocalPort> listed = sysfs.ports();
    if (infiniband == null) {
      return new Scan(
          listed.stream().map(port -> port.skipped("local-only is set")).toList(),
          List.of(),
          listed.isEmpty()
              ? List.of(
                  "there is no port to watch in "
                      + sysfs.location()
                      + ": check that the adapter's driver is loaded, and the sysfs-root and"
                      + " local.exclude settings")
              : List.of());
    }
    Scan ofInfiniband = included(infiniband.scan());
    Scan ofOmniPath = included(omniPath.scan());
    Map<String, LocalPort> ports = new TreeMap<>(Text.NATURAL_ORDER);
    listed.forEach(port -> ports.put(port.label(), port.skipped(whyUnclaimed(port, ofInfiniband))));
    ofInfiniband.ports().stream()
        .filter(
            port -> port.technology() != Technology.OMNI_PATH || !ports.containsKey(port.label()))
        .forEach(port -> ports.merge(port.label(), port, HostFinder::joined));
    ofOmniPath.ports().forEach(port -> ports.put(port.label(), port));

    List<Attachment> usable =
        Stream.of(ofInfiniband, ofOmniPath)
            .flatMap(scan -> scan.usable().stream())
            .filter(
                way ->
                    listed.stream()
                        .noneMatch(
                            port ->
                                port.function() == PortFunction.NVSWITCH_MANAGEMENT
                                    && port.label().equals(way.label())))
            .toList();
    boolean onOmniPath = !ofOmniPath.usable().isEmpty() || !ofOmniPath.problems().isEmpty();
    boolean onInfiniband =
        infinibandAskedFor
            || ports.values().stream().anyMatch(port -> port.technology() == Technology.INFINIBAND);
    List<String> problems =
        new ArrayList<>(onInfiniband || !onOmniPath ? ofInfiniband.problems() : List.of());
    problems.addAll(ofOmniPath.problems());
    if (usable.isEmpty() && problems.isEmpty()) {
      problems.add(
          "no port of this host leads to a fabric: check the ports, local.exclude and omni-path"
              + " settings, or set local-only");
    }
    return new Scan(List.copyOf(ports.values()), usable, problems);
  }

  @Override
  public Optional<LocalReading> read(LocalPort port, Instant now) {
    return sysfs.read(port, now);
  }

  private Scan included(Scan scan) {
    return new Scan(
        scan.ports().stream().filter(port -> !sysfs.excludes(port.label())).toList(),
        scan.usable().stream().filter(way -> way.sole() || !sysfs.excludes(way.label())).toList(),
        scan.problems());
  }

  private static String whyUnclaimed(LocalPort port, Scan ofInfiniband) {
    return switch (port.technology()) {
      case INFINIBAND ->
          ofInfiniband.problems().stream().findFirst().orElse("libibumad does not list it");
      case OMNI_PATH ->
          "Omni-Path is not read in-band: see the omni-path.fe and omni-path.in-band settings";
      case ETHERNET -> "it is an Ethernet port";
      case UNTOLD -> "its link layer is not known";
    };
  }

  /** Sysfs knows the link best, and the finder whether the port is used. */
  private static LocalPort joined(LocalPort listed, LocalPort found) {
    return new LocalPort(
        found.device(),
        found.number(),
        listed.technology() == Technology.OMNI_PATH ? listed.technology() : found.technology(),
        found.firmware(),
        found.id(),
        found.address(),
        listed.link(),
        listed.function() == PortFunction.NVSWITCH_MANAGEMENT ? NVSWITCH : found.skipReason(),
        listed.function());
  }
}
