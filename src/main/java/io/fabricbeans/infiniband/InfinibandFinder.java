package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.PortFunction;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.SteadyClock;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offers this host's InfiniBand ports, real or simulated, as ways into fabrics. */
public final class InfinibandFinder implements AttachmentFinder {
  private final HostPorts host;
  private final InfinibandSettings settings;

  private final InstantSource clock;

  public InfinibandFinder(HostPorts host, InfinibandSettings settings) {
    this(host, settings, SteadyClock.SYSTEM);
  }

  /** Samples carry the time of {@code clock}, which must be the one that they are judged by. */
  public InfinibandFinder(HostPorts host, InfinibandSettings settings, InstantSource clock) {
    this.clock = SteadyClock.of(clock);
    this.host = host;
    this.settings = settings;
  }

  @Override
  public Scan scan() {
    List<HostPort> all;
    try {
      all = host.list();
    } catch (FabricException unlisted) {
      return new Scan(List.of(), List.of(), List.of(String.valueOf(unlisted.getMessage())));
    }
    List<LocalPort> ports = new ArrayList<>();
    List<Attachment> usable = new ArrayList<>();
    for (HostPort port : all) {
      String skipReason = skipReason(port, all);
      ports.add(describe(port, skipReason));
      if (skipReason == null) {
        usable.add(new PortAttachment(host, port, settings, clock));
      }
    }
    boolean named = !settings.ports().isEmpty();
    return new Scan(
        ports,
        usable,
        named ? namedProblems(all) : usable.isEmpty() ? whyNone(all, all) : List.of());
  }

  /** A port without SMPs is used only if it is the first, and no other on its subnet sends them. */
  private @Nullable String skipReason(HostPort port, List<HostPort> all) {
    String own = ownSkipReason(port);
    if (own != null || port.unusable() == null) {
      return own;
    }
    return all.stream()
        .filter(other -> other.subnet().equals(port.subnet()) && ownSkipReason(other) == null)
        .min(Comparator.comparing(other -> other.unusable() != null))
        .filter(better -> !better.equals(port))
        .map(better -> port.unusable() + ", and " + better.label() + " is on its subnet")
        .orElse(null);
  }

  private @Nullable String ownSkipReason(HostPort port) {
    if (port.technology() != Technology.INFINIBAND) {
      return "it is an " + port.technology().label() + " port, which speaks no InfiniBand MADs";
    }
    boolean asksAdministrator =
        settings.discovery() != DiscoveryMethod.SMP && host.lacksOnlySmps(port) && port.active();
    if (port.unusable() != null && !asksAdministrator) {
      return port.unusable();
    }
    if (!settings.ports().isEmpty()
        && settings.ports().stream().noneMatch(name -> names(name, port))) {
      return "it is not among fabricbeans.ports";
    }
    return port.linked() ? null : "its link is down (" + port.physicalState() + ")";
  }

  private static boolean names(String typed, HostPort port) {
    String name = typed.strip();
    return name.equalsIgnoreCase(port.label())
        || name.equalsIgnoreCase(port.device())
        || Guid.parse(name).filter(port.address().portGuid()::equals).isPresent();
  }

  private static LocalPort describe(HostPort port, @Nullable String skipReason) {
    return new LocalPort(
        port.device(),
        port.number(),
        port.technology(),
        port.firmware().isEmpty() ? null : port.firmware(),
        new PortId(port.nodeGuid(), port.number()),
        port.address(),
        // Only the fabric tells the width and speed of a link that is up.
        port.linked() ? null : LinkStatus.down(port.physicalState()),
        skipReason,
        PortFunction.PHYSICAL);
  }

  /** One line for each name in the settings that gives no usable port. */
  private List<String> namedProblems(List<HostPort> all) {
    List<String> problems = new ArrayList<>();
    for (String name : settings.ports()) {
      List<HostPort> named = all.stream().filter(port -> names(name, port)).toList();
      if (named.isEmpty()) {
        String present = all.stream().map(HostPort::label).collect(Collectors.joining(", "));
        problems.add(
            "this host has no port %s: correct fabricbeans.ports (it has %s)"
                .formatted(Text.oneLine(name), present.isEmpty() ? "none" : present));
      } else if (named.stream().allMatch(port -> skipReason(port, all) != null)) {
        problems.addAll(whyNone(named, all));
      }
    }
    return problems;
  }

  /** Why none of these ports can be used. Omni-Path ports are another finder's concern. */
  private List<String> whyNone(List<HostPort> ports, List<HostPort> all) {
    if (ports.isEmpty()) {
      return List.of(
          "this host has no InfiniBand adapter: check that its driver is loaded (ibstat), or try"
              + " fabricbeans demo");
    }
    if (ports.stream().anyMatch(port -> port.technology() == Technology.OMNI_PATH)) {
      return List.of();
    }
    boolean down =
        ports.stream()
            .anyMatch(port -> port.technology() == Technology.INFINIBAND && !port.linked());
    return List.of(
        ports.stream()
                .map(port -> port.label() + " cannot be used, as " + skipReason(port, all))
                .collect(Collectors.joining("; "))
            + (down ? ": check the cable and the switch port" : ": use an InfiniBand port"));
  }
}
