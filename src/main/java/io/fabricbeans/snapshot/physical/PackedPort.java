package io.fabricbeans.snapshot.physical;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.Speed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PortDiagnostics} in a quarter of its memory, with nothing lost. A few figures stay
 * unpacked, so that a check can pass over the healthy ports without unpacking them.
 */
final class PackedPort {
  private static final long UNMEASURED = Long.MIN_VALUE;
  private static final Timed<BitErrors> ZERO = new Timed<>(new BitErrors(0, 0, 0, 0, 0), 0);

  /** What many ports have alike. The cable lacks its serial number. */
  private record Common(
      @Nullable CableIdentity cable,
      BitErrorHistory.Origin origin,
      ModuleSensors.Alarms alarms,
      @Nullable Speed speed,
      @Nullable FecMode fecMode,
      @Nullable Map<String, Integer> errorDetails,
      @Nullable String diagnosis,
      @Nullable String linkDownReason) {}

  private final Common common;
  private final byte[] own;
  private final long measuredAtMillis;
  private final boolean rated;
  private final boolean alarmed;
  private final float rawCeiling;
  private final float effectiveCeiling;
  private final float symbolCeiling;

  PackedPort(PortDiagnostics port) {
    Timed<ModuleSensors> module = port.module();
    Timed<String> reason = port.linkDownReason();
    common =
        Interner.shared(
            new Common(
                withSerial(port.cable(), null),
                port.bitErrors().origin(),
                module == null ? ModuleSensors.Alarms.NONE : module.value().alarms(),
                port.speed(),
                port.fecMode(),
                port.errorDetails(),
                port.diagnosis(),
                reason == null ? null : reason.value()));
    own = pack(port);
    measuredAtMillis = Objects.requireNonNullElse(port.measuredAtMillis(), UNMEASURED);
    alarmed =
        (module != null && !SignalFaults.ofModule(module.value()).isEmpty())
            || !port.bitErrors().symbolErrors().spans().isEmpty();
    Timed<BitErrorRates> rates = port.bitErrors().rates();
    rated = rates != null;
    rawCeiling = rates == null ? 0 : ceiling(rates.value().raw());
    effectiveCeiling = rates == null ? 0 : ceiling(rates.value().effective());
    symbolCeiling = rates == null ? 0 : ceiling(rates.value().symbol());
  }

  boolean measured() {
    return measuredAtMillis != UNMEASURED;
  }

  boolean hasRates() {
    return rated;
  }

  boolean measuredBefore(long millis) {
    return measured() && measuredAtMillis < millis;
  }

  /** True of every port with a fault, and of few others. */
  boolean suspect(SignalLimits site) {
    LinkLimits limits = LinkLimits.of(common.speed(), common.fecMode(), common.cable()).under(site);
    return alarmed
        || rawCeiling > limits.raw()
        || effectiveCeiling > limits.effective()
        || symbolCeiling > limits.symbol();
  }

  /** Reads the fields in the order in which {@link #pack} wrote them. */
  PortDiagnostics unpack() {
    Varints.In in = new Varints.In(own);
    Long readAt = in.optional(in::number);
    long base = Objects.requireNonNullElse(readAt, 0L);
    return new PortDiagnostics(
        readAt,
        withSerial(common.cable(), in.optional(in::text)),
        in.optional(in::text),
        new BitErrorHistory(
            readCounts(in),
            common.origin(),
            new SymbolErrors(
                in.list(
                    () -> new SymbolErrors.Span(in.number(), in.number(), base - in.number())))),
        in.optional(() -> new Timed<>(readSensors(in), base - in.number())),
        common.speed(),
        common.fecMode(),
        in.optional(
            () -> new FecHistogram(in.list(in::number).stream().mapToLong(bin -> bin).toArray())),
        in.optional(() -> new FecBlocks(in.number(), in.number())),
        common.errorDetails(),
        common.diagnosis(),
        in.optional(
            () -> new Timed<>(requireNonNull(common.linkDownReason()), base - in.number())));
  }

  private static byte[] pack(PortDiagnostics port) {
    Varints.Out out = new Varints.Out();
    long base = Objects.requireNonNullElse(port.readAtMillis(), 0L);
    out.optional(port.readAtMillis(), out::number);
    out.optional(port.serialNumber(), out::text);
    out.optional(port.formerSerial(), out::text);
    writeCounts(out, port.bitErrors().readings());
    out.list(
        port.bitErrors().symbolErrors().spans(),
        span -> {
          out.number(span.count());
          out.number(span.millis());
          out.number(base - span.endMillis());
        });
    out.optional(
        port.module(),
        module -> {
          writeSensors(out, module.value());
          out.number(base - module.atMillis());
        });
    out.optional(port.fecHistogram(), histogram -> out.list(histogram.counts(), out::number));
    out.optional(
        port.fecBlocks(),
        blocks -> {
          out.number(blocks.corrected());
          out.number(blocks.uncorrectable());
        });
    out.optional(port.linkDownReason(), reason -> out.number(base - reason.atMillis()));
    return out.toBytes();
  }

  /** Each as its growth over the one before, which is a far smaller number. */
  private static void writeCounts(Varints.Out out, List<Timed<BitErrors>> readings) {
    out.number(readings.size());
    Timed<BitErrors> last = ZERO;
    for (Timed<BitErrors> each : readings) {
      BitErrors from = last.value();
      BitErrors to = each.value();
      out.number(to.millisSinceClear() - from.millisSinceClear());
      out.number(to.bits() - from.bits());
      out.number(to.raw() - from.raw());
      out.number(to.effective() - from.effective());
      out.number(to.symbol() - from.symbol());
      out.number(each.atMillis() - last.atMillis());
      last = each;
    }
  }

  private static List<Timed<BitErrors>> readCounts(Varints.In in) {
    List<Timed<BitErrors>> readings = new ArrayList<>();
    Timed<BitErrors> last = ZERO;
    for (long left = in.number(); left > 0; left--) {
      BitErrors from = last.value();
      last =
          new Timed<>(
              new BitErrors(
                  from.millisSinceClear() + in.number(),
                  from.bits() + in.number(),
                  from.raw() + in.number(),
                  from.effective() + in.number(),
                  from.symbol() + in.number()),
              last.atMillis() + in.number());
      readings.add(last);
    }
    return readings;
  }

  private static void writeSensors(Varints.Out out, ModuleSensors sensors) {
    Consumer<Double> thousandths = value -> out.number(Math.round(value * 1000));
    out.optional(sensors.temperatureCelsius(), thousandths);
    out.optional(sensors.volts(), thousandths);
    out.list(sensors.rxPowerDbm(), thousandths);
    out.list(sensors.txPowerDbm(), thousandths);
  }

  private ModuleSensors readSensors(Varints.In in) {
    Supplier<Double> thousandths = () -> in.number() / 1000.0;
    return new ModuleSensors(
        in.optional(thousandths),
        in.optional(thousandths),
        in.list(thousandths),
        in.list(thousandths),
        common.alarms());
  }

  private static @Nullable CableIdentity withSerial(
      @Nullable CableIdentity cable, @Nullable String serial) {
    return cable == null
        ? null
        : new CableIdentity(
            cable.vendor(), cable.partNumber(), serial, cable.type(), cable.lengthMeters());
  }

  private static float ceiling(@Nullable Double rate) {
    return rate == null || rate == 0 ? 0 : Math.nextUp(rate.floatValue());
  }
}
