package io.fabricbeans.infiniband.physical;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out what a device can tell, and then has its node and ports read. */
final class DeviceReader {
  /** NVIDIA's own, and those of the makers who build on its chips. */
  private static final Set<Integer> VENDORS = Set.of(0x0002C9, 0x0008F1, 0x00119F);

  private static final int CAPABILITIES = 0x80;
  private static final int HAS_REGISTERS = 20;
  private static final int HAS_EFFECTIVE_ERRORS = 34;
  private static final int FEATURE_EFFECTIVE_ERRORS = 54;
  private static final int FEATURE_MICROWATTS = 66;

  private final Visit visit;
  private final NodeMemory memory;
  private final Hardware hardware;
  private final ModulePage.Shared shared;
  private final Map<PortId, PortReading> ports = new HashMap<>();
  private @Nullable NodeReading node;
  private @Nullable Words generalInfo;

  DeviceReader(Visit visit, ModulePage.Shared shared) {
    this.visit = visit;
    this.memory = visit.memory;
    this.hardware = visit.device.hardware();
    this.shared = shared;
  }

  /** Plans the reading of these ports, where 0 stands for the node. */
  void read(List<Integer> numbers, Predicate<ModelAndFirmware> allowed) {
    if (mayGetVendorClass()) {
      visit.ask(
          Question.GENERAL_INFO,
          info -> {
            generalInfo = info;
            memory.noteUptime(info.u32(NodeQuestions.UPTIME));
          });
    }
    visit.next(
        () -> {
          String firmware = generalInfo == null ? null : NodeQuestions.firmware(generalInfo);
          ModelAndFirmware model = ModelAndFirmware.of(hardware, firmware);
          if (generalInfo != null) {
            visit.device.target().isA(model);
          }
          if (!allowed.test(model)) {
            readNode(false);
            return;
          }
          if (!numbers.equals(List.of(0)) && advertises(HAS_REGISTERS)) {
            prepareForPorts();
          }
          for (int number : numbers) {
            visit.next(number == 0 ? () -> readNode(isSwitch()) : () -> readPort(number));
          }
        });
  }

  private boolean mayGetVendorClass() {
    return VENDORS.contains(hardware.vendorId()) && visit.device.bearsUnknownRequests();
  }

  void deliver(Map<Guid, NodeReading> allNodes, Map<PortId, PortReading> allPorts) {
    if (node != null) {
      allNodes.put(visit.device.guid(), node);
    }
    allPorts.putAll(ports);
  }

  private void prepareForPorts() {
    if (!memory.featuresKnown) {
      memory.microwatts = false;
      memory.countsEffectiveErrors = advertises(HAS_EFFECTIVE_ERRORS);
      visit.ask(
          Question.PCAM,
          features -> {
            memory.featuresKnown = true;
            memory.microwatts = hasFeature(features, FEATURE_MICROWATTS);
            memory.countsEffectiveErrors |= hasFeature(features, FEATURE_EFFECTIVE_ERRORS);
          });
    }
    if (isSwitch() && !memory.localPortsComplete) {
      visit.next(this::mapPorts);
    }
  }

  private boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  private boolean advertises(int bit) {
    return generalInfo != null && generalInfo.bit(CAPABILITIES + bit / 32 * 4, bit % 32);
  }

  /** Unlike GeneralInfo's mask, PCAM's has bit 0 in its last word. */
  private static boolean hasFeature(Words pcam, int bit) {
    return pcam.bit(0x34 - bit / 32 * 4, bit % 32);
  }

  /** Registers know a switch's ports by numbers of their own, up to about twice as high. */
  private void mapPorts() {
    int[] found = new int[hardware.portCount() + 1];
    int lapsesBefore = visit.lapses();
    for (int local = 1; local <= Math.min(255, 2 * hardware.portCount() + 4); local++) {
      int asked = local;
      visit.ask(
          Question.PLIB,
          asked,
          true,
          plib -> {
            int number = plib.bits(0, 9, 0);
            if (number >= 1 && number < found.length && found[number] == 0) {
              found[number] = asked;
            }
          });
    }
    visit.next(
        () -> {
          memory.localPorts = found;
          memory.localPortsComplete =
              visit.lapses() == lapsesBefore && Arrays.stream(found).anyMatch(local -> local != 0);
        });
  }

  private void readNode(boolean withSensors) {
    if (generalInfo != null) {
      new NodeQuestions(visit, generalInfo)
          .read(withSensors && advertises(HAS_REGISTERS), reading -> node = reading);
    }
  }

  private void readPort(int number) {
    PortId id = new PortId(visit.device.guid(), number);
    new PortQuestions(visit, shared, number, localPort(number))
        .read(reading -> ports.put(id, reading));
  }

  /** 0 if no register can be read for the port. */
  private int localPort(int number) {
    if (!advertises(HAS_REGISTERS)) {
      return 0;
    }
    if (!isSwitch()) {
      return number;
    }
    return number < memory.localPorts.length ? memory.localPorts[number] : 0;
  }
}
