package io.fabricbeans.infiniband.umad;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.infiniband.umad.UmadStructs.Ca;
import io.fabricbeans.infiniband.umad.UmadStructs.CaPair;
import io.fabricbeans.infiniband.umad.UmadStructs.CaPort;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Technology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ports that libibumad finds. The library is loaded on first use, and again until it works. */
public final class UmadPorts implements HostPorts {
  private static final int MAX_DEVICES = 256;

  private final String libraryFile;
  private @Nullable Libibumad loaded;

  public UmadPorts() {
    this(Libibumad.FILE);
  }

  UmadPorts(String libraryFile) {
    this.libraryFile = libraryFile;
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
  public List<HostPort> list() throws FabricException {
    byte[] names = new byte[MAX_DEVICES * Libibumad.NAME_SIZE];
    int count = library().umad_get_cas_names(names, MAX_DEVICES);
    List<HostPort> ports = new ArrayList<>();
    for (int at = 0; at < count * Libibumad.NAME_SIZE; at += Libibumad.NAME_SIZE) {
      ports.addAll(
          portsOf(UmadStructs.text(Arrays.copyOfRange(names, at, at + Libibumad.NAME_SIZE))));
    }
    return ports;
  }

  /** What the host says of a port now. */
  HostPort reread(HostPort port) throws FabricException {
    for (HostPort each : portsOf(port.device())) {
      if (each.number() == port.number()) {
        return each;
      }
    }
    throw new FabricException(port.label() + " has disappeared: check the adapter and its driver");
  }

  /** Empty for a device that is not there: on a host with none, the library makes a name up. */
  private List<HostPort> portsOf(String device) throws FabricException {
    Libibumad umad = library();
    Ca ca = new Ca();
    if (umad.umad_get_ca(device, ca.getPointer()) < 0) {
      return List.of();
    }
    try {
      ca.read();
      List<HostPort> ports = new ArrayList<>();
      for (Pointer port : ca.ports) {
        if (port != null) {
          ports.add(describe(device, ca, new CaPort(port)));
        }
      }
      return ports;
    } finally {
      umad.umad_release_ca(ca.getPointer());
    }
  }

  private HostPort describe(String device, Ca ca, CaPort port) throws FabricException {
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
            PortInfo.unicast(port.lid),
            port.lmc,
            (UmadStructs.bigEndian(port.capabilityMask) & PortInfo.IS_SM) != 0),
        new PortState(port.state),
        new PhysicalState(port.physicalState),
        new HostPort.Subnet(UmadStructs.bigEndian(port.subnetPrefix), port.smLid, port.smSl),
        pKeys,
        technology == Technology.INFINIBAND ? smpOnlyReason(device, port.number) : null);
  }

  private static Technology technology(String device, String linkLayer) {
    if (linkLayer.equals("Ethernet")) {
      return Technology.ETHERNET;
    }
    // Omni-Path's driver reports the link layer as InfiniBand, and udev may rename its devices.
    boolean omniPath = Technology.isOmniPathDevice(device);
    return omniPath ? Technology.OMNI_PATH : Technology.INFINIBAND;
  }

  private @Nullable String smpOnlyReason(String device, int number) throws FabricException {
    CaPair pair = splitDevices(device, number);
    return pair == null || UmadStructs.text(pair.gsiDevice).equals(device)
        ? null
        : "it only carries the subnet management packets of " + UmadStructs.text(pair.gsiDevice);
  }

  /** The two devices that an XDR port is split into, or null if one device does everything. */
  private @Nullable CaPair splitDevices(String device, int number) throws FabricException {
    Function lookUp = library().optional("umad_get_smi_gsi_pair_by_ca_name");
    CaPair pair = new CaPair();
    if (lookUp == null || lookUp.invokeInt(new Object[] {device, (byte) number, pair, 1}) != 0) {
      return null;
    }
    return UmadStructs.text(pair.smiDevice).equals(UmadStructs.text(pair.gsiDevice)) ? null : pair;
  }

  @Override
  public MadTransport open(HostPort port) throws FabricException {
    Libibumad umad = library();
    CaPair pair = splitDevices(port.device(), port.number());
    Function openSmi = umad.optional("umad_open_smi_port");
    int general = opened(port, umad.umad_open_port(port.device(), port.number()));
    int smp = general;
    try {
      if (pair != null && openSmi != null) {
        Object[] arguments = {UmadStructs.text(pair.smiDevice), pair.smiPort};
        smp = opened(port, openSmi.invokeInt(arguments));
      }
      return new UmadTransport(umad, this, port, smp, general);
    } catch (FabricException failed) {
      IntStream.of(general, smp).distinct().forEach(umad::umad_close_port);
      throw failed;
    }
  }

  private static int opened(HostPort port, int result) throws FabricException {
    if (result >= 0) {
      return result;
    }
    throw new FabricException(
        "cannot open " + port.label() + ": " + whyNotOpened(-result, Native.getLastError()));
  }

  /** The library returns EIO whatever kept it from opening the device file; errno says more. */
  static String whyNotOpened(int result, int errno) {
    if (result == Libibumad.EOPNOTSUPP || result == Libibumad.EINVAL) {
      return "the kernel offers no MAD device for it; run modprobe ib_umad";
    }
    return switch (errno) {
      case Libibumad.EACCES, Libibumad.EPERM ->
          "no permission on /dev/infiniband/umad*; give this user read and write access with a"
              + " udev rule, or run as root";
      case Libibumad.ENOENT ->
          "its /dev/infiniband/umad* file is missing; run modprobe ib_umad, or pass the device"
              + " into the container";
      default -> "libibumad gave error " + result + "; check the port with ibstat";
    };
  }
}
