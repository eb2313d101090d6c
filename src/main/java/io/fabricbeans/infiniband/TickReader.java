package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.PortSamplesControl;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.WaitTick;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Learns how long a tick of {@code PortXmitWait} is, from one switch of each model. */
final class TickReader {
  private final LocalEnd local;
  private final InstantSource clock;
  private final Set<ModelAndFirmware> asked = new HashSet<>();
  private final Map<ModelAndFirmware, Backoff> silent = new HashMap<>();
  private final List<WaitTick.OfModel> known = new ArrayList<>();

  TickReader(LocalEnd local, InstantSource clock) {
    this.local = local;
    this.clock = clock;
  }

  List<WaitTick.OfModel> known() {
    return List.copyOf(known);
  }

  /**
   * Asks a switch, unless one of its model has answered or is being asked. No sweep waits for it.
   */
  void ask(Hardware hardware, Supplier<Request> request) {
    ModelAndFirmware model = ModelAndFirmware.anyOf(hardware);
    Backoff backoff = silent.get(model);
    if ((backoff != null && !backoff.due(clock.millis())) || !asked.add(model)) {
      return;
    }
    local.submit(
        request
            .get()
            .with(mad -> mad.data().set(CounterAttribute.PORT_SELECT, 1))
            .mayBeIgnored()
            .retriedIf(false)
            .inBackground()
            .then(
                reply ->
                    Optional.ofNullable(WaitTick.told(hardware, reply.get(PortSamplesControl.TICK)))
                        .ifPresent(known::add))
            .otherwise(
                failure -> {
                  if (failure != Failure.UNSUPPORTED) {
                    asked.remove(model);
                  }
                  if (failure != Failure.SKIPPED) {
                    silent.put(model, Backoff.after(backoff, clock.millis()));
                  }
                }));
  }
}
