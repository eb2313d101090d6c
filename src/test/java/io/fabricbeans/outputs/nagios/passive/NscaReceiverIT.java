package io.fabricbeans.outputs.nagios.passive;

import static io.fabricbeans.outputs.nagios.passive.Results.LINKS;
import static io.fabricbeans.outputs.nagios.passive.Results.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.Nagios;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NscaReceiverIT {
  private static final String LONGER_THAN_ANY_KEY = "0123456789".repeat(7);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void realNscaReadsEachCipherAndGetsOneCommandForEachResult(NscaCipher cipher) throws Exception {
    int method =
        IntStream.of(0, 1, 3, 8, 16).filter(each -> NscaCipher.parse("" + each) == cipher).sum();
    Path commands = Files.createFile(folder.resolve("commands"));
    int port = RunningDaemon.freePort();
    String hostile = "x|y=1\n[0] SHUTDOWN_PROGRAM\\n\u0017é";
    try (Child nsca = Nagios.startNsca(commands, port, method, LONGER_THAN_ANY_KEY, "--single")) {
      for (boolean large : List.of(false, true)) {
        new NscaReceiver("127.0.0.1", port, cipher, LONGER_THAN_ANY_KEY, large, true)
            .send(result(LINKS, hostile, IntStream.range(0, 500).toArray()));
      }
      nsca.awaitThat(
          "two commands", () -> Child.textOf(commands).split("left out\\)\n", -1).length == 3);
    }

    assertThat(Files.readAllLines(commands))
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(line)
                    .matches(
                        "\\[\\d+] PROCESS_SERVICE_CHECK_RESULT;fabricbeans;fabric0-links;1;FABRIC"
                            + " LINKS .*")
                    .containsOnlyOnce("|")
                    .contains(" | down=500;;;0\\n[WARNING] x/y=1 [0] SHUTDOWN_PROGRAM/n"))
        .anySatisfy(line -> assertThat(line).hasSizeLessThan(600))
        .anySatisfy(line -> assertThat(line).hasSizeGreaterThan(3900));
  }
}
