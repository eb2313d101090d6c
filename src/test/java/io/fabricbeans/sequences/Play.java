package io.fabricbeans.sequences;

import static io.fabricbeans.sequences.Violation.demand;
import static io.fabricbeans.sequences.Violation.demandEqual;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.sequences.Plant.Device;
import io.fabricbeans.sequences.Step.Action;
import io.fabricbeans.sequences.Step.Then;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javax.management.openmbean.CompositeData;

/** One sequence, played to a daemon and to the truth. It throws the first {@link Violation}. */
final class Play implements AutoCloseable {

  static final String RENUMBERING = "renumbering GUIDs changes no finding";

  /**
   * Hours pass in few polls. Left out is what depends on real time: a limit for the SA's answer,
   * and the pass over the physical layer, which has a thread of its own.
   */
  private static final MonitorSettings SETTINGS =
      MonitorSettings.DEFAULTS
          .withIntervals(
              Duration.ofSeconds(Truth.LONGEST_PAUSE / 3), Duration.ofSeconds(Truth.LONGEST_PAUSE))
          .withThresholds(Thresholds.DEFAULTS.withSaLatencyMillis(Limits.NONE))
          .withDiagnostics(false, Duration.ofMinutes(15));

  private static final HistorySettings HOURLY =
      new HistorySettings(Duration.ofHours(1), Duration.ofDays(7), Duration.ofDays(90), 1L << 30);

  /** Longer than anything is remembered. */
  private static final int LONG_ENOUGH = 4 * Truth.LONGEST_PAUSE;

  /** What stays until an operator accepts it. */
  private static final Set<String> CHANGES = Set.of("moved", "replaced", "displaced", "renamed");

  private final Sequence sequence;
  private final Path folder;
  private final Truth truth;
  private final SimulatedPlant simulated;
  private final Outages outages;
  private final Watch watch;
  private final boolean renumbered;
  private final List<FabricEvent> events = new CopyOnWriteArrayList<>();
  private final List<List<String>> transcript = new ArrayList<>();
  private StateStore store = new MemoryStore();
  private Duration clockSet = Duration.ZERO;
  private int eventsTold;
  private boolean mending;

  private Play(Sequence sequence, Path folder, boolean renumbered) {
    this.sequence = sequence;
    this.folder = folder;
    this.renumbered = renumbered;
    truth = new Truth(sequence.layout());
    simulated = new SimulatedPlant(truth.plant, renumbered, sequence.layout().planes());
    outages = new Outages(simulated);
    watch = new Watch(simulated.topology()).withSettings(SETTINGS).withoutOwnJudging();
    watch.withListener(
        new FabricListener() {
          @Override
          public void happened(FabricMonitor fabric, FabricEvent event) {
            if (event.type().startsWith("fabricbeans.finding.")) {
              events.add(event);
            }
          }
        });
    if (!renumbered) {
      watch.withHistory(
          sequence.has(Action.RESTART) ? folder.resolve("history.db") : HistoryFile.MEMORY, HOURLY);
    }
  }

  /** Plays it to its end, in an empty folder. Returns what was shown at each look. */
  static List<List<String>> check(Sequence sequence, Path folder) {
    try (Play play = new Play(sequence, folder, false)) {
      try {
        play.begin();
        sequence.steps().forEach(play::take);
        play.mendAll();
      } catch (Violation violation) {
        throw violation.noting(play.whereabouts());
      }
      return play.transcript;
    }
  }

  /** Plays it again with the GUIDs in the opposite order, and expects the same transcript. */
  static void checkRenumbered(Sequence sequence, Path folder, List<List<String>> transcript) {
    try (Play play = new Play(sequence, folder, true)) {
      play.begin();
      // Which packets are lost depends on the order in which they are sent.
      sequence.steps().stream()
          .takeWhile(step -> step.action() != Action.LOSE_PACKETS)
          .forEach(play::take);
      for (int n = 0; n < play.transcript.size(); n++) {
        List<String> one = transcript.get(n);
        List<String> other = play.transcript.get(n);
        demandEqual(without(one, other), without(other, one), RENUMBERING);
      }
    }
  }

  private String whereabouts() {
    return "\n  That was at "
        + watch.now()
        + (mending ? ", after all had been mended" : "")
        + ". The findings:"
        + new Views(watch)
            .lines("finding")
            .map(row -> "\n    " + Views.fields(row, "name", "status", "text"))
            .collect(Collectors.joining());
  }

  private static List<String> without(List<String> lines, List<String> others) {
    List<String> rest = new ArrayList<>(lines);
    others.forEach(rest::remove);
    return rest;
  }

  private void begin() {
    start();
    truth.looked(0, true);
    sweep(Truth.LONGEST_PAUSE, false);
  }

  private void start() {
    if (sequence.has(Action.RESTART)) {
      try {
        store =
            new SqliteStore(
                Files.createDirectories(folder.resolve(renumbered ? "renumbered" : "state")));
      } catch (RefusedException | IOException e) {
        throw new AssertionError(e);
      }
    }
    watch.withStore(store).start().judge();
  }

  @Override
  public void close() {
    watch.close();
    store.close();
  }

  private void take(Step step) {
    String subject = step.subject();
    switch (step.action()) {
      case SILENCE -> operate("silence", subject, step.number() + "s", "planned");
      case UNSILENCE -> operate("unsilence", subject);
      case ACCEPT -> {
        if (operate("acceptBaseline", subject)) {
          truth.accepted(subject);
        }
      }
      case REPAIRED -> {
        if (operate("repaired", subject)) {
          truth.repaired(subject);
        }
      }
      case RESTART -> restart(step.then() == Then.DISCOVERY);
      case SET_CLOCK -> {
        watch.setWallClock(Duration.ofSeconds(step.number()));
        clockSet = clockSet.plusSeconds(step.number());
      }
      case WAIT -> pass(step.number());
      default -> change(step);
    }
    if (step.then() != Then.NOTHING) {
      look(step.then() == Then.POLL ? 30 : 1, step.then() == Then.DISCOVERY);
    }
  }

  private void change(Step step) {
    truth.apply(step);
    simulated.follow(watch.sim);
  }

  /** An operator looks first. Returns false if the daemon refuses. */
  private boolean operate(String operation, Object... arguments) {
    sweep(1, true);
    try {
      watch.call(operation, arguments);
      watch.judge();
      return true;
    } catch (IllegalArgumentException | IllegalStateException refused) {
      return false;
    }
  }

  /** Unless it is {@code idle}, the fabric may have changed since the daemon last looked. */
  private void restart(boolean idle) {
    if (!truth.plant.cablesOf(Plant.OUR_HOST).get(0).linked()) {
      // Only the daemon's own ticks, which are not played, would find the fabric later.
      return;
    }
    List<String> before = idle ? ids(look(1, true)) : List.of();
    int told = events.size();
    close();
    start();
    List<String> after = ids(look(0, true));
    if (idle && !truth.losesPackets()) {
      demandEqual(before, after, "a restart changes no id and no start");
      demandEqual(List.of(), messages(told), "a restart opens and closes nothing");
    }
  }

  private static List<String> ids(Views views) {
    return views
        .lines("finding")
        .map(row -> Views.fields(row, "id", "kind", "status", "since"))
        .sorted()
        .toList();
  }

  /** Only the last look of a wait is judged, which saves most of the time. */
  private Views pass(int seconds) {
    int left = seconds;
    for (; left > Truth.LONGEST_PAUSE; left -= Truth.LONGEST_PAUSE) {
      sweep(Truth.LONGEST_PAUSE, false);
    }
    return look(left, seconds >= Truth.LONGEST_PAUSE);
  }

  private void sweep(int seconds, boolean discovery) {
    watch.pass(Duration.ofSeconds(seconds));
    simulated.carryTraffic(watch.sim);
    watch.trySweep(discovery);
    truth.looked(seconds, discovery);
    if (!truth.losesPackets() || discovery) {
      outages.note(truth, watch.now());
    }
  }

  private Views look(int seconds, boolean discovery) {
    sweep(seconds, discovery);
    Views views = new Views(watch);
    List<String> words = new ArrayList<>(views.words());
    words.addAll(messages(eventsTold));
    eventsTold = events.size();
    transcript.add(words.stream().map(this::withoutGuids).toList());
    if (!renumbered) {
      truth.plant.hosts().forEach(host -> judge(host, views));
      // The views are compared at about every second look, which saves a fifth of the time.
      if (discovery) {
        views.demandAgreement();
      }
      views
          .lines("finding")
          .forEach(row -> demandAlert(Views.text(row, "name"), Views.text(row, "text")));
    }
    return views;
  }

  private List<String> messages(int from) {
    return events.stream().skip(from).map(each -> each.type() + " " + each.message()).toList();
  }

  private String withoutGuids(String line) {
    String plain = line;
    for (Device device : line.contains("0x") ? truth.plant.devices() : List.<Device>of()) {
      List<Guid> guids = simulated.guids(device);
      for (int n = 0; n < guids.size(); n++) {
        plain = plain.replace(guids.get(n).toString(), "GUID " + n + " of " + device.name);
      }
    }
    return plain;
  }

  private void judge(String host, Views views) {
    boolean ready = views.says(host, "ready");
    demand(
        !ready || !truth.cannotPassTraffic(host),
        "a host that cannot pass traffic is never ready",
        () -> views.describe(host));
    demand(!ready || !truth.isSlow(host), "a slow host is never ready", () -> views.describe(host));
    demand(
        !truth.isWhole(host) || !views.says(host, "unhealthy"),
        "a whole host is never drained",
        () -> views.describe(host));
    demand(
        ready || !truth.hasLongBeenWhole(host),
        "a host that stays whole becomes ready",
        () -> views.describe(host));
  }

  private void demandAlert(String check, String text) {
    demand(openAlerts(check) > 0, "what is shown has been announced", () -> text);
  }

  /** The openings of a check, less its closings. */
  private int openAlerts(String check) {
    int open = 0;
    for (FabricEvent event : events) {
      if (event.message().startsWith(check)) {
        open += event.type().endsWith(".opened") ? 1 : event.type().endsWith(".closed") ? -1 : 0;
        demand(open >= 0, "each opening has one closing", () -> String.join("\n    ", messages(0)));
      }
    }
    return open;
  }

  /** That a device which has been taken out is missing is true, too. */
  private boolean waitsForAnAccept(CompositeData finding) {
    List<String> takenOut =
        truth.plant.devices().stream()
            .flatMap(device -> simulated.guids(device).stream().limit(device.generation))
            .map(Guid::toString)
            .toList();
    return CHANGES.contains(Views.text(finding, "kind"))
        || finding.get("name").equals("audit")
        || (Views.text(finding, "kind").endsWith("-missing")
            && Views.rows(finding.get("ports")).stream()
                .anyMatch(
                    port ->
                        port.get("port").equals(0) && takenOut.contains(Views.text(port, "guid"))));
  }

  /** Mends the hardware, waits, and accepts what has been moved or replaced. */
  private void mendAll() {
    Plant plant = truth.plant;
    mending = true;
    plant.devices().forEach(d -> change(new Step(Action.MEND_DEVICE, d.name, "", 0, Then.NOTHING)));
    plant.cables().stream()
        .filter(cable -> truth.rebuilt() || cable.upperPort != 0)
        .forEach(c -> change(new Step(Action.MEND_CABLE, c.name, "", 0, Then.NOTHING)));
    sweep(1, true);
    demandEqual(
        List.of(),
        pass(LONG_ENOUGH)
            .lines("finding")
            .filter(row -> !truth.rebuilt() || !waitsForAnAccept(row))
            .map(row -> Views.fields(row, "kind", "text"))
            .toList(),
        "what is mended closes by itself");
    watch.call("acceptBaseline", "all");
    watch.call("acceptBaseline", "audit-findings");
    Views last = look(1, false);
    demandEqual(
        List.of(),
        last.lines("check")
            .filter(row -> !row.get("status").equals("OK"))
            .map(row -> Views.fields(row, "name", "text"))
            .toList(),
        "once all is mended and accepted, every check is OK");
    demand(
        openAlerts("") == 0,
        "each opening has one closing",
        () -> String.join("\n    ", messages(0)));
    outages.demandInHistory(
        watch, clockSet, !(sequence.has(Action.RESTART) && sequence.has(Action.SET_CLOCK)));
  }
}
