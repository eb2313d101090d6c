package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkStatus;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The walk by directed route. To read an endpoint is to read each of its ports; each port that
 * shows link is probed; and whatever a probe meets for the first time is read in its turn. A cable
 * that was probed from one end is not probed from the other.
 */
final class Explorer {
  /** What becomes of a known cable whose port reads as it did before. */
  enum KnownCables {
    TRUSTED,
    PROBED,
    /** Probed through {@link #probeNext}, and the far end is then read as if it were new. */
    WALKED,
    /** Kept for a walk that has paused, which reads the far ends when it goes on. */
    POSTPONED
  }

  /** Probes that are likely to time out go after all else, and take turns whatever their depth. */
  private static final int LAST_RANK = Integer.MAX_VALUE;

  private final LocalEnd local;
  private final FabricMap map;
  private final PortReader reader;
  private final PendingRereads doubts;
  private final RetryBudget retryBudget;
  private final Deque<MappedPort> toWalk = new ArrayDeque<>();
  private final Map<Guid, Target> absent = new HashMap<>();
  private KnownCables knownCables = KnownCables.PROBED;
  private Consumer<Endpoint> onRead = endpoint -> {};

  Explorer(
      LocalEnd local,
      FabricMap map,
      PortReader reader,
      PendingRereads doubts,
      RetryBudget retryBudget) {
    this.local = local;
    this.map = map;
    this.reader = reader;
    this.doubts = doubts;
    this.retryBudget = retryBudget;
  }

  /** Returns the treatment that held before. */
  KnownCables treat(KnownCables treatment) {
    KnownCables before = knownCables;
    knownCables = treatment;
    return before;
  }

  /** Takes the next step of a walk over known cables, and says whether there was one. */
  boolean probeNext() {
    MappedPort port = toWalk.poll();
    if (port != null
        && needsProbe(port)
        && port.endpoint.reached
        && port.link.up()
        && map.leadsOn(port)) {
      probe(port, null);
    }
    return port != null;
  }

  private boolean needsProbe(MappedPort port) {
    return !port.verified
        || (knownCables == KnownCables.WALKED && port.peer != null && !port.peer.endpoint.walked);
  }

  /** Tells {@code listener} of each endpoint as soon as it has been read in full. */
  void onRead(Consumer<Endpoint> listener) {
    onRead = listener;
  }

  /** Reads an endpoint, and whatever is new behind it. */
  void read(Endpoint endpoint) {
    reader.read(endpoint, this::follow, () -> onRead.accept(endpoint));
  }

  private void follow(MappedPort port, boolean changed) {
    if (!goesOn(port, changed) || port.verified) {
      return;
    }
    boolean known = !changed && (port.peer != null || port.unresponsive);
    if (!known || knownCables == KnownCables.PROBED) {
      probe(port, null);
    } else if (knownCables != KnownCables.TRUSTED) {
      toWalk.add(port);
    }
  }

  /** Rereads a port and probes it, then runs {@code ifIntact} if the same cable is still there. */
  void check(MappedPort port, Runnable ifIntact) {
    retryBudget.insistOn(port);
    reader.read(
        port,
        (same, changed) -> {
          if (goesOn(port, changed)) {
            probe(port, ifIntact);
          }
        });
  }

  /** Draws the consequences of a port's status, and says whether it can be probed. */
  private boolean goesOn(MappedPort port, boolean changed) {
    if (!port.link.up()) {
      port.unresponsive = false;
      port.duplicate = null;
      doubts.loseCable(port);
      return false;
    }
    MappedPort far = port.peer;
    if (changed
        && far != null
        && (!far.fresh || !agree(port.link, far.link))
        && far.endpoint.complete) {
      doubts.add(far);
    }
    return map.leadsOn(port);
  }

  /** Ends that disagree were read before and after a change. */
  private static boolean agree(LinkStatus one, LinkStatus other) {
    return one.state().equals(other.state()) && Objects.equals(one.rate(), other.rate());
  }

  /** Asks who is behind a port. With nobody waiting, the far end may yet make that needless. */
  private void probe(MappedPort port, @Nullable Runnable ifIntact) {
    Guid expected = local.keys().behind(port);
    boolean wasKeyless = port.keyless;
    port.keyless = local.keys().lacksKeyOf(expected);
    // A port that we did not probe for want of a key was never silent, and has lost no packets.
    port.unresponsive &= port.keyless || !wasKeyless;
    if (port.keyless || local.keys().putsOff(port)) {
      RetryBudget.giveUpOn(port);
      doubts.loseCable(port);
      return;
    }
    Endpoint from = port.endpoint;
    BooleanSupplier needed = () -> ifIntact != null || needsProbe(port);
    // The probe counts against the node that was there last time, which is the one to answer it.
    Target target = targetBehind(port);
    local.submit(
        local
            .directed(target, expected, from.route.then(port.id.number()), NodeInfo.ATTRIBUTE, 0)
            .ranked(facesSuspect(port) ? LAST_RANK : 2 + 2 * from.route.hops())
            .probing()
            .retriedIf(false)
            .onlyIf(() -> needed.getAsBoolean() && !from.cutOff() && retryBudget.spendProbe(port))
            .expecting(Identity::isSensibleFarEnd)
            .then(
                info -> {
                  if (meet(port, Identity.of(info)) && ifIntact != null) {
                    ifIntact.run();
                  }
                })
            .otherwise(
                failure -> {
                  if (needed.getAsBoolean()) {
                    unanswered(port, failure, ifIntact);
                  }
                }));
  }

  private boolean facesSuspect(MappedPort port) {
    MappedNode expected = map.node(port.lastPeer);
    return expected != null && !expected.heard && expected.endpoints.get(0).shaky;
  }

  private Target targetBehind(MappedPort port) {
    MappedNode expected = map.node(port.lastPeer);
    if (expected != null) {
      return expected.target;
    }
    return port.lastPeer == null
        ? port.node().target
        : absent.computeIfAbsent(port.lastPeer, guid -> new Target());
  }

  private void unanswered(MappedPort port, Failure failure, @Nullable Runnable ifIntact) {
    if (port.endpoint.cutOff()) {
      doubts.add(port);
      return;
    }
    if (failure == Failure.SILENT) {
      port.lostProbes++;
      retryBudget.ping(port.endpoint);
    }
    Endpoint far = port.peer == null ? null : port.peer.endpoint;
    // A walk goes on by other cables meanwhile, and loss is no reason to look for another route.
    boolean retriesHere =
        (knownCables == KnownCables.WALKED && ifIntact == null)
            || retryBudget.extraRetries(port) > 0;
    if (far != null && port.joinsSwitches() && !far.node.heard && !retriesHere) {
      // Retrying here would hold up every route through a dead switch, so others are tried first.
      doubts.shakeWithSiblings(port, far);
      doubts.loseCable(port);
    } else if (failure != Failure.SKIPPED && retryBudget.allowsRetry(port)) {
      probe(port, ifIntact);
    } else {
      port.duplicate = null;
      doubts.loseCable(port);
    }
  }

  /** Enters what a probe found, and says whether it is the cable that we knew. */
  private boolean meet(MappedPort near, Identity identity) {
    boolean intact = near.peer != null && identity.is(near.peer);
    if (!intact) {
      doubts.loseCable(near);
    }
    retryBudget.answered(near, identity.guid());
    near.unresponsive = false;
    near.duplicate = null;
    MappedNode namesake = map.node(identity.guid());
    if (namesake != null && namesake.reached() && !identity.hasShapeOf(namesake)) {
      contest(near, identity, () -> namesake.endpoints.forEach(doubts::add));
      return false;
    }
    MappedPort far = map.meet(identity).meet(identity).port(identity.port());
    if (near.lostProbes > 0) {
      far.node().target.noteAnswer(near.lostProbes);
      near.lostProbes = 0;
    }
    boolean knownDown = far.endpoint.reached && far.fresh && !far.link.up();
    if (RetryBudget.hasGivenUpOn(far.endpoint)) {
      RetryBudget.giveUpOn(near);
    } else if (!intact && (far.peer != null || knownDown)) {
      contest(near, identity, () -> doubts.addBothEnds(far));
    } else {
      join(near, far, identity);
    }
    return intact;
  }

  private void join(MappedPort near, MappedPort far, Identity identity) {
    Endpoint endpoint = far.endpoint;
    boolean newCable = near.peer == null;
    map.join(near, far);
    retryBudget.heard(endpoint.node);
    if (!endpoint.node.hardware.equals(identity.hardware())) {
      endpoint.node.hardware = identity.hardware();
    }
    if (!endpoint.reached) {
      endpoint.reachFrom(near);
      endpoint.distance = near.endpoint.distance + 1;
      endpoint.portGuid = identity.portGuid();
      endpoint.ports.forEach(port -> port.fresh = false);
      read(endpoint);
    } else if (knownCables == KnownCables.WALKED && !endpoint.walked) {
      // Its old route may lead through a switch that has died since.
      if (!near.endpoint.routeMeets(endpoint::equals)) {
        endpoint.reachFrom(near);
      }
      endpoint.portGuid = identity.portGuid();
      read(endpoint);
    } else if (newCable && !far.fresh && endpoint.complete) {
      doubts.add(far);
    }
    if (knownCables == KnownCables.POSTPONED && !endpoint.walked) {
      toWalk.add(near);
    }
  }

  /**
   * A port answered that we know to be elsewhere. Either it has moved or two nodes share a GUID, so
   * its old place is checked first, and only a second such answer counts as a duplicate.
   */
  private static void contest(MappedPort near, Identity identity, Runnable doubtOldPlace) {
    if (near.contested) {
      near.duplicate = identity.guid();
    } else {
      near.contested = true;
      doubtOldPlace.run();
    }
  }
}
