package io.fabricbeans.snapshot.routing;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.product.Run;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times the judging of forwarding tables. Run each method in a JVM of its own. */
class RoutesBenchmark {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Both programs read the same files, of 1,280 hosts for each pod. */
  @Test
  void againstIbdmchk(@TempDir Path folder) throws Exception {
    FatTree tree = new FatTree(Integer.getInteger("routes.pods", 4), 32, 32, 40, Blueprint.HDR);
    RoutingTables tables = new Routed(tree.topology()).tables();
    RouteAnalysis ours = judge(tables);
    Dumps.write(tables, folder);

    long start = System.nanoTime();
    Run.Result command =
        Run.fabricbeans("routes", "--snapshot", folder.toString())
            .environment(Map.of("FABRICBEANS_JAVA_OPTS", ""))
            .finish();
    long between = System.nanoTime();
    Ibdmchk theirs = Ibdmchk.of(folder);
    long end = System.nanoTime();

    assertThat(command.out())
        .startsWith("OK: " + (long) tree.hosts() * (tree.hosts() - 1) + " routes");
    assertThat(Ibdmchk.of(ours)).isEqualTo(theirs);
    System.out.printf(
        "routes --snapshot, from start to exit: %.2f s; ibdmchk: %.2f s, %.0f times as long%n",
        (between - start) / 1e9,
        (end - between) / 1e9,
        (double) (end - between) / (between - start));
  }

  @Test
  void aWholeSubnet() {
    RoutingTables tables =
        new Routed(FatTree.ofPods(Integer.getInteger("routes.pods", 40)).topology()).tables();
    assertThat(judge(tables).faults()).isEmpty();
  }

  private static RouteAnalysis judge(RoutingTables tables) {
    long heap = heap();
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long cpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    RouteAnalysis analysis = new RouteAnalysis(tables);
    long routes = analysis.census().arrived();
    System.out.printf(
        "%d nodes, %d routes: judged in %d ms (%d ms of CPU), %d MB allocated, %d MB kept%n",
        tables.topology().nodes().size(),
        routes,
        (System.nanoTime() - start) / 1_000_000,
        (THREADS.getCurrentThreadCpuTime() - cpu) / 1_000_000,
        (THREADS.getCurrentThreadAllocatedBytes() - bytes) >> 20,
        (heap() - heap) >> 20);
    return analysis;
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
