package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.app.Version;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.testbed.Ibsim;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingIT {
  private static final String HOST_APPLICATION =
      """
      import java.lang.management.ManagementFactory;
      import javax.management.ObjectName;

      public class Host {
        public static void main(String[] arguments) throws Exception {
          var server = ManagementFactory.getPlatformMBeanServer();
          var fabric = new ObjectName("fabricbeans:type=Fabric,fabric=fabric0");
          var plugin = new FabricPlugin();
          plugin.start(new jakarta.enterprise.event.Startup());
          while (!server.isRegistered(fabric)) {
            java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
          }
          server.invoke(fabric, "sweep", null, null);
          var links = new ObjectName("fabricbeans:type=Check,fabric=fabric0,name=links");
          System.out.println(server.getAttribute(links, "Output"));
          plugin.stop();
          System.out.println("left: " + server.queryNames(new ObjectName("fabricbeans:*"), null));
        }
      }
      """;

  @Test
  void theManualsExampleRunsOnTheCoreJarWithoutQuarkus(@TempDir Path directory) throws IOException {
    String example =
        Files.readString(Path.of("docs/embedding.md")).split("```java\n")[1].split("```")[0];
    Path plugin = Files.writeString(directory.resolve("FabricPlugin.java"), example);
    Path host = Files.writeString(directory.resolve("Host.java"), HOST_APPLICATION);
    String classPath = classPath(directory);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-cp", classPath, "" + plugin, "" + host))
        .isZero();

    FatTree tree = FatTree.of(1, 2, 2);
    try (Ibsim ibsim = Ibsim.start(tree.topology())) {
      Run.Result result =
          Run.program(
                  Path.of(System.getProperty("java.home"), "bin/java"), "-cp", classPath, "Host")
              .environment(ibsim.environment(tree.host(1)))
              .in(ibsim.folder())
              .finish();

      assertThat(result.out()).as(result.err()).contains("FABRIC LINKS OK", "links=6", "left: []");
      assertThat(result.exit()).isZero();
    }
  }

  private static String classPath(Path classes) throws IOException {
    Path core = Path.of("target/fabricbeans-" + Version.current() + "-core.jar");
    try (Stream<Path> libraries = Files.walk(Path.of("target/quarkus-app/lib"))) {
      return Stream.concat(
              Stream.of(classes, core),
              libraries.filter(
                  jar ->
                      jar.getFileName()
                          .toString()
                          .matches("(jakarta|net\\.java\\.dev\\.jna)\\..*")))
          .map(path -> path.toAbsolutePath().toString())
          .collect(Collectors.joining(File.pathSeparator));
    }
  }
}
