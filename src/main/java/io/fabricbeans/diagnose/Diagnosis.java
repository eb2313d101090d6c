package io.fabricbeans.diagnose;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * What one look at a fabric has shown.
 *
 * @param fabric as it was at the end
 * @param soak the time between the first reading of the counters and the last
 * @param passing what was found in between, and no longer at the end
 */
public record Diagnosis(
    SavedFabric fabric, Duration soak, List<LinkSoak> links, List<Finding> passing) {

  public Diagnosis anonymizedBy(Anonymizer anonymizer) throws IOException, FormatException {
    return new Diagnosis(
        anonymizer.of(fabric),
        soak,
        anonymizer.of(links, LinkSoak.class),
        anonymizer.of(passing, Finding.class).stream()
            .map(each -> each.detailed(each.kind().label()))
            .toList());
  }
}
