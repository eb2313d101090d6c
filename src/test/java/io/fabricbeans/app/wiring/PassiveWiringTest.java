package io.fabricbeans.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.outputs.nagios.passive.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassiveWiringTest {
  @TempDir Path folder;

  private List<Receiver> receivers(String settings) throws IOException {
    Files.writeString(folder.resolve("secret"), "pässword\n");
    Files.writeString(folder.resolve("login"), "\uFEFF# Icinga\r\nfabricbeans:secret\r\n");
    List<String> arguments =
        Stream.of(settings.replace("@/", folder + "/").split(" ")).map("passive."::concat).toList();
    Configuration configuration = Configuration.load(null, Map.of(), arguments);
    PassiveWiring.plan(configuration);
    return PassiveWiring.receivers(configuration);
  }

  @Test
  void sendsToEachReceiverThatIsNamed() throws IOException {
    assertThat(receivers("interval=5m")).isEmpty();
    assertThat(
            receivers(
                "nsca.host=localhost nsca.cipher=Rijndael256 icinga.url=https://localhost/v1"
                    + " icinga.login-file=@/login"))
        .extracting(Receiver::name)
        .containsExactly("NSCA at localhost:5667", "Icinga at https://localhost:5665");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          nsca.host=localhost nsca.cipher=RIJNDAEL128, nsca.cipher, silently drop
          nsca.host=localhost nsca.cipher=15, nsca.cipher, silently drop
          nsca.host=localhost nsca.cipher=rot13, nsca.cipher, expected one of none (0)
          nsca.host=localhost nsca.cipher=blowfish nsca.password-file=@/secret, nsca.password-file, ASCII
          nsca.host=localhost nsca.password-file=@/none, nsca.password-file, no such file
          nsca.host=localhost nsca.port=0, nsca.port, 1 to 65535
          nsca.host=localhost:5667, nsca.host, nsca.port
          icinga.url=http://localhost icinga.login-file=@/login, icinga.url, expected https
          icinga.url=https://localhost, icinga.login-file, NAME:PASSWORD
          icinga.url=https://localhost icinga.login-file=@/secret, icinga.login-file, NAME:PASSWORD
          icinga.url=https://localhost icinga.login-file=@/login icinga.ca-file=@/login, icinga.ca-file, PEM
          host=a;b, host, letters
          interval=0s, interval, at least
          """)
  void refusesWhatCouldNotWork(String settings, String key, String reason) {
    assertThatThrownBy(() -> receivers(settings))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("fabricbeans.passive." + key, reason);
  }
}
