package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.NodeReading.Fan;
import io.fabricbeans.model.NodeReading.Supply;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one node's hardware. What a reading leaves out stays as it was.
 *
 * @param readAtMillis null until it has been read since the daemon started
 */
public record NodeDiagnostics(
    @Nullable Long readAtMillis,
    KnownDevice device,
    @Nullable Timed<Long> uptimeSeconds,
    @Nullable Timed<Double> temperatureCelsius,
    @Nullable Double warningCelsius,
    @Nullable Timed<List<Fan>> fans,
    @Nullable Timed<List<Supply>> supplies) {
  public static final NodeDiagnostics NONE = of(KnownDevice.NONE);

  static NodeDiagnostics of(KnownDevice device) {
    return new NodeDiagnostics(null, device, null, null, null, null, null);
  }

  /** When the oldest of the things that {@code hardware} judges was read; null if it has none. */
  public @Nullable Long measuredAtMillis() {
    return measured()
        ? Stream.of(uptimeSeconds, temperatureCelsius, fans, supplies)
            .filter(Objects::nonNull)
            .mapToLong(Timed::atMillis)
            .min()
            .orElseThrow()
        : null;
  }

  /** The supplies that have been good, and whose bays are empty. */
  public List<Supply> removedSupplies() {
    return supplies == null
        ? List.of()
        : supplies.value().stream()
            .filter(each -> !each.present() && device.wasGood(each.number()))
            .toList();
  }

  /** Whether it has told of its temperature, fans or supplies. An uptime shows none to be well. */
  public boolean hasSensors() {
    return temperatureCelsius != null || fans != null || supplies != null;
  }

  /** Names those of temperature, fans and supplies that the node has not reported. */
  public List<String> unmeasured() {
    return Stream.of(
            temperatureCelsius == null ? "temperature" : null,
            fans == null ? "fans" : null,
            supplies == null ? "power supplies" : null)
        .filter(Objects::nonNull)
        .toList();
  }

  boolean measured() {
    return uptimeSeconds != null || hasSensors();
  }

  /**
   * Takes in a reading. Only a switch's uptime is kept, since an adapter restarts with its host.
   */
  NodeDiagnostics next(NodeReading reading, boolean isSwitch) {
    long at = reading.takenAtMillis();
    List<Supply> told = Objects.requireNonNullElse(reading.supplies(), List.of());
    return new NodeDiagnostics(
        at,
        Interner.shared(
            new KnownDevice(
                latest(device.firmwareVersion(), reading.firmwareVersion()),
                latest(device.psid(), reading.psid()),
                latest(device.serialNumber(), reading.serialNumber()),
                latest(device.partNumber(), reading.partNumber()),
                device.goodSupplies()
                    | mask(told.stream().filter(each -> each.present() && each.outputGood())))),
        isSwitch ? Timed.latest(uptimeSeconds, reading.uptimeSeconds(), at) : null,
        Timed.latest(temperatureCelsius, reading.temperatureCelsius(), at),
        latest(warningCelsius, reading.warningCelsius()),
        Timed.latest(fans, reading.fans(), at),
        Timed.latest(supplies, reading.supplies(), at));
  }

  /** With the empty bays no longer expected to hold a supply. */
  NodeDiagnostics accepted() {
    return new NodeDiagnostics(
        readAtMillis,
        new KnownDevice(
            device.firmwareVersion(),
            device.psid(),
            device.serialNumber(),
            device.partNumber(),
            device.goodSupplies() & ~mask(removedSupplies().stream())),
        uptimeSeconds,
        temperatureCelsius,
        warningCelsius,
        fans,
        supplies);
  }

  private static int mask(Stream<Supply> some) {
    return some.mapToInt(each -> 1 << each.number()).reduce(0, (a, b) -> a | b);
  }

  private static <T> @Nullable T latest(@Nullable T known, @Nullable T read) {
    return read == null ? known : read;
  }
}
