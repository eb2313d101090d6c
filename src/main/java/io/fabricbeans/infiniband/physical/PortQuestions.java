package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PortReading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one port: by the standard's attributes, and by registers if it has a local number. */
final class PortQuestions {
  /** Where the group of PPCNT, or the page of PDDR, begins. */
  private static final int PAGE = 8;

  private static final int MOST_BINS = 21;
  private static final int LANES = 12;
  private static final int COUNTS_REED_SOLOMON = 1 << 14;
  private static final int FIRE_CODE = 1;
  private static final Set<Integer> REED_SOLOMON = Set.of(2, 4);

  /** What the first block of the register holds of the firmware's words. */
  private static final int DIAGNOSIS_SIZE = 200;

  private final Visit visit;
  private final NodeMemory memory;
  private final ModulePage.Shared shared;
  private final int number;
  private final int localPort;
  private final boolean up;

  private @Nullable FecMode fecMode;
  private @Nullable BitErrors bitErrors;
  private @Nullable FecHistogram histogram;
  private @Nullable FecBlocks blocks;
  private @Nullable Map<String, Integer> details;
  private @Nullable CableIdentity cable;
  private @Nullable ModuleSensors sensors;
  private @Nullable String diagnosis;
  private @Nullable String downReason;

  PortQuestions(Visit visit, ModulePage.Shared shared, int number, int localPort) {
    this.visit = visit;
    this.memory = visit.memory;
    this.shared = shared;
    this.number = number;
    this.localPort = localPort;
    this.up = visit.device.link(number).up();
  }

  /** Calls {@code done} if the port told anything. */
  void read(Consumer<PortReading> done) {
    if (up) {
      readSignal();
      if (visit.wantsDetailsOf(number)) {
        standard(
            Question.RCV_ERROR_DETAILS,
            counts -> addDetails(PortReading.RCV_ERROR_REASONS, counts));
        standard(
            Question.XMIT_DISCARD_DETAILS,
            counts -> addDetails(PortReading.DISCARD_REASONS, counts));
      }
    } else {
      register(Question.PDDR_TROUBLE, pddr -> diagnosis = diagnosis(pddr.from(PAGE)));
    }
    register(
        Question.PDDR_LINK_DOWN, pddr -> downReason = FirmwareCodes.downReason(pddr.from(PAGE)));
    register(
        memory.microwatts ? Question.PDDR_MODULE_MICROWATTS : Question.PDDR_MODULE,
        pddr -> readModule(new ModulePage(pddr.from(PAGE), memory.microwatts, shared)));
    visit.next(() -> finish(done));
  }

  private void finish(Consumer<PortReading> done) {
    if (Stream.of(fecMode, bitErrors, histogram, blocks, details, cable, diagnosis, downReason)
        .anyMatch(Objects::nonNull)) {
      done.accept(
          new PortReading(
              visit.nowMillis(),
              fecMode,
              bitErrors,
              histogram,
              blocks,
              details,
              cable,
              sensors,
              diagnosis,
              downReason));
    }
  }

  private void standard(Question question, Consumer<Words> then) {
    visit.ask(question, number, up, then);
  }

  private void register(Question question, Consumer<Words> then) {
    if (localPort != 0) {
      visit.ask(question, localPort, up, then);
    }
  }

  private void readSignal() {
    if (visit.device.tellsFecMode()) {
      standard(Question.FEC_MODE, this::readFec);
    }
    // Only this register tells whether the link retransmits, on which the limits depend.
    register(
        Question.PDDR_STATE,
        pddr -> fecMode = FirmwareCodes.fecInUse(pddr.from(PAGE).bits(0x1C, 31, 16)));
    register(Question.PPCNT_STATISTICS, ppcnt -> bitErrors = bitErrors(ppcnt.from(PAGE)));
    register(Question.PPHCR, this::readHistogram);
  }

  private void readFec(Words portInfoExtended) {
    if (!portInfoExtended.bit(0, 0)) {
      return;
    }
    int mode = portInfoExtended.u16(4);
    fecMode = FirmwareCodes.standardFec(mode);
    // The reply does not say which layout it has, and the sources disagree about other modes.
    if (mode == FIRE_CODE) {
      readBlocks(false);
    } else if (REED_SOLOMON.contains(mode)) {
      if (memory.countsReedSolomon == null) {
        visit.ask(
            Question.COUNTER_CLAIMS,
            info ->
                memory.countsReedSolomon =
                    (info.block().get(ClassPortInfo.CAPABILITY_MASK) & COUNTS_REED_SOLOMON) != 0);
      }
      visit.next(
          () -> {
            if (memory.countsReedSolomon != null) {
              readBlocks(memory.countsReedSolomon);
            }
          });
    }
  }

  private void readBlocks(boolean reedSolomon) {
    standard(
        Question.FEC_BLOCKS,
        counts ->
            blocks =
                reedSolomon
                    ? new FecBlocks(counts.u32(140), counts.u32(144))
                    : new FecBlocks(overLanes(counts, 44), overLanes(counts, 92)));
  }

  private static long overLanes(Words counts, int first) {
    return IntStream.range(0, LANES).mapToLong(lane -> counts.u32(first + 4 * lane)).sum();
  }

  /** The device's own rates have one digit, and average over all the time since its last clear. */
  private @Nullable BitErrors bitErrors(Words group) {
    long bits = group.u64(0x08);
    long byLane = IntStream.range(0, 8).mapToLong(lane -> group.u64(0x20 + 8 * lane)).sum();
    return bits == 0
        ? null
        : new BitErrors(
            group.u64(0x00),
            bits,
            byLane != 0 ? byLane : group.u64(0x18),
            memory.countsEffectiveErrors ? group.u64(0x7C) : BitErrors.NOT_COUNTED,
            group.u64(0x10));
  }

  private void readHistogram(Words pphcr) {
    int bins = Math.min(pphcr.bits(0x04, 23, 16), MOST_BINS);
    if (pphcr.bits(0, 31, 28) != 0 && bins > 0) {
      register(
          Question.PPCNT_HISTOGRAM,
          ppcnt ->
              histogram =
                  new FecHistogram(
                      IntStream.range(0, bins)
                          .mapToLong(bin -> ppcnt.u64(PAGE + 8 * bin))
                          .toArray()));
    }
  }

  private void addDetails(List<String> names, Words counts) {
    if (details == null) {
      details = new HashMap<>();
    }
    for (int i = 0; i < names.size(); i++) {
      int count = counts.u16(4 + 2 * i);
      if (count > 0) {
        details.put(names.get(i), count);
      }
    }
  }

  private static @Nullable String diagnosis(Words page) {
    int code = page.bits(0x04, 15, 0);
    if (code == 0) {
      return null;
    }
    String words = page.text(0x0C, DIAGNOSIS_SIZE);
    return words != null ? words : "code " + code;
  }

  /** A link that is down is dark for that reason, so its light is left out. */
  private void readModule(ModulePage page) {
    cable = page.identity();
    sensors = page.sensors(null, 0);
    if (up && page.measuresLight()) {
      LinkRate rate = visit.device.link(number).rate();
      int inUse = rate != null && rate.width().known() ? rate.width().lanes() : LANES;
      register(Question.PMLP, lanes -> sensors = page.sensors(lanes, inUse));
    }
  }
}
