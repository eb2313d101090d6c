package io.fabricbeans.queries.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The unhealthy hosts that the drain script has left in service. On this machine the script names
 * them in a file that only root can write, and from any other it reports them with a login. A host
 * counts only while the fabric shows it unhealthy, and no reporter can withdraw another's report.
 */
public final class DrainRefusals {
  /** A script that still refuses says so at each run. */
  private static final Duration BELIEVED_FOR = Duration.ofMinutes(15);

  private static final String NAME = "fabricbeans-drain";

  private record Report(String hosts, Instant at) {}

  private final Path file;
  private final Supplier<List<Verdicts>> fabrics;
  private final InstantSource wallClock;
  private final Map<String, Report> byUser = new ConcurrentHashMap<>();

  public DrainRefusals(Path file, Supplier<List<Verdicts>> fabrics, InstantSource wallClock) {
    this.file = file;
    this.fabrics = fabrics;
    this.wallClock = wallClock;
  }

  /** Takes the place of this user's last report. {@code hosts} has commas between them. */
  public void report(String user, String hosts) {
    byUser.put(user, new Report(hosts, wallClock.instant()));
  }

  public ComponentHealth health() {
    List<Report> reports = new ArrayList<>(byUser.values());
    try {
      Instant written = Files.getLastModifiedTime(file).toInstant();
      reports.add(new Report(Files.readString(file, UTF_8), written));
    } catch (NoSuchFileException none) {
      // No script on this machine has refused anything.
    } catch (IOException e) {
      return new ComponentHealth(
          NAME, false, "the hosts that the script refused to drain cannot be read from " + file);
    }
    List<String> left = stillUnhealthy(reports);
    return left.isEmpty()
        ? new ComponentHealth(NAME, true, "the script reports no unhealthy host in service")
        : new ComponentHealth(
            NAME,
            false,
            "Slurm still gives jobs to "
                + Text.count(left.size(), "unhealthy host")
                + " ("
                + Text.some(left)
                + "). Run fabricbeans-drain --dry-run to see why, and drain by hand");
  }

  private List<String> stillUnhealthy(List<Report> reports) {
    Instant oldest = wallClock.instant().minus(BELIEVED_FOR);
    Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    reports.stream()
        .filter(report -> report.at.isAfter(oldest) && !report.hosts.isBlank())
        .flatMap(report -> Stream.of(report.hosts.strip().split(",", -1)))
        .forEach(named::add);
    return named.isEmpty()
        ? List.of()
        : fabrics.get().stream()
            .filter(verdicts -> verdicts.situation().doubt() == null)
            .flatMap(verdicts -> HostState.of(verdicts, true).stream())
            .filter(state -> !state.silenced() && named.contains(state.host()))
            .map(HostState::host)
            .distinct()
            .toList();
  }
}
