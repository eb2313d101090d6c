package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NodeRecord;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Lid;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** Confirms who answers at a LID, since a counter reply does not say whose it is. */
final class LidCheck {
  /** Who answered at an endpoint's LID. */
  enum Answer {
    ITSELF,
    ANOTHER,
    NOBODY
  }

  private final LocalEnd local;
  private final FabricMap map;
  private boolean unanswered;

  /** Heeded only where the subnet administrator is asked in place of the nodes. */
  private boolean administratorSilent;

  LidCheck(LocalEnd local, FabricMap map) {
    this.local = local;
    this.map = map;
  }

  void confirm(Endpoint endpoint, Lid lid, Consumer<Answer> then) {
    boolean direct = local.sendsSmps();
    int at = direct ? 0 : NodeRecord.NODE_INFO;
    Request request =
        direct
            ? local
                .atLid(endpoint.node.target, lid, NodeInfo.ATTRIBUTE)
                .retriedFurther(endpoint::extraRetries)
            : local
                .query(
                    NodeRecord.ATTRIBUTE,
                    NodeRecord.MATCH_LID,
                    record -> record.set(NodeRecord.LID, lid.value()))
                .onlyIf(() -> !administratorSilent);
    local.submit(
        request
            .expecting(reply -> Identity.isSensible(reply.at(at)))
            .then(
                reply ->
                    then.accept(
                        Identity.of(reply.at(at)).home().equals(endpoint.home)
                            ? Answer.ITSELF
                            : Answer.ANOTHER))
            .otherwise(
                failure -> {
                  administratorSilent |= failure == Failure.SILENT;
                  then.accept(Answer.NOBODY);
                }));
  }

  /**
   * Confirms each endpoint that has answered at a LID in doubt, and drops the samples of those that
   * fail.
   *
   * @return the endpoints at whose LID another answers, those already known for that aside
   */
  List<Endpoint> confirmSamples() throws FabricException {
    doubtSharedLids();
    List<Endpoint> displaced = new ArrayList<>();
    unanswered =
        map.nodes().stream()
            .flatMap(node -> node.endpoints.stream())
            .anyMatch(gone -> !gone.reached && gone.lidInDoubt && gone.answeredAtLid);
    confirmDoubted(displaced);
    if (unanswered) {
      // What surprised us can no longer be asked, and it may have been one half of a swap.
      map.doubtEveryLid();
      confirmDoubted(displaced);
    }
    return displaced;
  }

  private void confirmDoubted(List<Endpoint> displaced) throws FabricException {
    for (Endpoint endpoint : map.endpoints()) {
      Lid lid = endpoint.lid();
      if (lid != null && endpoint.lidInDoubt && (endpoint.refusedPort || endpoint.answeredAtLid)) {
        confirm(endpoint, lid, answer -> conclude(endpoint, answer, displaced));
      }
    }
    local.run();
  }

  private void conclude(Endpoint endpoint, Answer answer, List<Endpoint> displaced) {
    if (answer == Answer.ITSELF) {
      endpoint.lidInDoubt = false;
      endpoint.misaddressed = false;
      return;
    }
    endpoint.disownLid();
    endpoint.refusedPort = false;
    unanswered |= answer == Answer.NOBODY && !endpoint.misaddressed;
    if (answer == Answer.ANOTHER && !endpoint.misaddressed) {
      displaced.add(endpoint);
    }
  }

  private void doubtSharedLids() {
    BitSet claimed = new BitSet();
    BitSet shared = new BitSet();
    for (Endpoint endpoint : map.endpoints()) {
      Lid lid = endpoint.lid();
      for (int offset = 0; lid != null && offset < 1 << endpoint.address.lmc(); offset++) {
        (claimed.get(lid.value() + offset) ? shared : claimed).set(lid.value() + offset);
      }
    }
    for (Endpoint endpoint : map.endpoints()) {
      Lid lid = endpoint.lid();
      endpoint.lidInDoubt |= endpoint.misaddressed || (lid != null && shared.get(lid.value()));
    }
  }
}
