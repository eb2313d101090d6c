package io.fabricbeans.app;

import io.fabricbeans.access.Caller;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.NotifyWiring;
import io.fabricbeans.app.wiring.PassiveWiring;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.jmx.SettingsMXBean;
import io.fabricbeans.jmx.SettingsMXBean.SettingInfo;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.messages.MessagePlan;
import io.fabricbeans.outputs.messages.Messages;
import io.fabricbeans.outputs.nagios.passive.PassiveResults;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings that a running daemon can change, and the senders that are made from them. */
final class Reloading implements SettingsMXBean, AutoCloseable {

  private static final Logger LOG = System.getLogger(Reloading.class.getName());
  private static final Predicate<String> RELOADED =
      Pattern.compile("^(checks|passive|notify)\\.").asPredicate();

  private final DaemonPlan plan;
  private final Fabrics fabrics;
  private final Messages messages;

  private Configuration inForce;
  private Optional<PassiveResults> passive;
  private boolean closed;
  private volatile List<SettingInfo> listed;
  private volatile @Nullable String refusal;

  /** Starts the senders. */
  Reloading(Configuration configuration, DaemonPlan plan, Fabrics fabrics) {
    this.plan = plan;
    this.fabrics = fabrics;
    inForce = configuration;
    listed = SettingsList.of(configuration);
    passive = PassiveWiring.prepare(configuration).apply(fabrics);
    messages = new Messages(fabrics, new Listening(configuration).httpUrl());
    messages.use(NotifyWiring.plan(configuration));
    messages.start();
    fabrics.health().watch(this::health);
  }

  @Override
  public List<SettingInfo> getInForce() {
    return listed;
  }

  @Override
  public String reload() {
    return reload("for " + Caller.current());
  }

  void reloadOnSignal() {
    try {
      reload("on SIGHUP");
    } catch (IllegalStateException refused) {
      // It is in the log, and in the monitor check.
    }
  }

  private synchronized String reload(String occasion) {
    if (closed) {
      throw new IllegalStateException("the daemon is stopping");
    }
    try {
      String report = apply(inForce.reread());
      refusal = null;
      LOG.log(Level.INFO, () -> Text.oneLine("Reloaded the settings " + occasion + ". " + report));
      return report;
    } catch (SetupException e) {
      String why =
          Text.oneLine("not reloaded, so the previous settings stay in force: " + e.getMessage());
      refusal = why;
      LOG.log(Level.ERROR, () -> "The settings were " + why);
      throw new IllegalStateException("the settings were " + why);
    }
  }

  private String apply(Configuration fresh) {
    DaemonSettings.of(fresh, plan, true);
    Configuration next = inForce.taking(fresh, RELOADED);
    Thresholds thresholds = MonitorWiring.settings(next).thresholds();
    Function<Fabrics, Optional<PassiveResults>> senders = PassiveWiring.prepare(next);
    MessagePlan receivers = NotifyWiring.plan(next);
    List<SettingInfo> applied = SettingsList.of(next);
    Set<String> waiting = SettingsList.differences(applied, SettingsList.of(fresh));
    Set<String> changed = SettingsList.differences(listed, applied);

    // Nothing from here on refuses.
    fabrics.judgeBy(thresholds);
    passive.ifPresent(PassiveResults::close);
    passive = senders.apply(fabrics);
    messages.use(receivers);
    inForce = next;
    listed = SettingsList.awaitingRestart(applied, waiting);
    changed.removeIf(RELOADED.negate());
    return (changed.isEmpty()
            ? "No reloadable setting has changed. The files that those settings name were read"
                + " again."
            : "Applied: " + String.join(", ", changed) + ".")
        + (waiting.isEmpty()
            ? ""
            : " A restart is needed for: " + String.join(", ", waiting) + ".");
  }

  private ComponentHealth health() {
    String why = refusal;
    return new ComponentHealth("settings", why == null, why == null ? "in force" : why);
  }

  @Override
  public synchronized void close() {
    closed = true;
    messages.close();
    passive.ifPresent(PassiveResults::close);
  }
}
