package io.fabricbeans.snapshot.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Debian's {@code ibdmchk} says of a folder of dumps, or what we say in the same terms.
 *
 * @param creditLoop false if paths are missing, since ibdmchk then looks no further
 */
record Ibdmchk(long missingPaths, boolean creditLoop) {
  private static final Pattern MISSING = Pattern.compile("-E- Found (\\d+) missing paths");

  static Ibdmchk of(RouteAnalysis ours) {
    long lost = ours.census().lost();
    return new Ibdmchk(lost, lost == 0 && !ours.creditLoops().isEmpty());
  }

  /** Its exit status tells nothing, since it crashes after every whole report. */
  static Ibdmchk of(Path folder, String... options) throws IOException, InterruptedException {
    ProcessBuilder command =
        DebianPackages.group("ibutils")
            .command(
                "ibdmchk", "-s", "opensm-subnet.lst", "-f", "opensm.fdbs", "-m", "opensm.mcfdbs");
    command.command().addAll(List.of(options));
    Path output = Files.createTempFile("ibdmchk", ".out");
    command
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(output.toFile())
        .start()
        .waitFor();
    String report = Child.textOf(output);
    Files.delete(output);
    Matcher missing = MISSING.matcher(report);
    if (missing.find()) {
      return new Ibdmchk(Long.parseLong(missing.group(1)), false);
    }
    assertThat(report).containsAnyOf("-I- no credit loops found", "-E- credit loops in routing");
    return new Ibdmchk(0, report.contains("-E- credit loops in routing"));
  }
}
