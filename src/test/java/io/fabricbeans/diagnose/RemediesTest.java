package io.fabricbeans.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.findings.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RemediesTest {
  @Test
  void noRemedyNeedsADaemon() {
    assertThat(Stream.of(Kind.values()).filter(kind -> !kind.check().equals("traps")))
        .map(Remedies::of)
        .noneMatch(remedy -> remedy.matches("(?i).*(accept|fabricbeans|daemon).*"));
  }
}
