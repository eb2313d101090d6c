package io.fabricbeans.infiniband.umad;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.model.FabricException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A port's device file, or two where SMPs have a device of their own, and the agents on them. */
final class OpenPort implements AutoCloseable {
  private static final int METHOD_MASK_SIZE = 16;

  /** Every sweep needs these. Any other class is registered when it is first needed. */
  private static final List<MadClass> ESSENTIAL =
      List.of(
          MadClass.LID_ROUTED,
          MadClass.DIRECTED_ROUTE,
          MadClass.SUBNET_ADMINISTRATION,
          MadClass.PERFORMANCE);

  final int smpFile;
  final int generalFile;
  private final Libibumad umad;

  /** A class that was refused has a negative number. */
  private final Map<MadClass, Integer> agents = new EnumMap<>(MadClass.class);

  private int reportAgent = -1;

  private OpenPort(Libibumad umad, int smpFile, int generalFile) {
    this.umad = umad;
    this.smpFile = smpFile;
    this.generalFile = generalFile;
  }

  /** Opens a port, with its SMPs going through {@code smi} if that is given. */
  static OpenPort of(Libibumad umad, HostPort port, @Nullable HostPort smi) throws FabricException {
    int general = opened(port, umad.umad_open_port(port.device(), port.number()));
    try {
      int smp =
          smi == null ? general : opened(smi, umad.umad_open_smi_port(smi.device(), smi.number()));
      return new OpenPort(umad, smp, general);
    } catch (FabricException failed) {
      umad.umad_close_port(general);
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

  /** Whether the port may send what every sweep needs. */
  boolean registerEssentials() {
    return ESSENTIAL.stream().allMatch(madClass -> agent(madClass) >= 0);
  }

  /** The class's agent, or a negative number if the port may not send it. */
  int agent(MadClass madClass) {
    Integer known = agents.get(madClass);
    return known != null ? known : agents.computeIfAbsent(madClass, first -> register(first, null));
  }

  int fileFor(MadClass madClass) {
    return madClass.smp() ? smpFile : generalFile;
  }

  /** Reports get an agent of their own, so that a refusal leaves the one for queries in place. */
  boolean claimReports() {
    if (reportAgent < 0) {
      try (Memory methods = new Memory(METHOD_MASK_SIZE)) {
        methods.clear();
        methods.setNativeLong(0, new NativeLong(1L << Mad.REPORT));
        reportAgent = register(MadClass.SUBNET_ADMINISTRATION, methods);
      }
    }
    return reportAgent >= 0;
  }

  private int register(MadClass madClass, @Nullable Memory methodMask) {
    byte rmppVersion = (byte) (madClass == MadClass.SUBNET_ADMINISTRATION ? 1 : 0);
    return umad.umad_register(
        fileFor(madClass), madClass.code(), madClass.version(), rmppVersion, methodMask);
  }

  /** The kernel frees a file's agents by itself. ibsim's client does not, and has just 32. */
  @Override
  public void close() {
    agents.forEach((madClass, agent) -> unregister(fileFor(madClass), agent));
    unregister(generalFile, reportAgent);
    IntStream.of(smpFile, generalFile).distinct().forEach(umad::umad_close_port);
  }

  private void unregister(int file, int agent) {
    if (agent >= 0) {
      umad.umad_unregister(file, agent);
    }
  }
}
