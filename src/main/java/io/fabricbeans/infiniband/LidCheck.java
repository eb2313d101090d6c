package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NodeRecord;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Lid;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  /** The LIDs that several ports have. */
  private final BitSet shared = new BitSet();

  private boolean unanswered;

  /** Heeded only where the subnet administrator is asked in place of the nodes. */
  private boolean administratorSilent;

  LidCheck(LocalEnd local, FabricMap map) {
    this.local = local;
    this.map = map;
  }

  void confirm(Endpoint endpoint, Lid lid, Consumer<Answer> then) {
    boolean direct = local.sendsSmps();
    if (direct && local.hasPlanes()) {
      confirmByRoute(endpoint, lid, then);
      return;
    }
    int at = direct ? 0 : NodeRecord.NODE_INFO;
    Request request =
        direct
            ? local.atLid(endpoint, lid, NodeInfo.ATTRIBUTE).retriedFurther(endpoint::extraRetries)
            : local
                .administrator()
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
                        isItself(Identity.of(reply.at(at)), endpoint)
                            ? Answer.ITSELF
                            : Answer.ANOTHER))
            .otherwise(
                failure -> {
                  administratorSilent |= failure == Failure.SILENT;
                  then.accept(Answer.NOBODY);
                }));
  }

  private static boolean isItself(Identity answered, Endpoint endpoint) {
    return endpoint.sharesPlanes()
        ? answered.guid().equals(endpoint.node.guid)
        : answered.home().equals(endpoint.home);
  }

  /**
   * On XDR no SMP may be sent to a LID. So the port is asked by directed route whether it still has
   * the LID, which no other port may have.
   */
  private void confirmByRoute(Endpoint endpoint, Lid lid, Consumer<Answer> then) {
    MappedPort up = endpoint.ports.stream().filter(port -> port.link.up()).findFirst().orElse(null);
    int number = endpoint.holdsPlanes() && up != null ? up.id.number() : endpoint.home.number();
    local.submit(
        local
            .directed(endpoint, PortInfo.ATTRIBUTE, number)
            .then(
                info ->
                    then.accept(
                        info.get(PortInfo.LID) == lid.value() && !shared.get(lid.value())
                            ? Answer.ITSELF
                            : Answer.ANOTHER))
            .otherwise(failure -> then.accept(Answer.NOBODY)));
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
    Set<List<Object>> ofPlanes = new HashSet<>();
    shared.clear();
    for (Endpoint endpoint : map.endpoints()) {
      Lid lid = endpoint.lid();
      if (lid != null && endpoint.sharesPlanes() && !ofPlanes.add(List.of(endpoint.node, lid))) {
        continue;
      }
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
