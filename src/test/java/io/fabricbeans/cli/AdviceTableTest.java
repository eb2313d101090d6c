package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdviceTableTest {
  private static JsonNode finding(String check, String kind) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("name", check)
        .put("kind", kind)
        .put("advice", "Mend it.");
  }

  @Test
  void aKindThatBeginsWithItsChecksNameDoesNotRepeatThatName() {
    String table =
        AdviceTable.of(
            Stream.of(
                finding("links", "down"),
                finding("errors", "errors"),
                finding("plan", "plan-wrong")));

    assertThat(table.lines().skip(1).map(line -> line.split("  ", 2)[0]))
        .containsExactly("links down", "errors", "plan-wrong");
  }
}
