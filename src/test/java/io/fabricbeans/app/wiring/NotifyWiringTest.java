package io.fabricbeans.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.outputs.messages.Inbox;
import io.fabricbeans.outputs.messages.MessagePlan;
import io.fabricbeans.outputs.messages.MessageReceiver;
import io.fabricbeans.outputs.messages.Sender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotifyWiringTest {
  @TempDir Path folder;

  private static MessagePlan plan(String... settings) {
    return NotifyWiring.plan(
        Configuration.load(
            null, Map.of(), Stream.of(settings).map(each -> "notify." + each).toList()));
  }

  @Test
  void aUrlFileMayHaveABannerBlankLinesAndCarriageReturns() throws IOException {
    try (Inbox inbox = new Inbox()) {
      Path file =
          Files.writeString(
              folder.resolve("url"), "\uFEFF# Our channel\r\n\r\n  " + inbox.url() + " \r\n");
      MessageReceiver webhook = plan("webhook.url-file=" + file).receivers().get(0);

      assertThat(webhook.test(new Sender("mgmt1", ""), Instant.now()).working()).isTrue();
      assertThat(inbox.take()).singleElement().asString().contains("TEST", "nothing is wrong");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hooks.example/T0KEN",
        "https://hooks.example/T0KEN x",
        "ftp://a/T0KEN",
        "https://a/T0KEN\nhttps://b/T0KEN"
      })
  void aBadUrlFileIsRefusedWithoutItsContent(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("url"), content);

    assertThatThrownBy(() -> plan("webhook.url-file=" + file))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("expected one URL")
        .hasMessageNotContaining("T0KEN")
        .hasNoCause();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          webhook.url-file=https://hooks.example/T0KEN       | expected the path of a file
          heartbeat.url-file=/no/such/file                   | no such file
          alertmanager.urls=http://ops:T0KEN@am:9093         | no login
          alertmanager.urls=am:9093                          | begins with https://
          page-url=fabric.example                            | begins with https://
          webhook.min-status=ok                              | expected one of
          mail.host=smtp.example                             | without notify.mail.to
          mail.to=a@b.example;c@d.example                    | with commas between
          mail.to=a@b.example mail.host=smtp.example:25      | a port goes in
          mail.to=a@b.example mail.user=ops                  | needs both
          """)
  void aMistakeIsRefusedWithItsCauseAndNoSecret(String settings, String cause) {
    assertThatThrownBy(() -> plan(settings.split(" ")))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("T0KEN");
  }

  @Test
  void aPasswordIsNeverSentInTheClear() throws IOException {
    Path file = Files.writeString(folder.resolve("password"), "T0KEN\n");

    assertThatThrownBy(
            () ->
                plan(
                    "mail.to=a@b.example",
                    "mail.user=ops",
                    "mail.password-file=" + file,
                    "mail.security=none"))
        .hasMessageContaining("only with starttls or tls");
  }
}
