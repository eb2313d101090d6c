package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.SaRecords;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Lid;
import org.jspecify.annotations.Nullable;

/** Asks one switch where it sends one LID, by directed route: the tables may be what is broken. */
final class ForwardingReader {
  private final LocalEnd local;
  private final Endpoint endpoint;
  private final Lid lid;
  private @Nullable Integer port;

  ForwardingReader(LocalEnd local, Endpoint endpoint, Lid lid) {
    this.local = local;
    this.endpoint = endpoint;
    this.lid = lid;
  }

  /** Null if the switch did not tell. */
  @Nullable Integer read() throws FabricException {
    if (!local.sendsSmps()) {
      return readFromAdministrator();
    }
    local.submit(
        local
            .directed(endpoint, SwitchInfoAttribute.ATTRIBUTE, 0)
            .then(
                info -> {
                  if (lid.value() > info.get(SwitchInfoAttribute.LINEAR_TABLE_TOP)) {
                    port = FabricSource.NO_PORT;
                  } else {
                    askForPort();
                  }
                }));
    local.run();
    return port;
  }

  private @Nullable Integer readFromAdministrator() throws FabricException {
    local.submit(
        local
            .query(
                SaRecords.FORWARDING,
                SaRecords.MATCH_LID | SaRecords.MATCH_BLOCK,
                record ->
                    record
                        .set(SaRecords.LID, requireNonNull(endpoint.lid()).value())
                        .set(SaRecords.BLOCK, LinearForwardingTable.blockOf(lid)))
            .then(
                record ->
                    port =
                        record
                            .at(SaRecords.FORWARDING_BLOCK)
                            .get(LinearForwardingTable.portFor(lid))));
    local.run();
    return port;
  }

  private void askForPort() {
    local.submit(
        local
            .directed(endpoint, LinearForwardingTable.ATTRIBUTE, LinearForwardingTable.blockOf(lid))
            .then(block -> port = block.get(LinearForwardingTable.portFor(lid))));
  }
}
