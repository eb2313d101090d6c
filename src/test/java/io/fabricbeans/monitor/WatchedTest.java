package io.fabricbeans.monitor;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a {@link Watch} of its own, not yet started. */
public abstract class WatchedTest {
  protected static final FatTree TREE = Watch.TREE;

  /** {@code leaf02[5] <-> spine01[2]}. */
  protected static final PortId UPLINK = TREE.uplink(2, 1);

  /** {@code leaf02[1] <-> node0005 mlx5_0[1]}. */
  protected static final PortId DOWNLINK = TREE.downlink(5);

  protected static final LinkRate ONE_LANE = new LinkRate(Width.X1, Speed.HDR);

  protected final Watch watch = new Watch();
  protected final Simulator sim = watch.sim;

  @AfterEach
  void stop() {
    watch.close();
  }

  /** Leaves just EDR enabled at this end, though it supports HDR, and retrains the link. */
  protected void limitToEdr(PortId port) {
    sim.port(port)
        .modes(
            new LinkModes(Set.of(Width.X4), Set.of(Speed.EDR)),
            new LinkModes(Set.of(Width.X4), Set.of(Speed.EDR, Speed.HDR)));
    sim.port(port).trainAt(new LinkRate(Width.X4, Speed.EDR));
  }
}
