package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.SaRecords;
import io.fabricbeans.infiniband.mad.SmInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.SubnetManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether the subnet administrator answers, and what it says of the managers. */
final class SaManagers {
  private final LocalEnd local;
  private final SaView view;
  private final IpoibReader ipoib;
  private List<Block> records = List.of();
  private @Nullable Duration latency;
  private int silentPolls;

  SaManagers(LocalEnd local, SaView view) {
    this.local = local;
    this.view = view;
    this.ipoib = new IpoibReader(local);
  }

  /** Asks for a path, which even a port that it does not trust is given. */
  void probe() throws FabricException, SaTables.NoAnswer {
    latency = null;
    if (!local.administrator().addressable()) {
      throw new SaTables.NoAnswer(
          "cannot be reached, since no subnet manager has made the port Active");
    }
    if (!answers() && !(local.administrator().tryGlobalRoute(true) && answers())) {
      local.administrator().tryGlobalRoute(false);
      throw new SaTables.NoAnswer("does not answer: check the subnet manager");
    }
    local.administrator().noteAnswer();
  }

  /** A tenant may be refused this table, and can do without. */
  void read() throws FabricException {
    try {
      records = view.tables().managers();
    } catch (SaTables.NoAnswer hidden) {
      records = List.of();
    }
  }

  void readIpoibGroups() throws FabricException {
    ipoib.read();
  }

  void pollAnswered() {
    silentPolls = 0;
  }

  /** Notes a poll without answers, and says whether the one before it had them. */
  boolean firstSilence() {
    latency = null;
    return ++silentPolls == 1;
  }

  Management management() {
    List<SubnetManager> managers = new ArrayList<>();
    for (Block record : records) {
      Guid port = new Guid(record.at(SaRecords.INFO).getLong(SmInfo.PORT_GUID));
      int lid = record.get(SaRecords.LID);
      SaEntry entry = view.at(lid);
      managers.add(
          ManagerReader.managerOf(
              port,
              entry == null ? port : entry.identity().guid(),
              Lid.unicast(lid),
              record.at(SaRecords.INFO)));
    }
    Lid smLid = local.facts().smLid();
    if (smLid != null
        && managers.stream().noneMatch(each -> each.state() == SubnetManager.State.MASTER)) {
      // Only a master runs an administrator.
      Optional<Identity> identity =
          Optional.ofNullable(view.at(smLid.value())).map(SaEntry::identity);
      Guid port = identity.map(Identity::portGuid).orElse(new Guid(0));
      managers.removeIf(each -> each.portGuid().equals(port));
      managers.add(
          new SubnetManager(
              port,
              identity.map(Identity::guid).orElse(port),
              smLid,
              SubnetManager.State.MASTER,
              null,
              null));
    }
    managers.sort(Comparator.comparing(SubnetManager::portGuid));
    return new Management(managers, latency, true, ipoib.groups());
  }

  /** A refusal is an answer too. */
  private boolean answers() throws FabricException {
    Request request = local.administrator().pathToMaster();
    local.submit(
        request
            .then(path -> latency = request.age())
            .otherwise(failure -> latency = failure == Failure.REFUSED ? request.age() : null));
    local.run();
    return latency != null;
  }
}
