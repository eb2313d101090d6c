package io.fabricbeans.cli;

import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Survey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One discovery of each subnet that this host is on.
 *
 * @param problems why other ways in could not be used
 */
record Discoveries(List<Discovery> found, List<String> problems) {
  /** Fails if there is no subnet at all to show. */
  static Discoveries run(List<AttachmentFinder> finders, Progress progress) throws FabricException {
    List<Discovery> found = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (AttachmentFinder finder : finders) {
      AttachmentFinder.Scan scan = finder.scan();
      problems.addAll(scan.problems());
      for (Attachment way : scan.usable()) {
        if (found.stream().anyMatch(earlier -> earlier.covers(way))) {
          continue;
        }
        long start = System.nanoTime();
        try (FabricSource source = way.open()) {
          Survey survey = source.discover(nodes -> progress.show(way.label(), nodes));
          found.add(new Discovery(way, survey, Duration.ofNanos(System.nanoTime() - start)));
        } catch (FabricException e) {
          problems.add(String.valueOf(e.getMessage()));
        } finally {
          progress.clear();
        }
      }
    }
    if (found.isEmpty()) {
      throw new FabricException(
          problems.isEmpty()
              ? "there is no port to discover through: check the ports and local-only settings"
              : String.join("; ", problems));
    }
    return new Discoveries(found, problems);
  }
}
