package io.fabricbeans.monitor.operations;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Targets;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Switches ports off and on, for operators and for the trap threshold's policy. */
public final class PortSwitch {
  private static final Logger LOG = System.getLogger(PortSwitch.class.getName());
  private static final String POLICY = "the trap threshold policy";

  /** A storm can put many ports over the threshold at once; they share a discovery. */
  private static final Duration FRESH = Duration.ofSeconds(2);

  /** When ports may be switched off. */
  public interface Policy {
    boolean automatic();

    int maxPorts();

    List<String> protectedTargets();
  }

  private final Policy policy;
  private final SnapshotHolder holder;
  private final Sweeper sweeper;
  private final Connection connection;

  private final String reason;

  public PortSwitch(Policy policy, SnapshotHolder holder, Sweeper sweeper, Connection connection) {
    this(policy, holder, sweeper, connection, "");
  }

  private PortSwitch(
      Policy policy, SnapshotHolder holder, Sweeper sweeper, Connection connection, String reason) {
    this.reason = reason;
    this.policy = policy;
    this.holder = holder;
    this.sweeper = sweeper;
    this.connection = connection;
  }

  /** The same switch, whose audit records give this reason. */
  public PortSwitch because(String why) {
    return new PortSwitch(
        policy, holder, sweeper, connection, " (" + Silences.reason("switching a port", why) + ")");
  }

  /** Disables the port, or for an adapter the switch port facing it; or throws, saying why not. */
  public String disable(PortId port, String who) {
    return WorkQueue.await(sweeper.submit(() -> disable(port, who, false))) + holder.commit();
  }

  /** Enables the switch port of this port's cable. */
  public String enable(PortId port, String who) {
    return WorkQueue.await(sweeper.submit(() -> enableNow(port, who))) + holder.commit();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // nobody waits; a refusal is logged
  public void overThreshold(PortId port) {
    if (policy.automatic()) {
      sweeper
          .submit(() -> disable(port, POLICY, true))
          .whenComplete(
              (text, refusal) -> {
                if (refusal != null) {
                  LOG.log(
                      Level.WARNING,
                      () -> POLICY + " has left a port enabled: " + refusal.getMessage());
                }
              });
    }
  }

  private String disable(PortId port, String who, boolean byPolicy)
      throws FabricException, RefusedException {
    try {
      long held =
          holder.snapshot().interventions().disabled().stream()
              .filter(Interventions.DisabledPort::byPolicy)
              .count();
      if (byPolicy && held >= policy.maxPorts()) {
        throw new RefusedException(
            "the policy already holds " + Text.count(held, "port") + " disabled");
      }
      Instant discoveredAt = holder.snapshot().sweeps().discoveredAt();
      boolean fresh =
          byPolicy
              && discoveredAt != null
              && Duration.between(discoveredAt, holder.now()).compareTo(FRESH) < 0;
      PortId target =
          permitted(
              fresh ? holder.snapshot() : sweeper.sweep(Sweeps.Kind.DISCOVERY, Set.of()),
              port,
              byPolicy);
      Interventions.DisabledPort entry =
          new Interventions.DisabledPort(target, holder.now(), who, byPolicy);
      write(target, entry, who);
      return switched(target, entry, who);
    } catch (RefusedException e) {
      throw e.uncertain()
          ? e
          : new RefusedException(
              holder.snapshot().inventory().showCable(port)
                  + " was not disabled: "
                  + e.getMessage());
    }
  }

  /**
   * Disables the port if there is an {@code entry} for it, else enables it. The intent and the
   * entry are stored before the write, so that a port which may be off is listed as disabled even
   * after a crash. A write that fails is audited here.
   */
  private void write(PortId target, Interventions.@Nullable DisabledPort entry, String who)
      throws FabricException, RefusedException {
    FabricSource source = sweeper.source();
    Interventions.DisabledPort before = listed(holder.snapshot(), target);
    if (entry != null) {
      list(target, entry);
    }
    String what = (entry == null ? "enable " : "disable ") + show(target) + reason;
    holder.events().intend(what, target, who);
    try {
      source.setEnabled(target, entry == null);
    } catch (RefusedException e) {
      if (e.uncertain()) {
        throw new RefusedException(inDoubt(target, entry, who, e), true);
      }
      if (entry != null) {
        list(target, before);
      }
      holder
          .events()
          .audit(EventTypes.WRITE_REFUSED, "Did not " + what + ": " + e.getMessage(), target, who);
      throw e;
    } catch (FabricException e) {
      throw new FabricException(inDoubt(target, entry, who, e), e);
    } catch (RuntimeException | Error e) {
      inDoubt(target, entry, who, e);
      throw e;
    }
  }

  private String inDoubt(
      PortId target, Interventions.@Nullable DisabledPort entry, String who, Throwable why) {
    String text =
        "Tried to "
            + (entry == null ? "enable " : "disable ")
            + show(target)
            + reason
            + ", outcome unknown: "
            + why.getMessage();
    holder
        .events()
        .audit(
            entry == null ? EventTypes.PORT_ENABLED : EventTypes.PORT_DISABLED, text, target, who);
    return text;
  }

  private PortId permitted(Snapshot snapshot, PortId port, boolean byPolicy)
      throws RefusedException {
    PortId target = DisableGuard.switchPortOf(snapshot.inventory(), port);
    if (listed(snapshot, target) != null
        && !requireNonNull(snapshot.topology().port(target)).link().up()) {
      throw new RefusedException("it is disabled already");
    }
    DisableGuard.requireHarmless(
        snapshot, target, protectedPorts(snapshot), connection.portGuids());
    if (byPolicy) {
      DisableGuard.requireHalfLeft(snapshot.inventory(), target);
    }
    return target;
  }

  private String enableNow(PortId port, String who) throws FabricException, RefusedException {
    Snapshot snapshot = holder.snapshot();
    Interventions.DisabledPort entry = listed(snapshot, port);
    PortId target =
        entry != null ? entry.port() : DisableGuard.switchPortOf(snapshot.inventory(), port);
    Port now = sweeper.sweep(Sweeps.Kind.REFRESH, Set.of(target.node())).topology().port(target);
    // Enabling sends a port back to Polling, which would bounce a link that is up.
    if (now == null || !now.link().up()) {
      write(target, null, who);
    } else if (entry == null) {
      return snapshot.names().show(target) + " is up already.";
    }
    Link link = snapshot.inventory().linkAt(target);
    (link == null ? Stream.of(target) : link.ends()).forEach(holder.ledger()::pardon);
    return switched(target, null, who);
  }

  private String switched(PortId target, Interventions.@Nullable DisabledPort entry, String who)
      throws FabricException {
    String text = (entry == null ? "Enabled " : "Disabled ") + show(target) + reason;
    holder
        .events()
        .audit(
            entry == null ? EventTypes.PORT_ENABLED : EventTypes.PORT_DISABLED, text, target, who);
    try {
      sweeper.sweep(Sweeps.Kind.REFRESH, Set.of(target.node()));
    } catch (FabricException e) {
      throw new FabricException(text + ", but then: " + e.getMessage(), e);
    } finally {
      // Not before the port is read again, or it would seem that someone else had disabled it.
      if (entry == null) {
        list(target, null);
      }
    }
    return text + ".";
  }

  private void list(PortId target, Interventions.@Nullable DisabledPort entry) {
    holder.update(
        before -> {
          Stream<Interventions.DisabledPort> others =
              before.interventions().disabled().stream()
                  .filter(each -> !each.port().equals(target));
          Interventions interventions =
              before
                  .interventions()
                  .withDisabled(Stream.concat(others, Stream.ofNullable(entry)).toList());
          Port port = before.topology().port(target);
          boolean training = entry == null && port != null && !port.link().up();
          return before.with(
              training ? interventions.withEnabled(target, holder.now()) : interventions);
        });
  }

  private String show(PortId target) {
    Inventory inventory = holder.snapshot().inventory();
    PortId far = inventory.farEnd(target);
    return inventory.names().show(target)
        + (far == null ? "" : ", cabled to " + inventory.names().show(far));
  }

  private static Interventions.@Nullable DisabledPort listed(Snapshot snapshot, PortId port) {
    return snapshot
        .interventions()
        .disabledOn(
            Objects.requireNonNullElse(snapshot.inventory().linkAt(port), new Link(port, port)));
  }

  /**
   * A target that names nothing may be a mistyped one, so then nothing counts as safe to disable.
   */
  private Selection protectedPorts(Snapshot snapshot) throws RefusedException {
    Targets targets = new Targets(snapshot.inventory());
    Set<Guid> nodes = new HashSet<>();
    Set<PortId> ports = new HashSet<>();
    for (String target : policy.protectedTargets()) {
      try {
        Selection selection = targets.resolve(target);
        if (selection.all()) {
          return selection;
        }
        nodes.addAll(selection.nodes());
        ports.addAll(selection.ports());
      } catch (IllegalArgumentException e) {
        throw new RefusedException("the list of protected ports is wrong: " + e.getMessage());
      }
    }
    return new Selection(false, nodes, ports);
  }
}
