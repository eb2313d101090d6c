package io.fabricbeans.sources.opensm;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.SubnetManager;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A fabric as a log sees it: managers that the test sets, and the traps that arrived. */
final class WatchedFabric {
  final List<Notice> traps = new CopyOnWriteArrayList<>();
  final NoticeSource source;
  private volatile Management management;

  WatchedFabric(OpenSmLog log, Guid master, Guid... standbys) {
    managedBy(master, standbys);
    source = log.attach(() -> management, traps::add);
  }

  void managedBy(Guid master, Guid... standbys) {
    management =
        new Management(
            Stream.concat(
                    Stream.of(manager(master, SubnetManager.State.MASTER)),
                    Stream.of(standbys).map(port -> manager(port, SubnetManager.State.STANDBY)))
                .toList(),
            null,
            false);
  }

  boolean works() {
    return source.health().working();
  }

  String detail() {
    return source.health().detail();
  }

  private static SubnetManager manager(Guid port, SubnetManager.State state) {
    return new SubnetManager(port, port, new Lid(1), state, 0, 1L);
  }
}
