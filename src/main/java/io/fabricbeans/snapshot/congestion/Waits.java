package io.fabricbeans.snapshot.congestion;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.WaitTick;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Turns a port's ticks of {@code PortXmitWait} into time. It goes by the link's present rate, or by
 * the expected one of a link that is down. All answers are null where the tick is not known.
 */
public record Waits(Inventory inventory, List<WaitTick.OfModel> ticks) {
  public static final String UNKNOWN_TICK = "tick not known";

  public @Nullable Double tickSeconds(PortId port) {
    WaitTick tick = tickOf(port.node());
    LinkRate rate = tick == null ? null : rate(port);
    return tick == null || rate == null ? null : tick.seconds(rate);
  }

  /** How long so many ticks last. */
  public @Nullable Double seconds(PortId port, @Nullable Number count) {
    Double tick = tickSeconds(port);
    return tick == null || count == null ? null : tick * count.doubleValue();
  }

  public @Nullable Wait of(PortId port, @Nullable Double ticksPerSecond) {
    Double share = seconds(port, ticksPerSecond);
    return share == null ? null : Wait.of(share, requireNonNull(rate(port)));
  }

  /** As {@link Wait#show}, or else in ticks. */
  public String show(PortId port, double ticksPerSecond) {
    Wait wait = of(port, ticksPerSecond);
    return wait != null
        ? wait.show()
        : String.format(Locale.ROOT, "%.2g ticks/s (%s)", ticksPerSecond, UNKNOWN_TICK);
  }

  /**
   * The port's tick, or else that of the other end of its cable. That is good enough to rank an
   * adapter, and is never shown.
   */
  public @Nullable Double likelyTickSeconds(PortId port) {
    Double own = tickSeconds(port);
    PortId far = own == null && !inventory.isSwitch(port.node()) ? inventory.farEnd(port) : null;
    return far == null ? own : tickSeconds(far);
  }

  /** The rate at which the port sends, or should; null if it is not known. */
  public @Nullable LinkRate rate(PortId id) {
    Port port = inventory.topology().port(id);
    LinkRate rate =
        port != null && port.link().up() ? port.link().xmitRate() : inventory.expectedRate(id);
    return rate == null || !rate.known() ? null : rate;
  }

  public @Nullable WaitTick tickOf(Guid guid) {
    KnownNode node = inventory.baseline().nodes().get(guid);
    for (WaitTick.OfModel each : node == null ? List.<WaitTick.OfModel>of() : ticks) {
      if (each.model().equals(ModelAndFirmware.anyOf(requireNonNull(node).hardware()))) {
        return each.tick();
      }
    }
    return null;
  }
}
