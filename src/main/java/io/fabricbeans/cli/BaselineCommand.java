package io.fabricbeans.cli;

import io.fabricbeans.app.SetupException;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.jmx.FabricMXBean;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "baseline",
    description = "Show, accept, export or import what a running daemon expects of a fabric.",
    synopsisSubcommandLabel = "[COMMAND]")
final class BaselineCommand implements Callable<Integer> {
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    show(fabrics);
    return 0;
  }

  @Command(
      name = "show",
      description = "List the differences from the baseline. This is the default.")
  void show(@Mixin FabricOptions chosen) throws IOException {
    chosen.printForEach(
        fabric -> {
          List<String> differences = fabric.invoke("baselineDifferences");
          return differences.isEmpty() ? List.of("No differences from the baseline.") : differences;
        });
  }

  @Command(name = "accept", description = "Make the target's present state the expected one.")
  void accept(
      @Parameters(paramLabel = "TARGET", description = FabricMXBean.TARGET) String target,
      @Mixin FabricOptions chosen)
      throws IOException {
    chosen.one().invoke("acceptBaseline", target).forEach(System.out::println);
  }

  @Command(name = "export", description = "Write the baseline as an ibnetdiscover file.")
  void export(
      @Parameters(
              paramLabel = "FILE",
              arity = "0..1",
              description = "The default is standard output.")
          @Nullable Path file,
      @Mixin FabricOptions chosen)
      throws IOException {
    FabricOptions.Remote fabric = chosen.one();
    byte[] text = fabric.daemon().get(path(fabric)).getBytes(StandardCharsets.UTF_8);
    if (file != null) {
      Files.write(file, text);
      return;
    }
    System.out.write(text);
    if (System.out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
  }

  @Command(
      name = "import",
      description = "Replace the baseline with an ibnetdiscover file, such as a cabling plan.")
  void importPlan(@Parameters(paramLabel = "FILE") Path file, @Mixin FabricOptions chosen)
      throws IOException, FormatException {
    byte[] plan = checked(file);
    FabricOptions.Remote fabric = chosen.one();
    System.out.println(Text.oneLine(fabric.daemon().put(path(fabric), plan)));
  }

  private static String path(FabricOptions.Remote fabric) {
    return "/fabrics/" + fabric.name() + "/baseline.txt";
  }

  /** Parses it here first, so that a mistake is reported under the user's name for the file. */
  private static byte[] checked(Path file) throws IOException, FormatException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new SetupException(file + ": not a regular file");
    }
    TopologyFile.read(file);
    return Files.readAllBytes(file);
  }
}
