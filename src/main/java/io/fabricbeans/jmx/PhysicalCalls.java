package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.physical.AdapterInfo;
import io.fabricbeans.queries.physical.CableInfo;
import io.fabricbeans.queries.physical.PhysicalLists;
import io.fabricbeans.queries.physical.SignalInfo;
import io.fabricbeans.queries.physical.SwitchInfo;
import io.fabricbeans.snapshot.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * Answers the operations of {@link FabricMXBean} about error rates, cables, sensors and firmware.
 */
interface PhysicalCalls extends FabricMXBean, FabricCalls {
  @Override
  default String inspect(String target) {
    return inspection(() -> fabric().inspect(target));
  }

  @Override
  default String retryInspection(String target) {
    return inspection(() -> fabric().retryInspection(target, Caller.current()));
  }

  @Override
  default List<SwitchInfo> listSwitches(String target) {
    return new PhysicalLists(fabric().situation(), target).switches();
  }

  @Override
  default List<AdapterInfo> listAdapters(String target) {
    return new PhysicalLists(fabric().situation(), target).adapters();
  }

  @Override
  default List<CableInfo> listCables(String target) {
    return new PhysicalLists(fabric().situation(), target).cables();
  }

  @Override
  default List<SignalInfo> listSignals(String target) {
    return new PhysicalLists(fabric().situation(), target).signals();
  }

  private String inspection(Supplier<Readings> reading) {
    long start = System.nanoTime();
    Readings readings = reading.get();
    Snapshot after = fabric().snapshot();
    List<ModelAndFirmware> failed =
        after.physical().failuresOf(readings.reached(), after.topology());
    boolean told =
        readings.ports().values().stream()
            .anyMatch(
                port ->
                    port.bitErrors() != null || port.cable() != null || port.diagnosis() != null);
    return "Read "
        + Text.count(readings.nodes().size(), "node")
        + " and "
        + Text.count(readings.ports().size(), "port")
        + " in "
        + Duration.ofNanos(System.nanoTime() - start).toMillis()
        + " ms, with "
        + Text.count(readings.mads(), "MAD")
        + "."
        + (failed.isEmpty()
            ? ""
            : " Not read, because one such device restarted or stopped answering when it was "
                + "read: "
                + Text.some(failed, ModelAndFirmware::toString)
                + ".")
        + (told || !failed.isEmpty()
            ? ""
            : " No error rates or cables came back: the target lacks them, or refused or ignored"
                + " the requests.");
  }
}
