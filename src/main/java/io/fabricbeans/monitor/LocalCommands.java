package io.fabricbeans.monitor;

import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.LocalState;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.operations.Silences;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.baseline.Selection;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Operators' commands about this host's own ports. Like the findings that they answer, they last
 * until the daemon ends. There may be no fabric to keep a record, so the daemon's log does.
 */
public final class LocalCommands {
  private static final Logger LOG = System.getLogger(LocalCommands.class.getName());

  /** A silence of {@code all} names no ports. */
  private record OfPorts(Silence silence, Set<WatchedPort> ports) {}

  private final LocalWatch watch;
  private final SteadyClock clock;
  private final List<OfPorts> silences = new ArrayList<>();

  LocalCommands(LocalWatch watch, SteadyClock clock) {
    this.watch = watch;
    this.clock = clock;
  }

  /** Those in force, with their ends by the wall clock. */
  public synchronized List<Silence> silences() {
    return holding().stream().map(each -> each.silence().shifted(clock.offset())).toList();
  }

  synchronized LocalCheck.Silenced silenced() {
    return new LocalCheck.Silenced(
        holding().stream().anyMatch(each -> each.ports().isEmpty()),
        holding().stream()
            .flatMap(each -> each.ports().stream())
            .map(WatchedPort::name)
            .collect(Collectors.toSet()));
  }

  /** Replaces the caller's own last silence of the target. */
  public synchronized String silence(String target, String duration, String reason, String who) {
    Instant until = clock.instant().plus(Silences.parse(duration));
    String why = Silences.reason("a silence", reason);
    Set<WatchedPort> ports = isAll(target) ? Set.of() : Set.copyOf(resolve(target));
    holding().removeIf(each -> each.ports().equals(ports) && Silences.isOwn(each.silence(), who));
    if (silences.size() >= Silences.MOST_SILENCES) {
      throw new IllegalStateException("there are " + silences.size() + " silences already");
    }
    String words = Text.oneLine(target);
    Selection noFabric = Selection.ofNodes(Set.of());
    silences.add(new OfPorts(new Silence(words, noFabric, why, who, until), ports));
    return announce(
        "Silenced "
            + words
            + " on this host for "
            + Text.oneLine(duration)
            + ", or until the daemon restarts ("
            + why
            + ")",
        who);
  }

  /** Ends the silences that were made for this target: just the caller's own, if there is one. */
  public synchronized String unsilence(String target, String who) {
    String words = Text.oneLine(target);
    Set<WatchedPort> ports =
        holding().stream()
            .filter(each -> each.silence().target().equalsIgnoreCase(words))
            .map(OfPorts::ports)
            .findFirst()
            .orElseGet(() -> isAll(target) ? Set.of() : Set.copyOf(resolve(target)));
    Predicate<OfPorts> made = each -> each.ports().equals(ports);
    if (!silences.removeIf(made.and(each -> Silences.isOwn(each.silence(), who)))
        && !silences.removeIf(made)) {
      throw new IllegalArgumentException("'" + words + "' has no silence of its own");
    }
    return announce("Ended the silence of " + words + " on this host", who);
  }

  /** Forgives the errors and drops so far, and ends the silences within the target. */
  public synchronized String repaired(String target, boolean dryRun, String who) {
    List<WatchedPort> ports = resolve(target);
    // A host may have ports that are never up, so all means those that are or have been.
    List<String> faults =
        ports.stream()
            .map(watch::state)
            .filter(state -> !isAll(target) || state.bestRate() != null || state.reading() == null)
            .flatMap(state -> fault(state).stream())
            .toList();
    if (!faults.isEmpty()) {
      throw new IllegalStateException(
          "not repaired, so nothing has changed: " + Text.some(faults, fault -> fault));
    }
    Predicate<OfPorts> over =
        each -> isAll(target) || (!each.ports().isEmpty() && ports.containsAll(each.ports()));
    String what =
        Text.some(ports, WatchedPort::name)
            + ": errors and drops forgiven"
            + (holding().stream().anyMatch(over) ? ", silence ended" : "");
    if (dryRun) {
      return "Dry run of closing the repair of " + what + ".";
    }
    ports.forEach(port -> port.repaired(clock.instant()));
    watch.pollSoon();
    silences.removeIf(over);
    return announce("Closed the repair of " + what, who);
  }

  /** Expects no port that has disappeared, and no more than the rate of one that is slow. */
  public synchronized String accept(String target, boolean dryRun, String who) {
    List<String> changes = new ArrayList<>();
    for (WatchedPort port : resolve(target)) {
      LocalState state = watch.state(port);
      if (!state.present() || state.slow()) {
        changes.add(
            state.name() + (state.present() ? " at its present rate" : " as gone for good"));
        if (!dryRun) {
          port.acceptRate();
          watch.forgetIfMissing(port);
        }
      }
    }
    if (changes.isEmpty()) {
      return "Nothing to accept: no such port is slow or has disappeared. For a port that stays"
          + " down, use local.exclude or --min-active.";
    }
    String what = String.join(", ", changes);
    return dryRun ? "Dry run of accepting " + what + "." : announce("Accepted " + what, who);
  }

  private static Optional<String> fault(LocalState state) {
    String intended = " (if that is intended, run 'fabricbeans baseline accept --local')";
    LinkStatus link = state.link();
    if (!state.present()) {
      return Optional.of(state.name() + " has disappeared" + intended);
    }
    if (link == null || !link.active()) {
      return Optional.of(state.name() + " is not Active");
    }
    if (state.reading() == null) {
      return Optional.of(state.name() + " has no counters from this host");
    }
    return state.slow()
        ? Optional.of(state.name() + " is slow, at " + link.rate() + intended)
        : Optional.empty();
  }

  private List<OfPorts> holding() {
    silences.removeIf(each -> !each.silence().holds(clock.instant()));
    return silences;
  }

  private List<WatchedPort> resolve(String target) {
    List<WatchedPort> all = watch.watched();
    if (isAll(target) && !all.isEmpty()) {
      return all;
    }
    return Stream.of(target.split(",", -1))
        .flatMap(word -> named(word.strip(), all).stream())
        .distinct()
        .toList();
  }

  private static List<WatchedPort> named(String word, List<WatchedPort> all) {
    List<WatchedPort> found =
        all.stream()
            .filter(
                port ->
                    word.equalsIgnoreCase(port.name())
                        || word.equalsIgnoreCase(port.port().device()))
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "this host has no device or port '"
              + Text.oneLine(word)
              + "'"
              + (all.isEmpty() ? "" : "; it has " + Text.some(all, WatchedPort::name, 16)));
    }
    return found;
  }

  private static boolean isAll(String target) {
    return target.strip().equalsIgnoreCase("all");
  }

  private static String announce(String text, String who) {
    LOG.log(Level.INFO, () -> text + ", by " + Text.oneLine(who));
    return text + ".";
  }
}
