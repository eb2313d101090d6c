package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          node001 node002 node003 node004 node007 | node[001-004,007]
          n8 n9 n10 n11                           | n[8-11]
          n1 n01 n02                              | n[1,01-02]
          head login1 r1n1-ib r1n2-ib             | head,login1,r1n[1-2]-ib
          """)
  void foldsAndUnfolds(String hosts, String list) {
    assertThat(HostList.compress(List.of(hosts.split(" ")))).isEqualTo(list);
    assertThat(HostList.expand(list)).containsExactly(hosts.split(" "));
  }

  @Test
  void expandsSeveralBracketsAndLooseSpacing() {
    assertThat(HostList.expand(" r[1-2]n[1, 3], x r1n1"))
        .containsExactly("r1n1", "r1n3", "r2n1", "r2n3", "x");
    assertThat(HostList.expand("")).isEmpty();
  }

  @Test
  void losesAndInventsNoName() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      Set<String> hosts = new HashSet<>();
      for (int n = 0; n < 60; n++) {
        hosts.add(
            "n"
                + "0".repeat(random.nextInt(3))
                + random.nextInt(120)
                + "x".repeat(random.nextInt(2)));
      }
      assertThat(HostList.expand(HostList.compress(hosts)))
          .containsExactlyInAnyOrderElementsOf(hosts);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n[1",
        "n1]",
        "n[]",
        "n[a]",
        "n[3-1]",
        "n[[1]]",
        "n[1-999999999999]",
        "n[1-999]m[1-999]",
        "n[1-60000],m[1-60000]",
        "a-name-that-is-far-longer-than-any-site-would-give-[0-99999]a"
      })
  void refusesBadSyntaxAndHugeLists(String list) {
    assertThatThrownBy(() -> HostList.expand(list))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("host list");
  }
}
