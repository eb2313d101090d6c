package io.fabricbeans.infiniband.umad;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Pointer;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.infiniband.umad.UmadStructs.Ca;
import io.fabricbeans.infiniband.umad.UmadStructs.CaPort;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Technology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ports that libibumad finds. The library is loaded on first use, and again until it works. */
public final class UmadPorts implements HostPorts {
  private static final int MAX_DEVICES = 256;

  /** How long a port that may not send is left alone before it is tried again. */
  private static final long REFUSAL_NANOS = Duration.ofMinutes(1).toNanos();

  private static final String NO_SMPS =
      "it cannot send subnet management packets, as is usual for a virtual function (on an XDR"
          + " adapter, give them a device with 'rdma dev add smi0 type SMI parent %s')";

  private static final String OLD_LIBRARY =
      "its subnet management packets have a device of their own, which takes rdma-core 56 or later";

  /** A port as the library lists it, before its fellows are considered. */
  private record Listed(HostPort port, boolean sendsSmps) {
    /** Whether the other carries this one's SMPs, as on XDR, where the two share a GUID. */
    boolean sendsSmpsThrough(Listed other) {
      Guid guid = port.address().portGuid();
      return !sendsSmps
          && other.sendsSmps
          && guid.value() != 0
          && guid.equals(other.port.address().portGuid());
    }
  }

  private final String libraryFile;
  private final LongSupplier nanos;
  private @Nullable Libibumad loaded;

  // These three are by the port's label.
  private final Set<String> allowed = new HashSet<>();
  private final Map<String, Long> refusedAt = new HashMap<>();
  private final Map<String, OpenPort> idle = new HashMap<>();

  public UmadPorts() {
    this(Libibumad.FILE);
  }

  UmadPorts(String libraryFile) {
    this.libraryFile = libraryFile;
    this.nanos = System::nanoTime;
  }

  UmadPorts(Libibumad library, LongSupplier nanos) {
    this.libraryFile = Libibumad.FILE;
    this.nanos = nanos;
    this.loaded = library;
  }

  private synchronized Libibumad library() throws FabricException {
    if (loaded == null) {
      loaded = Libibumad.load(libraryFile);
    }
    return loaded;
  }

  @Override
  public boolean simulated() {
    return false;
  }

  @Override
  public synchronized List<HostPort> list() throws FabricException {
    List<Listed> all = everyPort();
    Map<String, String> servedBySmiDevice = new HashMap<>();
    all.forEach(
        each ->
            planesOf(each.port(), all)
                .forEach(plane -> servedBySmiDevice.put(plane.device(), each.port().device())));
    List<HostPort> ports = new ArrayList<>();
    for (Listed each : all) {
      HostPort port = each.port();
      String served = servedBySmiDevice.get(port.device());
      String reason =
          served != null
              ? "it only carries the subnet management packets of " + served
              : whyUnusable(each, all);
      ports.add(reason == null ? port : port.unusableAs(reason));
    }
    for (String label : List.copyOf(idle.keySet())) {
      if (ports.stream().noneMatch(port -> port.label().equals(label))) {
        requireNonNull(idle.remove(label)).close();
      }
    }
    return ports;
  }

  private @Nullable String whyUnusable(Listed listed, List<Listed> all) throws FabricException {
    HostPort port = listed.port();
    if (port.technology() != Technology.INFINIBAND) {
      return null;
    }
    if (listed.sendsSmps()) {
      return port.linked() && refusesAgents(port) ? NO_SMPS.formatted(port.device()) : null;
    }
    if (planesOf(port, all).isEmpty()) {
      return NO_SMPS.formatted(port.device());
    }
    return library().hasSmiPorts() ? null : OLD_LIBRARY;
  }

  /** Not every port that lacks queue pair 0 says so. Registering tells, and sends nothing. */
  private boolean refusesAgents(HostPort port) {
    String label = port.label();
    Long refused = refusedAt.get(label);
    if (allowed.contains(label)
        || (refused != null && nanos.getAsLong() - refused < REFUSAL_NANOS)) {
      return !allowed.contains(label);
    }
    try (OpenPort trial = OpenPort.of(library(), port, List.of())) {
      if (trial.registerEssentials()) {
        allowed.add(label);
        return false;
      }
      refusedAt.put(label, nanos.getAsLong());
      return true;
    } catch (FabricException unopened) {
      // That is a fault to be reported, with its remedy, by whoever opens the port.
      return false;
    }
  }

  /** The ports of the device that carries a port's SMPs, one a plane; empty if it has none. */
  List<HostPort> planesOf(HostPort port) throws FabricException {
    return planesOf(port, everyPort());
  }

  private static List<HostPort> planesOf(HostPort port, List<Listed> all) {
    Set<String> devices =
        all.stream()
            .filter(own -> !own.sendsSmps() && own.port().label().equals(port.label()))
            .flatMap(own -> all.stream().filter(own::sendsSmpsThrough))
            .map(other -> other.port().device())
            .collect(Collectors.toSet());
    return all.stream().map(Listed::port).filter(each -> devices.contains(each.device())).toList();
  }

  private List<Listed> everyPort() throws FabricException {
    byte[] names = new byte[MAX_DEVICES * Libibumad.NAME_SIZE];
    int count = library().umad_get_cas_names(names, MAX_DEVICES);
    List<Listed> ports = new ArrayList<>();
    for (int at = 0; at < count * Libibumad.NAME_SIZE; at += Libibumad.NAME_SIZE) {
      ports.addAll(
          portsOf(UmadStructs.text(Arrays.copyOfRange(names, at, at + Libibumad.NAME_SIZE))));
    }
    return ports;
  }

  /** What the host says of a port now. */
  HostPort reread(HostPort port) throws FabricException {
    for (Listed each : portsOf(port.device())) {
      if (each.port().number() == port.number()) {
        return each.port();
      }
    }
    throw new FabricException(port.label() + " has disappeared: check the adapter and its driver");
  }

  /** Empty for a device that is not there: on a host with none, the library makes a name up. */
  private List<Listed> portsOf(String device) throws FabricException {
    Libibumad umad = library();
    Ca ca = new Ca();
    if (umad.umad_get_ca(device, ca.getPointer()) < 0) {
      return List.of();
    }
    try {
      ca.read();
      List<Listed> ports = new ArrayList<>();
      for (Pointer port : ca.ports) {
        if (port != null) {
          CaPort read = new CaPort(port);
          boolean sendsSmps =
              (UmadStructs.bigEndian(read.capabilityMask) & PortInfo.IS_SM_DISABLED) == 0;
          ports.add(new Listed(describe(device, ca, read), sendsSmps));
        }
      }
      return ports;
    } finally {
      umad.umad_release_ca(ca.getPointer());
    }
  }

  private static HostPort describe(String device, Ca ca, CaPort port) {
    Technology technology = technology(device, UmadStructs.text(port.linkLayer));
    List<Integer> pKeys = new ArrayList<>();
    if (port.pKeys != null) {
      for (short key : port.pKeys.getShortArray(0, port.pKeyCount)) {
        pKeys.add(Short.toUnsignedInt(key));
      }
    }
    return new HostPort(
        device,
        port.number,
        technology,
        UmadStructs.text(ca.firmware),
        new Guid(UmadStructs.bigEndian(ca.nodeGuid)),
        new Address(
            new Guid(UmadStructs.bigEndian(port.portGuid)),
            Lid.unicast(port.lid),
            port.lmc,
            (UmadStructs.bigEndian(port.capabilityMask) & PortInfo.IS_SM) != 0),
        new PortState(port.state),
        new PhysicalState(port.physicalState),
        new HostPort.Subnet(UmadStructs.bigEndian(port.subnetPrefix), port.smLid, port.smSl),
        pKeys,
        null);
  }

  private static Technology technology(String device, String linkLayer) {
    if (linkLayer.equals("Ethernet")) {
      return Technology.ETHERNET;
    }
    // Omni-Path's driver reports the link layer as InfiniBand, and udev may rename its devices.
    boolean omniPath = Technology.isOmniPathDevice(device);
    return omniPath ? Technology.OMNI_PATH : Technology.INFINIBAND;
  }

  @Override
  public boolean lacksOnlySmps(HostPort port) {
    return NO_SMPS.formatted(port.device()).equals(port.unusable())
        || OLD_LIBRARY.equals(port.unusable());
  }

  @Override
  public synchronized MadTransport open(HostPort port) throws FabricException {
    if (lacksOnlySmps(port)) {
      return openWithoutSmps(port);
    }
    OpenPort files = idle.remove(port.label());
    if (files == null) {
      files = OpenPort.of(library(), port, planesOf(port));
    }
    if (!files.registerEssentials()) {
      files.close();
      allowed.remove(port.label());
      throw new FabricException(
          port.label() + " cannot be used, as " + NO_SMPS.formatted(port.device()));
    }
    return new UmadTransport(library(), this, port, files);
  }

  private MadTransport openWithoutSmps(HostPort port) throws FabricException {
    OpenPort files = OpenPort.of(library(), port, List.of());
    if (!files.register(MadClass.SUBNET_ADMINISTRATION)) {
      files.close();
      throw new FabricException(
          port.label() + " may not even ask the subnet administrator, and " + port.unusable());
    }
    return new UmadTransport(library(), this, port, files);
  }

  /**
   * Closes a port that has failed, and opens it afresh for the next attempt. A manager that still
   * knows the port sends to it as soon as its link is back, and ibsim's client crashes if no agent
   * is there. A port with planes stays closed, since its SMI device may be made anew.
   */
  synchronized void reopen(HostPort port, OpenPort failed) {
    failed.close();
    if (failed.files().length > 1 || idle.containsKey(port.label())) {
      return;
    }
    try {
      OpenPort fresh = OpenPort.of(library(), port, List.of());
      if (fresh.registerEssentials()) {
        idle.put(port.label(), fresh);
      } else {
        fresh.close();
      }
    } catch (FabricException gone) {
      System.getLogger(UmadPorts.class.getName()).log(System.Logger.Level.DEBUG, "reopening", gone);
    }
  }
}
