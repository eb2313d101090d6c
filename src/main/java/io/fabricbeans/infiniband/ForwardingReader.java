package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Lid;
import org.jspecify.annotations.Nullable;

/** Asks one switch where it sends one LID. */
final class ForwardingReader {
  private final LocalEnd local;
  private final TableRequests requests;
  private final Lid lid;
  private @Nullable Integer port;

  ForwardingReader(LocalEnd local, Endpoint endpoint, Lid lid) {
    this.local = local;
    this.requests = new TableRequests(local, endpoint);
    this.lid = lid;
  }

  /** Null if the switch did not tell. */
  @Nullable Integer read() throws FabricException {
    local.submit(requests.switchInfo().then(this::askForPort));
    local.run();
    return port;
  }

  private void askForPort(Block switchInfo) {
    if (lid.value() > switchInfo.get(SwitchInfoAttribute.LINEAR_TABLE_TOP)) {
      port = FabricSource.NO_PORT;
    } else {
      local.submit(
          requests
              .linear(LinearForwardingTable.blockOf(lid))
              .then(block -> port = block.get(LinearForwardingTable.portFor(lid))));
    }
  }
}
