package io.fabricbeans.shell;

import io.fabricbeans.health.Inventory;
import io.fabricbeans.hindsight.CableErrors;
import io.fabricbeans.hindsight.Gaps;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one counter of one port gained in some time, resets or not.
 *
 * @param from the last reading before the first of them, in ISO 8601, UTC
 * @param to the reading that saw the last
 */
public record ErrorRow(
    String cable, String port, String counter, long count, String from, String to) {
  /** Worst cable first. A port's cable counts with both its ends. */
  public static List<ErrorRow> of(FabricMonitor fabric, String target, TimeSpan span) {
    Inventory inventory = fabric.snapshot().inventory();
    Predicate<PortId> wanted =
        Shown.withFarEnds(inventory, Shown.select(fabric.snapshot(), target));
    return CableErrors.of(
            inventory,
            fabric.history().errors(span).stream()
                .filter(each -> wanted.test(each.port()))
                .toList())
        .stream()
        .flatMap(cable -> cable.increases().stream())
        .map(
            each ->
                new ErrorRow(
                    inventory.showCable(each.port()),
                    inventory.names().show(each.port()),
                    each.counter().label(),
                    each.amount(),
                    Gaps.iso(each.span().from()),
                    Gaps.iso(each.span().to())))
        .toList();
  }
}
