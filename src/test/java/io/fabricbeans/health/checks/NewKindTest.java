package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.monitor.Watch;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NewKindTest {
  /**
   * To a check of the fabric, a kind of another check is as new as one that was just declared. The
   * two checks that are left out count each of their kinds by its label.
   */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"AUDIT", "PARTITIONS"})
  void aSummaryTellsOfAKindThatItHasNoWordsFor(FabricCheck check) {
    try (Watch watch = new Watch().start()) {
      Situation situation = watch.fabric().situation();
      Finding finding = Finding.of(Kind.LOCAL_PORT, Subject.FABRIC, Status.WARNING, "new");
      Examination examination = check.examination();

      assertThat(examination.summary(situation, List.of(finding), Limits.NONE, false).text())
          .containsPattern("1 (port|fault)$");
    }
  }
}
