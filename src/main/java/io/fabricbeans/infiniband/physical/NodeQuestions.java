package io.fabricbeans.infiniband.physical;

import io.fabricbeans.model.NodeReading;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a node's firmware, and a switch's identity, temperature, fans and power supplies. */
final class NodeQuestions {
  /** In GeneralInfo. */
  static final int UPTIME = 0x1C;

  private static final int TACHOMETERS = 16;
  private static final int SUPPLY_SIZE = 0x50;
  private static final int SUPPLY_PRESENT = 5;
  private static final int OUTPUT_GOOD = 1;

  /** A supply's fan is good, or is not reported. */
  private static final Set<Integer> NO_FAN_FAULT = Set.of(2, 3);

  private final Visit visit;
  private final Words generalInfo;
  private final long takenAtMillis;
  private @Nullable String serialNumber;
  private @Nullable String partNumber;
  private @Nullable Double celsius;
  private @Nullable Double warningCelsius;
  private @Nullable List<NodeReading.Fan> fans;
  private @Nullable List<NodeReading.Supply> supplies;

  /** A bit for each tachometer that the switch finds too slow or too fast. */
  private int fansOutOfRange;

  NodeQuestions(Visit visit, Words generalInfo) {
    this.visit = visit;
    this.generalInfo = generalInfo;
    this.takenAtMillis = visit.nowMillis();
  }

  void read(boolean registers, Consumer<NodeReading> done) {
    if (registers) {
      visit.ask(
          Question.MSGI,
          msgi -> {
            serialNumber = msgi.text(0x00, 24);
            partNumber = msgi.text(0x20, 20);
          });
      visit.ask(
          Question.MTMP,
          mtmp -> {
            celsius = celsius(mtmp, 0x04);
            warningCelsius = celsius(mtmp, 0x0C);
          });
      visit.ask(Question.MSPS, msps -> supplies = List.of(supply(msps, 0), supply(msps, 1)));
      visit.ask(Question.MFCR, this::readFans);
    }
    visit.next(() -> done.accept(reading()));
  }

  private NodeReading reading() {
    // Firmware that keeps no uptime would else seem to have just restarted, for ever.
    long uptime = generalInfo.u32(UPTIME);
    return new NodeReading(
        takenAtMillis,
        firmware(generalInfo),
        generalInfo.text(0x30, 16),
        serialNumber,
        partNumber,
        uptime == 0 ? null : uptime,
        celsius,
        warningCelsius,
        fans,
        supplies);
  }

  /** Old firmware has only the short form of its version. */
  static @Nullable String firmware(Words info) {
    String full = NodeReading.versionOf(info.u32(0x44), info.u32(0x48), info.u32(0x4C));
    return full != null
        ? full
        : NodeReading.versionOf(
            info.bits(0x20, 23, 16), info.bits(0x20, 15, 8), info.bits(0x20, 7, 0));
  }

  /** A sensor that is not there reads 0. */
  private static @Nullable Double celsius(Words mtmp, int offset) {
    short eighths = (short) mtmp.bits(offset, 15, 0);
    return eighths == 0 ? null : eighths / 8.0;
  }

  /** The vendor does not publish these fields. Their meanings fit every dump that is public. */
  private static NodeReading.Supply supply(Words msps, int number) {
    Words bay = msps.from(number * SUPPLY_SIZE);
    boolean present = bay.bits(0, 31, 28) == SUPPLY_PRESENT;
    return new NodeReading.Supply(
        number,
        present,
        bay.bits(0, 7, 4) == OUTPUT_GOOD,
        present && !NO_FAN_FAULT.contains(bay.bits(0x04, 3, 0)),
        bay.bit(0x08, 31) ? bay.bits(0x08, 15, 0) : null,
        bay.text(0x10, 12),
        bay.text(0x30, 16),
        "0x%08x 0x%08x".formatted(bay.u32(0), bay.u32(4)).intern());
  }

  /** A list that lacked a fan would pass for complete, so it is all of them or none. */
  private void readFans(Words mfcr) {
    int present = mfcr.bits(0x04, 31, 16);
    Map<Integer, NodeReading.Fan> found = new TreeMap<>();
    if (present != 0) {
      visit.ask(
          Question.FORE, fore -> fansOutOfRange = fore.bits(0, 31, 16) | fore.bits(0x04, 31, 16));
    }
    for (int number = 0; number < TACHOMETERS; number++) {
      if ((present >> number & 1) != 0) {
        readFan(number, found);
      }
    }
    visit.next(
        () ->
            fans = found.size() == Integer.bitCount(present) ? List.copyOf(found.values()) : null);
  }

  private void readFan(int number, Map<Integer, NodeReading.Fan> found) {
    visit.ask(
        Question.MFSM,
        number,
        true,
        mfsm -> {
          int rpm = mfsm.bits(0x04, 15, 0);
          boolean outOfRange = (fansOutOfRange >> number & 1) != 0;
          found.put(number, new NodeReading.Fan(number, rpm, null, null, outOfRange));
          visit.ask(
              Question.MFSL,
              number,
              true,
              mfsl ->
                  found.put(
                      number,
                      new NodeReading.Fan(
                          number, rpm, limit(mfsl, 0x04), limit(mfsl, 0x08), outOfRange)));
        });
  }

  private static @Nullable Integer limit(Words mfsl, int offset) {
    int rpm = mfsl.bits(offset, 15, 0);
    return rpm == 0 ? null : rpm;
  }
}
