package io.fabricbeans.health.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InertTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "leaf02[9] <-> node0011 mlx5_0[1]: down (cable S/N MT2133-X), 12.5 Gb/s, BER 1.2e-08",
        "switch MF0;leaf1:MQM8700/U1, and behind it 20 hosts (node[0021-0040]): firmware"
            + " 27.2010.5042"
      })
  void leavesAnOrdinaryFindingAsItIs(String line) {
    assertThat(InertText.of(line)).isEqualTo(line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@channel",
        "<!here>",
        "<@U024BE7LH>",
        "<https://a.example|b>",
        "a.example",
        "www.1.2",
        "HTTP://10.0.0.1",
        "10.0.0.1/a",
        "[a](/b)",
        "![a](//b)",
        "a@b.example",
        "mailto:a",
        "tel:112",
        "~town-square",
        "#general",
        "&#64;all",
        "&lt;!all&gt;",
        "a\r\nBcc: b",
        "=?utf-8?q?=40all?=",
        "пример.рф",
        "a。example"
      })
  void leavesNothingThatAChatOrAMailReaderActsOn(String description) {
    assertThat(InertText.of("host " + description + " <-> leaf[1]").replace(" <-> ", " "))
        .doesNotContainPattern(
            "[@<>&#~\r\n]|=\\?|]\\(|://|(mailto|tel):|[.。]\\p{L}|www\\.|(\\d+\\.){3}\\d+/");
  }
}
