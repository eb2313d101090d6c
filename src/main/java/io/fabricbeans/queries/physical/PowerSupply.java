package io.fabricbeans.queries.physical;

import io.fabricbeans.model.NodeReading;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bay for a power supply.
 *
 * @param status the switch's raw words, whose meaning is not published
 */
public record PowerSupply(
    int number,
    boolean present,
    boolean outputGood,
    @Nullable Integer watts,
    @Nullable String partNumber,
    @Nullable String serialNumber,
    String status) {
  public static @Nullable List<PowerSupply> of(FabricNode node) {
    return node.current(NodeDiagnostics::supplies)
        .map(all -> all.stream().map(PowerSupply::of).toList())
        .orElse(null);
  }

  private static PowerSupply of(NodeReading.Supply bay) {
    return new PowerSupply(
        bay.number(),
        bay.present(),
        bay.outputGood(),
        bay.watts(),
        bay.partNumber(),
        bay.serialNumber(),
        bay.status());
  }
}
