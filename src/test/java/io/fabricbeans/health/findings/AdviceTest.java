package io.fabricbeans.health.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdviceTest {
  @Test
  void aReaderWithoutADaemonIsNotSentToOne() {
    assertThat(Stream.of(Kind.values()).filter(kind -> !kind.check().equals("traps")))
        .map(Advice.WITHOUT_DAEMON::about)
        .noneMatch(advice -> advice.matches("(?i).*(accept|fabricbeans|daemon).*"));
  }
}
