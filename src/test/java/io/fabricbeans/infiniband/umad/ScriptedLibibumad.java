package io.fabricbeans.infiniband.umad;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.fabricbeans.infiniband.mad.MadClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A libibumad over made-up devices. It sends nothing, and keeps account of what is open. */
final class ScriptedLibibumad extends Libibumad {
  /** What a device does about SMPs. */
  enum Smps {
    SENT,
    DISABLED,
    REFUSED
  }

  private record Device(long portGuid, Smps smps, int[] physicalStates) {}

  /** The port of each open file, and the class of each agent. */
  final Map<Integer, String> files = new HashMap<>();

  final Map<Integer, Integer> agents = new HashMap<>();

  final List<String> unopenable = new ArrayList<>();
  boolean knowsSmiPorts = true;
  int deviceReads;
  int opens;
  private final Map<String, Device> devices = new LinkedHashMap<>();
  private final List<Memory> kept = new ArrayList<>();
  private int lastNumber;

  void add(String name, long portGuid, Smps smps, int... physicalStates) {
    devices.put(name, new Device(portGuid, smps, physicalStates));
  }

  @Override
  boolean hasSmiPorts() {
    return knowsSmiPorts;
  }

  @Override
  int umad_get_cas_names(byte[] names, int max) {
    int count = 0;
    for (String name : devices.keySet()) {
      System.arraycopy(Native.toByteArray(name), 0, names, NAME_SIZE * count++, name.length());
    }
    return count;
  }

  @Override
  int umad_get_ca(String name, Pointer memory) {
    deviceReads++;
    Device device = devices.get(name);
    UmadStructs.Ca ca = new UmadStructs.Ca();
    for (int number = 1; number <= device.physicalStates.length; number++) {
      Memory room = new Memory(256);
      room.clear();
      kept.add(room);
      UmadStructs.CaPort port = new UmadStructs.CaPort(room);
      port.number = number;
      port.physicalState = device.physicalStates[number - 1];
      port.portGuid = UmadStructs.bigEndian(device.portGuid);
      port.capabilityMask[2] = (byte) (device.smps == Smps.DISABLED ? 0x04 : 0);
      port.write();
      ca.ports[number] = room;
    }
    ca.write();
    memory.write(0, ca.getPointer().getByteArray(0, ca.size()), 0, ca.size());
    return 0;
  }

  @Override
  int umad_release_ca(Pointer ca) {
    return 0;
  }

  @Override
  int umad_open_port(String name, int number) {
    opens++;
    files.put(++lastNumber, name + ":" + number);
    return lastNumber;
  }

  @Override
  int umad_open_smi_port(String name, int number) {
    return unopenable.contains(name + ":" + number) ? -EINVAL : umad_open_port(name, number);
  }

  @Override
  int umad_close_port(int file) {
    files.remove(file);
    return 0;
  }

  @Override
  int umad_register(int file, int madClass, int version, byte rmppVersion, Pointer methodMask) {
    if (MadClass.of(madClass).smp()
        && devices.get(files.get(file).split(":", -1)[0]).smps != Smps.SENT) {
      return -EPERM;
    }
    agents.put(++lastNumber, madClass);
    return lastNumber;
  }

  @Override
  int umad_unregister(int file, int agent) {
    assertThat(files).containsKey(file);
    agents.remove(agent);
    return 0;
  }

  @Override
  int umad_size() {
    return 64;
  }
}
