package io.fabricbeans.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void namesOfAnyLengthStayWholeWithinTheWidth() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      List<List<String>> rows = new ArrayList<>(List.of(List.of("PORT", "PEER", "RATE", "WHY")));
      for (int row = 0; row < 4; row++) {
        rows.add(
            List.of(
                "a " + "a".repeat(random.nextInt(90)) + "[1]",
                "b " + "b".repeat(random.nextInt(90)) + "[2]",
                "4x NDR",
                "word ".repeat(random.nextInt(60)) + "end"));
      }
      String table = Table.of(rows, trial % 2 == 0);
      assertThat(table.lines()).allMatch(line -> line.length() <= 120 && !line.isBlank());
      rows.forEach(row -> assertThat(table).contains(row.subList(0, 3)));
      assertThat(table.replaceAll("\\s", ""))
          .isEqualTo(
              String.join("", rows.stream().flatMap(List::stream).toList()).replace(" ", ""));
    }
  }

  @Test
  void proseGoesOnUnderItsOwnColumn() {
    String clause = "word ".repeat(15) + "end,";
    assertThat(Table.of(List.of(List.of("N", "WHY"), List.of("1", clause + " " + clause)), true))
        .isEqualTo("N  WHY\n1  " + clause + "\n   " + clause + "\n");
  }
}
