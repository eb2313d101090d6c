package io.fabricbeans.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListingTest {
  private final ObjectMapper json = new ObjectMapper();
  private final JsonNode row =
      json.createObjectNode()
          .put("name", "=cmd(\"a\",1)\u001b[2J\n\u009bx")
          .put("dbm", -1.5)
          .putNull("serial");
  private final Listing listing = new Listing(List.of(row), List.of("name", "dbm", "serial"));

  @Test
  void inCsvTextStaysTextAndNumbersStayNumbers() {
    assertThat(listing.csv())
        .isEqualTo("name,dbm,serial\r\n\"'=cmd(\"\"a\"\",1) [2J  x\",-1.5,\r\n");
  }

  @Test
  void aTableHasNoControlCharacters() {
    assertThat(
            listing.table(
                List.of(Listing.Column.of("S/N", "serial"), Listing.Column.of("NAME", "name"))))
        .isEqualTo("S/N  NAME\n-    =cmd(\"a\",1) [2J  x\n");
  }

  @Test
  void jsonKeepsEveryCharacterButPrintsNoneOfThoseRaw() throws IOException {
    assertThat(json.readTree(listing.json()).get(0)).isEqualTo(row);
    assertThat(listing.json()).matches("[ -~\n]*");
  }
}
