package io.fabricbeans.sources.omnipath.opamgt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockedMemoryTest {
  @ParameterizedTest
  @CsvSource({
    "65536, 0, 1, true",
    "8388608, 0, 2, false",
    "8388608, 0, 3, true",
    "unlimited, 0, 9, false",
    "65536, 000001ffffffffff, 1, false"
  })
  void aSubscriptionThatWouldCrashTheLibraryIsRefused(
      String limit, String capabilities, int subscriptions, boolean refused, @TempDir Path process)
      throws IOException {
    Files.writeString(
        process.resolve("limits"),
        "Max open files            1024                 524288               files\n"
            + "Max locked memory         "
            + limit
            + "              unlimited            bytes\n");
    Files.writeString(process.resolve("status"), "Name:\tjava\nCapEff:\t" + capabilities + "\n");

    Throwable refusal = catchThrowable(() -> LockedMemory.require(process, subscriptions));

    assertThat(refusal != null && refusal.getMessage().contains("LimitMEMLOCK")).isEqualTo(refused);
  }
}
